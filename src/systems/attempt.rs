//! One line of input to `kick`.

use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::Node;
use crate::kicks::{Board, KickPiece, Placement, RotationSystem};
use crate::math::Spin;
use crate::piece::Properties;
use crate::read::build::pictures;
use crate::read::fields::Fields;
use crate::read::keys;
use crate::read::kick_tables::{count, near_cell};

const KEYS: [&str; 6] = ["board", "piece", "state", "at", "turn", "floor_kicks"];

pub(super) struct Attempt<'a> {
    pub(super) board: Board,
    pub(super) piece: &'a KickPiece,
    pub(super) from: Placement,
    pub(super) spin: Spin,
    /// The caller's own keys, such as an id, which the answer repeats.
    pub(super) properties: Properties,
}

impl<'a> Attempt<'a> {
    pub(super) fn read(node: Node, system: &'a RotationSystem) -> Result<Self> {
        let mut fields = Fields::new(node.members())?;
        let [board, piece, state, at, turn, floor_kicks] = KEYS.map(|key| fields.take_named(key));
        for member in fields.members() {
            if let Some(meant) = keys::slip(&member.name(), KEYS.into_iter()) {
                let error =
                    member.key.error(format!("an attempt has no key {}", quoted(&member.name())));
                return Err(error.with_help(format!("did you mean \"{meant}\"?")));
            }
        }
        let missing = |key: &str| {
            node.error(format!("the attempt has no \"{key}\"")).with_help(
                r#"write {"board": ["....", "...."], "piece": "T", "state": "0", "at": [0, -1], "turn": "cw"}"#,
            )
        };
        let board = board.ok_or_else(|| missing("board"))?;
        let picture =
            if pictures::is_text(board) { pictures::rows(board) } else { pictures::matrix(board) };
        let mut from = Placement::new(
            near_cell(at.ok_or_else(|| missing("at"))?)?,
            word(state.ok_or_else(|| missing("state"))?, str::parse)?,
        );
        from.floor_kicks = floor_kicks.map_or(Ok(0), count)?;
        Ok(Self {
            board: Board::from_picture(&picture?).map_err(|error| board.blame(error))?,
            piece: word(piece.ok_or_else(|| missing("piece"))?, |name| system.piece(name))?,
            from,
            spin: word(turn.ok_or_else(|| missing("turn"))?, str::parse)?,
            properties: fields.properties(),
        })
    }
}

fn word<T>(node: Node, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T> {
    parse(&node.label().ok_or_else(|| node.expected("a name"))?).map_err(|error| node.blame(error))
}
