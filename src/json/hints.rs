//! What to tell someone whose text is not JSON.

use super::scan::Fault;
use super::spelling::is_word_character;
use crate::error::{Clue, Error, ErrorKind};
use crate::escape::printable;

const EXAMPLE: &str = r#"{"T": [[0,1,0],[1,1,1]], "S": [[0,1,1],[1,1,0]]}"#;

/// The error for a `fault` at the offset `at`, in the value that `text` holds from `start` on.
pub(super) fn syntax_error(text: &str, start: usize, fault: Fault, at: usize) -> Error {
    let (whole, rest) = (text[start..].trim(), &text[at..]);
    let word = rest.split(|character| !is_word_character(character)).next().unwrap_or("");
    let length = word.len().max(rest.chars().next().map_or(0, char::len_utf8));
    let end = text.trim_end().len().max(start);
    let span = if rest.is_empty() { end..end } else { at..at + length };
    let error = |message: &str, help: &str| {
        Error::new(ErrorKind::Syntax, message).with_help(help).with_clue(Clue::Span(span.clone()))
    };
    if let Some((format, help)) = other_format(whole) {
        return error(&format!("this is {format}, not JSON"), &help);
    }
    match fault {
        _ if whole.is_empty() => {
            error("the input is empty", "a piece looks like {\"corners\": [[0,0],[4,0],[0,2]]}")
        }
        _ if rest.is_empty() => {
            error("the input ends before every bracket and quote is closed", help(whole, rest))
        }
        Fault::Expected(wanted) => {
            let found = printable(&text[span.clone()], 40);
            error(&format!("expected {wanted}, found {found}"), help(whole, rest))
        }
        Fault::OpenString => error("the string is not closed on its line", help(whole, rest)),
        Fault::OpenComment => error("the comment is not closed", "end it with */"),
        Fault::Backslash => error(
            "this backslash starts no escape",
            "write \\\\ for a backslash, as in \"art\\\\pieces\"",
        ),
        Fault::Trailing if rest.starts_with("```") => error("trailing text", help(whole, rest)),
        Fault::Trailing => error(
            "trailing text",
            "a file holds one value, or as JSON Lines one whole piece on each line",
        ),
        Fault::TooDeep => Error::limit("the nesting is past the limit of 128 levels")
            .with_help("flatten the value")
            .with_clue(Clue::Span(span)),
    }
}

/// Help that suits the `rest` of the text, from the fault on.
fn help(whole: &str, rest: &str) -> &'static str {
    let starts_with_any = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    if rest.starts_with(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\"), not curly ones"
    } else if rest.starts_with(['−', '–']) {
        "write a minus sign as a plain hyphen (-)"
    } else if whole.starts_with('<') {
        "this is XML or HTML; for the shapes of a TMX map, export it as JSON in Tiled, under File > Export As"
    } else if rest.starts_with("```") {
        "remove the Markdown fence around the JSON"
    } else if starts_with_any(&["True", "False", "None"]) {
        "JSON spells these true, false and null"
    } else if starts_with_any(&["nan", "inf", "-inf", "undefined"]) {
        "write a number, or null"
    } else if starts_with_any(&["const ", "let ", "var ", "export "]) {
        "this is JavaScript; keep only the value after the = sign"
    } else if whole.contains('\0') {
        "this is binary data or UTF-32; save the file as UTF-8"
    } else {
        "look for a missing or extra comma, quote or bracket here or just before"
    }
}

/// The format that `text` is in, by its first line that is no `# comment`, and the JSON wanted.
fn other_format(text: &str) -> Option<(&'static str, String)> {
    let is_comment = |line: &str| line.starts_with("# ") && line.contains(char::is_lowercase);
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let line = lines.find(|line| !line.is_empty() && !is_comment(line))?;
    let is_name = |name: &str| {
        let name = name.trim().trim_matches(['"', '\'']);
        name.chars().all(|c| is_word_character(c) || c == '.') && name.contains(char::is_alphabetic)
    };
    let is_heading = line.starts_with('[') && line.ends_with(']');
    let convert = || format!("convert it to JSON, such as {EXAMPLE}");
    Some(if is_heading && is_name(line.trim_matches(['[', ']'])) {
        ("TOML", convert())
    } else if line.starts_with(['[', '{', '<', '`', '/']) || line.contains('\0') {
        return None;
    } else if line.split_once('=').is_some_and(|(name, _)| is_name(name)) {
        ("TOML", convert())
    } else if line == "---"
        || line.starts_with("- ")
        || line.starts_with("%YAML")
        || line.split_once(':').is_some_and(|(name, _)| is_name(name))
    {
        ("YAML", convert())
    } else if line.contains(['=', '[', '{', '(']) {
        return None;
    } else if line.contains([',', ';', '\t']) {
        ("CSV", "put each row in brackets, as in [[0,1,0],[1,1,1]]".to_owned())
    } else if line.contains('#') || lines.any(|line| !line.is_empty()) {
        ("a text grid", r#"put each row in quotes, as in {"rows": [".x.", "xxx"]}"#.to_owned())
    } else {
        return None;
    })
}
