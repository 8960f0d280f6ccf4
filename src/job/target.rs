//! What a job's output takes the place of.

#[cfg(feature = "files")]
use std::path::Path;

#[cfg(feature = "files")]
use crate::disk::{Draft, is_same_file};
use crate::error::{Error, Result};
use crate::warning::WarningKind;

/// What the output of a [`Job`](crate::Job) takes the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// It goes to a stream or a new file.
    Nothing,
    /// A file that is not the input.
    OtherFile,
    /// The input itself.
    Input,
}

impl Target {
    /// Looks at the files. `None` is standard input or output, which may be redirected to one.
    ///
    /// # Errors
    ///
    /// If the output is the input but cannot replace it, as with a pipe or `>> FILE`.
    #[cfg(feature = "files")]
    pub fn of(input: Option<&Path>, output: Option<&Path>) -> Result<Self> {
        match (output, is_same_file(input, output)) {
            (Some(path), true) if Draft::can_replace(path) => Ok(Self::Input),
            (Some(path), false) if Draft::can_replace(path) => {
                Ok(if path.exists() { Self::OtherFile } else { Self::Nothing })
            }
            (Some(path), _) if input == output => {
                let cause = std::io::Error::other("only a regular file can be changed in place");
                Err(Error::writing_to(path)(cause))
            }
            (_, true) => Err(Error::invalid("the output is the input, and would be added to it")
                .with_help("redirect it to another file, or use -i to change this one")),
            (_, false) => Ok(Self::Nothing),
        }
    }

    /// For output that is no piece file. `product` names it, such as "a report".
    ///
    /// # Errors
    ///
    /// If it would take the place of the file that it is made from.
    pub fn keep_input(self, product: &str) -> Result<()> {
        if self != Self::Input {
            return Ok(());
        }
        let message = format!("the output is the input, and {product} would replace it");
        Err(Error::coded(WarningKind::LeftOut, message)
            .with_help("give -o another name, or leave it out to write to standard output"))
    }
}
