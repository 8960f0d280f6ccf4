//! How sure a reading is, and what there is to say about it.

use std::ops::Range;

use super::options::Lists;
use crate::grid::Form;
use crate::json::{Member, Node};
use crate::math::Point;

/// What a rule chose, and how sure it is.
#[derive(Clone, Debug)]
pub(crate) enum Reading<T> {
    /// A native key or a flag says so.
    Stated(T),
    /// No other reading fits.
    Inferred(T),
    Guessed(T, Box<Guess>),
}

impl<T> Reading<T> {
    #[inline]
    pub(crate) fn chosen(&self) -> &T {
        let (Self::Stated(chosen) | Self::Inferred(chosen) | Self::Guessed(chosen, _)) = self;
        chosen
    }

    #[inline]
    pub(crate) fn guess(&self) -> Option<&Guess> {
        if let Self::Guessed(_, guess) = self { Some(guess) } else { None }
    }

    /// Inferred, unless there is a doubt.
    #[inline]
    pub(crate) fn unless(chosen: T, guess: Option<Guess>) -> Self {
        match guess {
            Some(guess) => Self::Guessed(chosen, Box::new(guess)),
            None => Self::Inferred(chosen),
        }
    }
}

/// A doubt about one value of the file.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// The key that the value stands under, if it has one.
    pub(crate) key: Option<String>,
    /// That of the value, or of a key that is a slip.
    pub(crate) span: Range<usize>,
    pub(crate) doubt: Doubt,
}

impl Guess {
    pub(crate) fn new(key: Option<&str>, value: Node, doubt: Doubt) -> Self {
        Self { key: key.map(str::to_owned), span: value.span(), doubt }
    }

    pub(crate) fn about(member: &Member, doubt: Doubt) -> Self {
        Self::new(Some(&member.name()), member.value, doubt)
    }
}

/// What else a value could be. Each `path` leads to what `--pieces-key` would name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// The name of a piece could be the key of a shape.
    NameOrKey { path: String },
    /// A bare piece has another form than its siblings.
    OtherForm,
    /// A bare value, or words under a foreign key, may be no shape at all.
    NotDrawn(Form),
    /// A map of pieces could be the states of one.
    MapOrStates { path: String },
    /// A list of pieces could be the states of one.
    ListOrStates,
    /// A copied member could be a piece, or hold some.
    CopiedShape { path: String },
    /// A copied member holds shapes under the same key as the pieces do.
    DeeperShapes(String),
    /// A bare list was read so, like most in the file, but itself looks like the other kind.
    MixedLists(Lists),
    /// A list of narrow shapes may be one grid whose cells are lists.
    GridOfLists,
    /// A list under the key of one shape is read as states, but none is a turn of the first.
    NoTurns,
    /// A matrix could be cells with values.
    MatrixOrCells,
    /// A flat list without a width could be several rows.
    SeveralRows,
    /// A pivot in cell numbers is the centre of the box if it is read as a point.
    PivotOrPoint { chosen: Point, other: Point },
    /// A second pivot disagrees with the origin.
    SecondOrigin,
    /// A pivot is not an x and a y.
    NoPoint,
    /// A key of the user's own would be a setting in version 2.
    Version1,
    /// Part of a Tiled object is in a template file.
    Template,
    /// Tiled turns and moves an isometric or oblique object as it is drawn, not as it is stored.
    Isometric,
    /// A key is one slip from this one.
    Slip(&'static str),
}

/// What a plan has to say besides the readings of its fields.
#[derive(Clone, Debug)]
pub(crate) enum Remark {
    /// About a member that is copied, or about a file's pieces as a whole.
    Guess(Guess),
    /// No member has the key that `--skip` names.
    NothingSkipped(String),
    Fact(Fact),
}

/// Something about the reading that the native layout would not have needed.
///
/// Facts are told in this order, whichever thread found them first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Text(&'static str),
    Container(String),
    GeoJson,
    Tiled(&'static str),
    /// A key, or none for a bare value, and what it was read as.
    Key(Option<&'static str>, &'static str),
    Reading(&'static str),
    /// The key of a stored table, or none for a bare list.
    States(Option<&'static str>),
    /// A key whose value was copied although it has the name or the look of one of ours.
    Copied(&'static str),
    /// Parts of a GeoJSON or Tiled file that no piece holds.
    LeftOut(&'static str),
    /// The same for one that a turn would make wrong.
    Stale(&'static str),
    /// One more object of this kind is no piece.
    Skipped(&'static str),
    /// A key that was found to be on the pieces.
    On(String),
    /// One that looks like a place, but is not.
    Beside(String),
    /// A path that should turn, and what it met.
    Turns(String, Met),
    /// The file is best given back in its own layout.
    Things,
    /// These last ones are not told, but matter when a file is overwritten, gives nothing, or is
    /// given back in its own layout.
    Comments,
    Piece,
    Rewritten,
    PointsTurned,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Met {
    Something,
    /// Only this key, which is one slip away.
    Near(String),
    Nothing,
}

impl Remark {
    pub(crate) fn guess(&self) -> Option<&Guess> {
        if let Self::Guess(guess) = self { Some(guess) } else { None }
    }
}
