//! A second reading of a value, which matters only if a turn would then give another result.

use super::motion::Motion;
use super::role::Doubt;
use crate::error::{Error, Result};
use crate::warning::{Warning, WarningKind};

impl Doubt {
    /// Fails, or for a picture warns.
    #[cold]
    pub(super) fn raise(&self, motion: &Motion, warnings: &mut Vec<Warning>) -> Result<()> {
        let error = Error::coded(WarningKind::Guessed, &*self.message)
            .with_fixes(self.fixes[usize::from(motion.flip)].clone())
            .or_rules();
        if !motion.is_lenient {
            return Err(error);
        } else if warnings.iter().all(|told| !told.message().starts_with(&self.message)) {
            warnings.push(error.allowed());
        }
        Ok(())
    }
}
