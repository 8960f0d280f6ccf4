//! Results do not depend on where a pipe pauses, or on the number of threads.

use std::io::{self, Cursor, Read, Write};

use polyturn::{Error, Job, Listener, Options, Warning};

use crate::support::*;

/// Gives at most so many bytes at a time.
struct Pipe(Cursor<Vec<u8>>, usize);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

#[derive(Debug, Default, PartialEq)]
struct Heard {
    out: String,
    messages: Vec<String>,
}

impl Write for Heard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out += str::from_utf8(bytes).unwrap();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Listener for Heard {
    fn warning(&mut self, warning: &Warning) {
        self.messages.push(warning.to_string());
    }

    fn note(&mut self, note: &str) {
        self.messages.push(note.to_owned());
    }

    fn error(&mut self, error: &Error) {
        self.messages.push(format!("{error} {:?}", error.location().map(|own| own.column())));
    }
}

fn hear(options: &str, input: &[u8], most: usize) -> Heard {
    let (job, mut heard) =
        (Job::rotate(Options::from_json(options).unwrap()).unwrap(), Heard::default());
    if let Err(error) = job.stream(Pipe(Cursor::new(input.to_vec()), most), &mut heard) {
        heard.error(&error);
    }
    heard
}

const BAR: &str = "{\"cells\": [[0,0],[1,0]], \"origin\": [0.5,0]}\n";
const BELT: &str = r#"{"version": 2, "rows": [">"], "turning": {"directions": ["arrows"]}}"#;

#[test]
fn a_pause_changes_nothing() {
    let polygon = "\u{1e}{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[4,0],[0,2],[0,0]]]}\n";
    let inputs = [
        [BAR, BAR, BAR, BELT].concat().into_bytes(),
        [BAR, BAR, "{\"cells\": []}\n", BAR].concat().into_bytes(),
        [BAR.as_bytes(), BAR.as_bytes(), b"[\"\xff\"]\n", BAR.as_bytes()].concat(),
        ["\u{feff}", polygon, polygon].concat().into_bytes(),
        [polygon, polygon, "\u{1e}{]\n"].concat().into_bytes(),
        ["// first\n\n", &polygon[1..], &polygon[1..]].concat().into_bytes(),
        "[[1,1,1]]\n[[0,0,1],[1,1,1]]\n[[1,0,0],[1,1,1]]\n".into(),
    ];
    for input in inputs {
        for flag in [r#""to": "json""#, r#""to": "same""#, r#""from": "jsonl""#] {
            let options = format!(r#"{{"right": true, {flag}}}"#);
            let whole = hear(&options, &input, usize::MAX);
            for most in [1, 3, 50] {
                assert_eq!(hear(&options, &input, most), whole, "{options} by {most}");
            }
        }
    }
}

#[test]
fn a_late_line_may_need_version_2() {
    let input = BAR.repeat(9) + BELT;
    let document = parsed(&hear(r#"{"right": true, "to": "json"}"#, input.as_bytes(), 9).out);
    assert_eq!(document["version"], 2);
    assert_eq!(document["pieces"][9]["rows"][0], "v");
}

#[test]
fn messages_are_the_same_at_any_number_of_jobs() {
    // Each doubt takes a trial of its own, and there are more of them than a file has trials.
    let piece = |index: usize| {
        let slip = ["orgin", "orign", "oigin", "origi", "orrigin", "origen"][index % 6];
        let key = if index < 2 { "origin" } else { slip };
        format!(r#"{{"cells": [[0,0]], "{key}": [0,0], "note": "{}"}}"#, "x".repeat(40_000))
    };
    let file = format!("[{}]", (0..16).map(piece).collect::<Vec<_>>().join(",\n"));
    for command in ["check", "rotate --right --to same"] {
        let [one, many] = [1, 8].map(|jobs| run(&format!("{command} --jobs {jobs}"), &file));
        assert_eq!((one.status, one.out, one.err), (1, many.out, many.err));
    }
}
