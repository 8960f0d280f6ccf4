//! One whole JSON text, and where its pieces are.

use std::sync::OnceLock;

use super::layout::{Layout, is_native};
use super::notes::{LENIENT, Notes};
use super::options::Reader;
use super::scope::{Run, Verdicts};
use crate::error::Result;
use crate::format::json::{Index, Source};

#[derive(Debug)]
pub(super) struct Document {
    /// Its list of pieces may not yet be known to be valid JSON.
    pub(super) source: Source,
    pub(super) layout: Layout,
    pub(super) verdicts: Verdicts,
    /// Once the text is proved: what stands in for it, if it turned out to need a lenient reading.
    proof: OnceLock<Result<Option<Lenient>>>,
}

/// The text rewritten as strict JSON, and where the runs are in it.
type Lenient = (Source, Vec<Run>);

impl Document {
    pub(super) fn new(text: String, reader: &Reader, notes: &Notes) -> Result<Self> {
        let (source, index, proof) =
            match Index::unproved(&text).filter(|index| is_native(&text, index)) {
                Some(index) => (Source::new(text, 1), index, OnceLock::new()),
                None => {
                    let (source, index) = Source::parse(text, 1)?;
                    (source, index, OnceLock::from(Ok(None)))
                }
            };
        if source.is_lenient() {
            notes.add(LENIENT);
        }
        let layout =
            Layout::of(&source, index, reader, notes).map_err(|error| source.locate(error))?;
        Ok(Self { source, layout, verdicts: Verdicts::default(), proof })
    }

    /// The text as valid, strict JSON, and its runs.
    ///
    /// A plain piece proves itself as it is parsed, so a file of nothing else never needs this.
    pub(super) fn proved(&self, notes: &Notes) -> Result<(&Source, &[Run])> {
        let proof = self.proof.get_or_init(|| {
            if Index::of(self.source.text()).is_ok() {
                return Ok(None);
            }
            let (source, _) = Source::parse(self.source.text().to_owned(), 1)?;
            let mut runs = self.layout.runs.clone();
            runs.iter_mut()
                .for_each(|run| run.stretch.span = source.strict_span(run.stretch.span.clone()));
            notes.add(LENIENT);
            Ok(Some((source, runs)))
        });
        match proof {
            Ok(None) => Ok((&self.source, &self.layout.runs)),
            Ok(Some((source, runs))) => Ok((source, runs)),
            Err(error) => Err(error.clone()),
        }
    }
}
