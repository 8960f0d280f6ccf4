//! Rewrites JSON as people type it into strict JSON.
//!
//! Only tokens are rewritten. serde_json still judges the structure, so a missing comma stays an
//! error.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::error::{Clue, Error, ErrorKind, Result};
use crate::escape::{printable, push_json_string};

/// Strict JSON on one line, and how its offsets map back.
#[derive(Debug, Default)]
pub(super) struct Rewritten {
    pub(super) text: String,
    /// Pairs of a new offset and an old one, wherever their difference changes.
    marks: Vec<(usize, usize)>,
}

impl Rewritten {
    pub(super) fn original_offset(&self, offset: usize) -> usize {
        let before = self.marks.partition_point(|mark| mark.0 <= offset);
        self.marks[..before].last().map_or(offset, |(new, old)| old + (offset - new))
    }

    pub(super) fn strict_offset(&self, offset: usize) -> usize {
        let before = self.marks.partition_point(|mark| mark.1 <= offset);
        self.marks[..before].last().map_or(offset, |(new, old)| new + (offset - old))
    }

    /// Puts `token` in place of `span`, after spaces in place of whatever was skipped.
    fn push(&mut self, span: Range<usize>, token: &str) {
        let gap = span.start.saturating_sub(self.original_offset(self.text.len()));
        self.text.extend(std::iter::repeat_n(' ', gap));
        self.text.push_str(token);
        if token.len() != span.len() {
            self.marks.push((self.text.len(), span.end));
        }
    }
}

const OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: true,
};

/// An error's clue is a span of `text`.
pub(super) fn rewrite(text: &str) -> Result<Rewritten> {
    let mut scanner = Scanner::new(text, &OPTIONS);
    let mut next_token = || loop {
        match scanner.scan() {
            Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
            Ok(token) => return Ok(token.map(|t| (t, scanner.token_start()..scanner.token_end()))),
            Err(error) => {
                let start = error.range().start;
                let mut words = text.get(start..).unwrap_or("").split(|c: char| !c.is_alphabetic());
                if let Some(word) = words.next().filter(|word| word.len() > 1) {
                    return Err(bare_word(text, start..start + word.len()));
                }
                let mut message = printable(&error.kind().to_string(), 100);
                message.get_mut(..1).map(str::make_ascii_lowercase);
                return Err(syntax(text, error.range().start..error.range().end, &message));
            }
        }
    };
    let mut strict = Rewritten::default();
    let (mut after_value, mut ahead) = (false, next_token()?);
    while let Some((token, span)) = ahead {
        let typed = &text[span.clone()];
        if matches!(token, Token::String(_))
            && typed.replace("\\\n", "").replace("\\\r\n", "").contains('\n')
        {
            return Err(syntax(text, span, "the string is not closed on its line"));
        }
        ahead = next_token()?;
        let next = ahead.as_ref().map(|ahead| &ahead.0);
        let written = match &token {
            Token::Comma
                if after_value && matches!(next, Some(Token::CloseBrace | Token::CloseBracket)) =>
            {
                " ".into()
            }
            Token::String(content) => string(content),
            Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null
                if next == Some(&Token::Colon) =>
            {
                string(typed)
            }
            Token::Word(_) => return Err(bare_word(text, span)),
            Token::Number(number) => strict_number(number),
            _ => typed.into(),
        };
        strict.push(span, &written);
        after_value =
            !matches!(token, Token::Comma | Token::Colon | Token::OpenBrace | Token::OpenBracket);
    }
    Ok(strict)
}

fn bare_word(text: &str, span: Range<usize>) -> Error {
    let message = format!("expected a value, found {}", printable(&text[span.clone()], 40));
    syntax(text, span, &message)
}

fn string(content: &str) -> Cow<'static, str> {
    let mut json = String::new();
    push_json_string(&mut json, content);
    json.into()
}

fn strict_number(typed: &str) -> Cow<'_, str> {
    let (sign, digits) =
        typed.strip_prefix('-').map_or(("", typed.trim_start_matches('+')), |rest| ("-", rest));
    if let Some(hex) = digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        return u128::from_str_radix(hex, 16)
            .map_or(typed.into(), |number| format!("{sign}{number}").into());
    }
    let Some((whole, rest)) = digits.split_once('.') else {
        return typed.trim_start_matches('+').into();
    };
    let point = if rest.starts_with(|c: char| c.is_ascii_digit()) { "." } else { "" };
    format!("{sign}{}{point}{rest}", if whole.is_empty() { "0" } else { whole }).into()
}

/// A syntax error at `span`, with help that suits what stands there.
pub(super) fn syntax(text: &str, span: Range<usize>, message: &str) -> Error {
    let rest = text.get(span.start..).unwrap_or("");
    let starts_with_any = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    let help = if rest.starts_with(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\"), not curly ones"
    } else if rest.starts_with(['−', '–']) {
        "write a minus sign as a plain hyphen (-)"
    } else if text.trim_start().starts_with('<') {
        "this is XML or HTML; Tiled exports JSON under File > Export As"
    } else if rest.starts_with("```") {
        "remove the Markdown fence around the JSON"
    } else if starts_with_any(&["True", "False", "None"]) {
        "JSON spells these true, false and null"
    } else if starts_with_any(&["NaN", "Infinity", "-Infinity", "undefined"]) {
        "write a finite number"
    } else if starts_with_any(&["const ", "let ", "var ", "export "]) {
        "this is JavaScript; keep only the value after the = sign"
    } else if message.starts_with("trailing") {
        "a file holds one value, or as JSON Lines one whole piece on each line"
    } else {
        "look for a missing or extra comma, quote or bracket here or just before"
    };
    Error::new(ErrorKind::Syntax, message).with_help(help).with_clue(Clue::Span(span))
}
