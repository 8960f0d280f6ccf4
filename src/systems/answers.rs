//! Kick attempts in, answers out, a line for a line.

use std::io::Read;

use super::attempt::Attempt;
use crate::error::Result;
use crate::escape::push_json_string;
use crate::json::{Input, Node};
use crate::kicks::RotationSystem;
use crate::math::YAxis;
use crate::math::number::push_integer;
use crate::write::{Object, push_cell, push_list};

const ANSWER_KEYS: [&str; 3] = ["turned", "kick", "cells"];

impl RotationSystem {
    /// Answers attempts in JSON Lines, each as soon as its line has arrived, as `polyturn kick` does.
    ///
    /// An answer is one line of JSON without its line feed. An item is a located error for a bad
    /// attempt, and the next line is still read. After input that cannot be read, nothing follows.
    ///
    /// ```
    /// let attempt = r#"{"board": ["...", "..."], "piece": "I", "state": "R", "at": [0, -2], "turn": "cw"}"#;
    /// let nes = polyturn::RotationSystem::builtin("nes")?;
    /// assert_eq!(nes.answers(attempt.as_bytes()).next().unwrap()?, r#"{"turned": false}"#);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn answers<R: Read>(&self, input: R) -> impl Iterator<Item = Result<String>> + use<R> {
        let (system, mut input) = (self.clone().with_y_axis(YAxis::Down), Some(Input::new(input)));
        let blocks = std::iter::from_fn(move || {
            input.as_mut()?.lines().inspect_err(|_| input = None).transpose()
        });
        blocks.flat_map(move |block| match block {
            Ok(lines) => {
                let (tokens, roots) = lines.scan();
                roots.into_iter().map(|root| system.answer(tokens.root(root?))).collect()
            }
            Err(error) => vec![Err(error)],
        })
    }

    fn answer(&self, line: Node) -> Result<String> {
        let attempt = Attempt::read(line, self).map_err(|error| line.locate(error))?;
        let kick =
            attempt.piece.turn(attempt.from, attempt.spin, |cell| attempt.board.is_blocked(cell));
        let mut json = String::new();
        let mut answer = Object::open(&mut json);
        answer.key("turned").push_str(if kick.is_some() { "true" } else { "false" });
        if let Some(kick) = kick {
            push_json_string(answer.key("state"), kick.placement.state.word());
            push_cell(answer.key("at"), kick.placement.at, None);
            push_integer(answer.key("kick"), kick.test as i64);
            push_list(answer.key("cells"), attempt.piece.cells(kick.placement), |out, cell| {
                push_cell(out, cell, None)
            });
            push_integer(answer.key("floor_kicks"), kick.placement.floor_kicks.into());
        }
        answer.properties(&attempt.properties, |key| ANSWER_KEYS.contains(&key));
        answer.close();
        Ok(json)
    }
}
