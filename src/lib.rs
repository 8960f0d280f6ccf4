//! Rotate game pieces exactly.
//!
//! A [`Piece`] is an outline, a matrix or a list of cells, with an origin. A turn translates it to
//! the origin, applies the cos/sin matrix, translates it back and snaps it to a grid. The result is
//! the one that real arithmetic gives, at any angle and on any platform, and it is always a valid
//! shape. Those four steps are the four lines of `rotate_and_snap` in
//! [`src/math/isometry.rs`](../src/polyturn/math/isometry.rs.html). Outlines and buffers go through a
//! SIMD kernel that gives the same bits, and leaves to that function the points that it cannot prove.
//!
//! ```
//! use polyturn::{Angle, PieceSet, Point};
//!
//! let json = r#"{"name": "ramp", "origin": [0, 0], "corners": [[0,0],[4,0],[0,2]]}"#;
//! let turned = PieceSet::from_json(json)?.turn(Angle::cw(30)?)?;
//!
//! let outline = turned.pieces()[0].to_shape()?;
//! assert_eq!(outline.corners(), [[0, 0], [3, 2], [-1, 2]].map(Point::from));
//! assert!(turned.to_json().contains("[[0,0],[3,2],[-1,2]]"));
//! # Ok::<(), polyturn::Error>(())
//! ```
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | turn a plain array, such as `[[u8; 4]; 4]` | [`turn_right`], [`turn_left`], [`turn_half`], [`flip`] |
//! | turn a large grid of tiles | [`Matrix`] |
//! | turn and snap your own buffer of points | [`Rotation`] |
//! | load, turn and save a file of pieces | [`PieceSet`], or [`Reader`] and [`Writer`] for options and streams |
//! | change a file and keep its layout and comments | [`Document`] |
//! | do what the command does, with its flags as data | [`Job`], [`Options`] |
//! | build a piece, turn it, or convert its form | [`Piece`], [`Turn`] |
//! | turn arrows, pipes, doors and facings too | [`Turning`], [`Directions`] |
//! | say what each value of your own file means | [`Rules`] |
//! | turn hexagons or triangles | [`Lattice`] |
//! | list or compare orientations | [`Orientations`], [`Piece::is_same`], [`Symmetry`] |
//! | turn next to walls, with kicks | [`RotationSystem`], [`KickPiece`] |
//! | test a place on a board or in an inventory | [`Piece::fits`], [`Piece::overlaps`], [`Piece::row_masks`] |
//! | line up a sprite, or undo a turn | [`Rotation::to_affine2`], [`Rotation::inverse`] |
//! | draw or pick a piece in a game | [`Shape::triangles`], [`Shape::contains`] |
//! | save pieces, angles or placements with serde | derive it: [the types that a game keeps](Piece#impl-Serialize-for-Piece) implement it |
//! | find the mistakes in a file | [`Checker`] |
//! | draw pieces, as text or SVG | [`Sheet`] |
//!
//! # Conventions
//!
//! - x runs right, and y runs down unless a [`YAxis`] says otherwise.
//! - Angles are degrees unless a name says radians, and clockwise means clockwise as seen, under either axis.
//! - A number means the decimal that it prints as: `0.1` is one tenth.
//! - Snapping takes the nearest grid point, and ties go toward +∞. There is no epsilon. Where no
//!   step is stated, only outlines of whole numbers are snapped.
//! - [`Cell`] `[x, y]` is the square from (x, y) to (x + 1, y + 1). Origins and anchors are
//!   [`Point`]s, so a 3×3 box turns about (1.5, 1.5).
//! - Values are checked when they are built. Bad input is an [`Error`] and never a panic. So is a
//!   file that leaves its reading in doubt, and a turn that would break a piece. Their
//!   [`fixes`](Error::fixes) are data.
//! - The library never prints. What a turn had to do to a piece comes back as [`Warning`]s.
//!
//! # Other crates
//!
//! [`Point`] converts to and from `Vec2` and `DVec2`, and [`Cell`] to and from `IVec2`, of the
//! [`glam`] 0.34 that is exported here. For another version, use arrays or the feature `mint`.
//! [`Point`] and [`Shape`] work with the macros of approx 0.7.
//!
//! # Features
//!
//! The default feature `cli` builds the `polyturn` command. A game sets
//! `default-features = false` and gets no argument parser or terminal code. The feature `files`,
//! which `cli` includes, adds `Document::save`, `Job::run_path` and `Draft`. With the feature
//! `tiled`, which `cli` includes too, a [`Job`] turns whole Tiled maps. The feature
//! `mint` converts [`Point`] to and from mint's points and vectors.

#![warn(unreachable_pub)]

mod convert;
#[cfg(feature = "files")]
mod disk;
mod error;
mod escape;
mod fix;

mod geometry;
mod grid;
mod job;
mod json;
mod kicks;
mod limits;
mod math;
mod patch;
mod piece;
mod read;
mod render;
mod rules;
mod stream;
mod systems;
mod threads;
#[cfg(feature = "tiled")]
mod tiled;
mod warning;
mod wire;
mod write;

pub use convert::Cover;
#[cfg(feature = "files")]
pub use disk::{Draft, Staged};
pub use error::{Error, ErrorKind, Location, Result};
pub use fix::Fix;
pub use geometry::{Polygon, Shape};
pub use glam;
pub use grid::array::{flip, turn_half, turn_left, turn_right};
pub use grid::{Cell, Cells, Directions, Form, Lattice, Matrix, Value};
pub use job::{Call, Flag, Job, Listener, Options, Output, Takes, Target};
pub use kicks::{Board, Kick, KickPiece, Outcome, Placement, RotationSystem, State, Trial};
pub use math::{Angle, Bounds, Point, Rotation, Spin, Step, YAxis};
pub use patch::{Change, Document};
pub use piece::{
    Checker, Header, Orientations, Piece, PieceSet, Report, Snap, StateTable, Symmetry, Turn,
    Turned, UpTo,
};
pub use read::{Format, Lists, Pivots, Reader};
pub use render::Sheet;
pub use rules::{Mark, Rules, Turning};
pub use stream::{Batch, Entry, Stream};
pub use warning::{Warning, WarningKind};
pub use write::Writer;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
