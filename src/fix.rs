//! Flags that settle an error, as data.

use std::fmt;

use crate::escape::quoted;

/// A flag that makes an [`Error`](crate::Error) go away, and the case in which it is the right one.
///
/// `Display` gives it as it is typed, and [`Options::with_fix`](crate::Options::with_fix) applies it.
///
/// ```
/// let json = r#"{"T": [[0,1,0],[1,1,1]], "colors": [[255,0,0],[0,255,0]]}"#;
/// let error = polyturn::PieceSet::from_json(json).unwrap_err();
/// let fix = &error.fixes()[0];
/// assert_eq!((fix.flag(), fix.value()), ("--skip", Some("colors")));
/// assert_eq!((fix.when(), fix.to_string()), ("it is no shape", "--skip colors".into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    when: &'static str,
    /// Never empty.
    flags: Vec<(&'static str, Option<String>)>,
}

impl Fix {
    /// The flag, as the command line spells it.
    pub fn flag(&self) -> &str {
        self.flags[0].0
    }

    /// Its value, unescaped, unless it takes none.
    pub fn value(&self) -> Option<&str> {
        self.flags[0].1.as_deref()
    }

    /// That flag and its value, and then any others that the file needs with it.
    pub fn flags(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.flags.iter().map(|(flag, value)| (*flag, value.as_deref()))
    }

    /// The case in which this is the right fix, in words that follow "if". It may be empty.
    pub fn when(&self) -> &str {
        self.when
    }

    pub(crate) fn new(when: &'static str, flag: &'static str, value: impl fmt::Display) -> Self {
        Self { when, flags: vec![(flag, Some(value.to_string()))] }
    }

    pub(crate) fn switch(when: &'static str, flag: &'static str) -> Self {
        Self { when, flags: vec![(flag, None)] }
    }

    /// This fix with the flags of `other` after its own.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.flags.extend(other.flags);
        self
    }

    /// `fixes` and then `advice`, as one sentence.
    pub(crate) fn prose(fixes: &[Self], advice: Option<&str>) -> Option<String> {
        let clause = |(index, fix): (usize, &Self)| match (fix.when, index) {
            ("", 0) => format!("use {fix}"),
            ("", _) => format!("or use {fix}"),
            (case, _) => format!("if {case}, use {fix}"),
        };
        let mut clauses: Vec<String> = fixes.iter().enumerate().map(clause).collect();
        let joint = if clauses.is_empty() { "" } else { "or " };
        clauses.extend(advice.map(|advice| format!("{joint}{advice}")));
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |value: &str| {
            let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.,/".contains(&byte);
            !value.is_empty() && value.bytes().all(is_safe)
        };
        for (index, (flag, value)) in self.flags().enumerate() {
            write!(f, "{}{flag}", if index > 0 { " " } else { "" })?;
            match value {
                Some(value) if is_plain(value) => write!(f, " {value}")?,
                Some(value) => write!(f, " {}", quoted(value))?,
                None => {}
            }
        }
        Ok(())
    }
}
