//! Where a list, an object or a string ends, in text that serde_json has already accepted.

/// Past this many bytes, searching for the next bracket beats looking at each byte.
const SHORT: usize = 256;

/// The length of the value that `bytes` starts with. `None` if it is not closed.
#[inline]
pub(super) fn extent(bytes: &[u8]) -> Option<usize> {
    // Brackets of the other kind are balanced inside, so only one kind needs counting.
    let (open, close) = if bytes.first()? == &b'[' { (b'[', b']') } else { (b'{', b'}') };
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        if at > SHORT {
            at += memchr::memchr3(open, close, b'"', bytes.get(at..)?)?;
        }
        let byte = *bytes.get(at)?;
        at += 1;
        if byte == b'"' {
            while *bytes.get(at)? != b'"' {
                at += 1 + usize::from(bytes[at] == b'\\');
            }
            at += 1;
        }
        depth = (depth + usize::from(byte == open)).checked_sub(usize::from(byte == close))?;
        if depth == 0 {
            return Some(at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_and_quotes_inside_strings_do_not_count() {
        let long = format!("[{}\"]\\\\\",{{\"\\\"]\":[]}}]", "[1,2],".repeat(100));
        for value in [r#""a\"]""#, r#"{"}":[{"a":"\\"}]}"#, "[[],[{}]]", &long] {
            assert!(serde_json::from_str::<serde::de::IgnoredAny>(value).is_ok());
            assert_eq!(extent(format!("{value}, [\"x\"]}}").as_bytes()), Some(value.len()));
            assert_eq!(extent(&value.as_bytes()[..value.len() - 1]), None);
        }
    }
}
