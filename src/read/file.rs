//! One document: its tokens, its plan, and what all its pieces have in common.

use std::collections::HashSet;

use super::advice::Adviser;
use super::detect::{self, Context, Survey};
use super::notes::Notes;
use super::options::Reader;
use super::plan::{FilePlan, Remark};
use super::slots::{Scanned, Scope};
use super::steps;
use super::trial::Trials;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::Tokens;
use crate::warning::{Warning, WarningKind};

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) scanned: Scanned,
    pub(crate) plan: FilePlan,
    pub(crate) warnings: Vec<Warning>,
    /// The guesses about the file as a whole that are refused.
    pub(crate) doubts: Vec<Error>,
    /// The offsets of the values that guesses are about, so that their pieces do not tell again.
    pub(crate) doubted: HashSet<usize>,
    pub(crate) is_system: bool,
    survey: Survey,
    trials: Trials,
}

impl File {
    /// Scans `text` and finds its pieces.
    pub(crate) fn open(text: String, reader: &Reader, notes: &Notes) -> Result<Self> {
        let (tokens, root) = Tokens::on_threads(text, reader.threads)?;
        let (plan, warnings, doubts, doubted, survey, trials) = Default::default();
        let mut file = Self {
            scanned: Scanned { tokens, root },
            plan,
            warnings,
            doubts,
            doubted,
            is_system: false,
            survey,
            trials,
        };
        (file.plan, file.survey) = detect::file(&file.scanned, reader)
            .map_err(|error| file.scanned.root().locate(file.adviser(reader).error(error)))?;
        file.is_system = detect::is_system(&file.scanned, &file.plan);
        let mut noter = notes.noter();
        noter.text(root);
        noter.remarks(&file.plan.remarks);
        let (adviser, mut warnings) = (file.adviser(reader), Vec::new());
        let (mut doubts, mut doubted) = (Vec::new(), HashSet::new());
        for guess in steps::guesses(adviser.cx, &file.plan) {
            let doubt = || file.scanned.root().locate(adviser.guess(guess));
            doubts.extend(reader.doubts.meet(doubt, &mut warnings).err());
            doubted.insert(guess.span.start);
        }
        if let Some(doubt) = steps::doubt_grouping(adviser.cx, &file.plan) {
            doubts.extend(
                reader.doubts.meet(|| file.scanned.root().locate(doubt), &mut warnings).err(),
            );
        }
        for remark in &file.plan.remarks {
            if let Remark::NothingSkipped(key) = remark {
                let message =
                    format!("--skip names {}, but no key is spelt exactly so", quoted(key));
                warnings.push(Warning::new(WarningKind::UnknownKey, message));
            }
        }
        (file.warnings, file.doubts, file.doubted) = (warnings, doubts, doubted);
        Ok(file)
    }

    pub(crate) fn adviser<'a>(&'a self, reader: &'a Reader) -> Adviser<'a> {
        let scope = Scope::Document(&self.scanned, &self.plan.sections);
        Adviser { cx: Context { reader, scope, survey: &self.survey }, trials: &self.trials }
    }
}
