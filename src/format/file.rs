//! One document: its tokens, its plan, and what all its pieces have in common.

use std::collections::HashSet;

use super::detect::{self, Context, Survey};
use super::notes::Notes;
use super::options::Reader;
use super::plan::{FilePlan, Remark};
use super::slots::{Scanned, Scope};
use super::trial::Trials;
use super::warnings::{Adviser, slip};
use crate::error::Result;
use crate::json::Tokens;
use crate::warning::Warning;

#[derive(Debug)]
pub(super) struct File {
    pub(super) scanned: Scanned,
    pub(super) plan: FilePlan,
    pub(super) warnings: Vec<Warning>,
    /// The offsets of the values that those are about, so that their pieces do not warn again.
    pub(super) doubted: HashSet<usize>,
    pub(super) is_system: bool,
    survey: Survey,
    trials: Trials,
}

impl File {
    /// Scans `text` and finds its pieces.
    pub(super) fn open(text: String, reader: &Reader, notes: &Notes) -> Result<Self> {
        let (tokens, root) = Tokens::on_threads(text, reader.threads)?;
        let (plan, warnings, doubted, survey, trials) = Default::default();
        let mut file = Self {
            scanned: Scanned { tokens, root },
            plan,
            warnings,
            doubted,
            is_system: false,
            survey,
            trials,
        };
        file.plan = detect::file(&file.scanned, reader)
            .map_err(|error| file.scanned.root().locate(file.adviser(reader).error(error)))?;
        file.is_system = detect::is_system(&file.scanned, &file.plan);
        let mut noter = notes.noter();
        noter.text(root);
        noter.remarks(&file.plan.remarks);
        let warning = |remark: &Remark| {
            slip(remark).or_else(|| Some(file.adviser(reader).guess(remark.guess()?)))
        };
        file.warnings = file.plan.remarks.iter().filter_map(warning).collect();
        file.doubted =
            file.plan.remarks.iter().filter_map(|remark| Some(remark.guess()?.at)).collect();
        Ok(file)
    }

    pub(super) fn adviser<'a>(&'a self, reader: &'a Reader) -> Adviser<'a> {
        let scope = Scope::Document(&self.scanned, &self.plan.sections);
        Adviser { cx: Context { reader, scope, survey: &self.survey }, trials: &self.trials }
    }
}
