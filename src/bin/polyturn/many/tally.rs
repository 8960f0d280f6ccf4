//! The messages of many files, said once each, and the line that sums them up.

use std::collections::BTreeSet;

use polyturn::Output;

use super::inputs::{Input, Inputs};
use crate::failure::{Failure, Outcome, shown, shown_path};
use crate::flags::Flags;
use crate::reporter::{Reporter, counted};

/// Past this many different notes, the rest are only counted.
const MOST_NOTES: usize = 20;

#[derive(Default)]
pub struct Tally {
    /// Each note, the first file that it is about, and how many it is about.
    notes: Vec<(String, String, usize)>,
    more_notes: usize,
    found: BTreeSet<String>,
    pub read: usize,
    pub faulty: usize,
    pub without_a_piece: usize,
}

impl Tally {
    /// Reports the warnings and faults of one file.
    pub fn add(
        &mut self,
        file: &Input,
        messages: &[Output],
        failure: Option<&Failure>,
        reporter: &mut Reporter,
    ) {
        reporter.reading(shown_path(&file.path), None);
        messages.iter().flat_map(|own| &own.warnings).for_each(|own| reporter.warn_in_file(own));
        messages.iter().flat_map(|own| &own.errors).for_each(|own| reporter.error(own));
        failure.inspect(|own| reporter.failure(own));
        self.read += 1;
        self.faulty +=
            usize::from(failure.is_some() || messages.iter().any(|own| !own.errors.is_empty()));
        self.found.extend(messages.iter().flat_map(|own| own.found.clone()));
        for note in BTreeSet::from_iter(messages.iter().flat_map(|own| &own.notes)) {
            match self.notes.iter().position(|own| own.0 == *note) {
                Some(index) => self.notes[index].2 += 1,
                None if self.notes.len() < MOST_NOTES => {
                    self.notes.push((note.clone(), reporter.file().to_owned(), 1))
                }
                None => self.more_notes += 1,
            }
        }
        reporter.reading(String::new(), None);
    }

    /// Gives the notes, and fails if a file is faulty or a piece is in none. `result` says what
    /// follows from a fault.
    pub fn verdict(&self, flags: &Flags, result: &str, reporter: &Reporter) -> Outcome {
        for (note, first, count) in &self.notes {
            let others =
                if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            reporter.note(&format!("{first}{others}: {note}"));
        }
        if self.more_notes > 0 {
            reporter.note(&format!("and {}", counted(self.more_notes, "more note")));
        }
        let mut wanted = flags.values("piece").into_iter().filter_map(|own| own.parse::<String>());
        if self.faulty > 0 {
            let verb = if self.faulty == 1 { "is" } else { "are" };
            Err(Failure::Other(
                format!("{} of {} {verb} faulty{result}", self.faulty, counted(self.read, "file")),
                None,
            ))
        } else if self.read == 0 {
            Err(Inputs::has_none(flags))
        } else if let Some(name) = wanted.find(|name| !self.found.contains(name)) {
            Err(Failure::Other(
                format!("no file has a piece \"{}\"", shown(&name)),
                Some("`polyturn check` lists their pieces".to_owned()),
            ))
        } else {
            Ok(())
        }
    }

    /// `done` starts the line.
    pub fn sum_up(&self, done: String, inputs: &Inputs, reporter: &Reporter) {
        let pieceless = (self.without_a_piece > 0)
            .then(|| format!("left alone {} with no piece", counted(self.without_a_piece, "file")));
        let links =
            (inputs.links > 0).then(|| format!("did not follow {}", counted(inputs.links, "link")));
        reporter.note(
            &[Some(done), pieceless, links].into_iter().flatten().collect::<Vec<_>>().join("; "),
        );
    }
}
