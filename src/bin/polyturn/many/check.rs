//! `check` on many files: one report, and on to the end.

use std::io::Cursor;
use std::path::Path;

use polyturn::{Format, Job, Value};

use super::inputs::{Input, Inputs};
use super::names::refuse_clashes;
use super::tally::Tally;
use crate::failure::{Failure, Outcome, shown_path};
use crate::flags::Flags;
use crate::input;
use crate::options::options;
use crate::output::Output;
use crate::reporter::{Reporter, counted};

pub fn check(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.output.as_deref();
    let named = path.map(Format::of_output).transpose().map_err(Failure::usage)?.flatten();
    let to = flags
        .text("to")
        .map(|own| own.to_lowercase())
        .or(flags.is_on("json").then(|| "json".to_owned()))
        .or(named.map(|own| own.to_string()));
    let options = options(flags, &[("to", to.as_deref().into())], reporter)?;
    let inputs = Inputs::of(flags)?;
    let job = options
        .with("jobs", inputs.threads_for_each(flags))
        .and_then(Job::check)
        .map_err(Failure::usage)?
        .among_others();
    refuse_clashes(&inputs.files.iter().map(|own| &*own.path).collect::<Vec<_>>(), [])?;
    for file in &inputs.files {
        input::target(Some(&file.path), path)?.keep_input("a report")?;
    }

    let (mut tally, mut reports) = (Tally::default(), Vec::new());
    for (file, outcome) in
        inputs.files.iter().zip(inputs.each(flags, reporter, |file| examine(&job, file)))
    {
        match outcome {
            Ok(None) => tally.without_a_piece += 1,
            Ok(Some((report, messages))) => {
                tally.add(file, &[messages], None, reporter);
                reports.push(labelled(&report, &file.path, to.as_deref()));
            }
            Err(failure) => tally.add(file, &[], Some(&failure), reporter),
        }
    }
    let verdict = tally.verdict(flags, "", reporter);
    Output::open(path)?.deliver(match to.as_deref() {
        Some("json") => {
            format!("{{\"ok\": {}, \"files\": [\n{}\n]}}\n", verdict.is_ok(), reports.join(",\n"))
        }
        Some(_) => reports.concat(),
        None => reports.join("\n"),
    })?;
    verdict.map(|()| {
        tally.sum_up(format!("checked {}", counted(tally.read, "file")), &inputs, reporter)
    })
}

/// The report and the messages. `None` for a file that is left alone.
fn examine(job: &Job, file: &Input) -> Outcome<Option<(String, polyturn::Output)>> {
    let (bytes, mut report) = (file.read()?, Vec::new());
    let job = job.clone().with_names(Some(&file.path), None)?;
    if file.is_found && job.finds_nothing_in(&bytes) {
        return Ok(None);
    }
    let messages = job.run_into(Cursor::new(bytes), &mut report)?;
    Ok(Some((String::from_utf8_lossy(&report).into_owned(), messages)))
}

/// `report` with the name of its file: as a heading, or as the first key of each object.
fn labelled(report: &str, path: &Path, to: Option<&str>) -> String {
    let key = format!("{{\"file\": {}, ", Value::from(&*path.to_string_lossy()).as_json());
    match to {
        Some("json") => report.trim_end().replacen('{', &key, 1),
        Some(_) => report.lines().map(|line| line.replacen('{', &key, 1) + "\n").collect(),
        None => format!("{}\n{report}", shown_path(path)),
    }
}
