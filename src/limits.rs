//! The sizes past which input is refused. `docs/file-format.md` gives the reason for each.

/// Grid steps (or cells) between zero and a coordinate.
pub(crate) const STEPS: i64 = 1_000_000_000;
/// The size of a coordinate that is not snapped.
pub(crate) const UNSNAPPED: f64 = 1e15;
/// The largest coordinate that any step admits.
pub(crate) const ANY_COORDINATE: f64 = LARGEST_STEP * STEPS as f64;
/// Significant digits of a step, and how many of them leave all of [`STEPS`].
pub(crate) const STEP_DIGITS: u32 = 8;
pub(crate) const FREE_STEP_DIGITS: u32 = 5;
/// 10²² is the largest power of ten that an `f64` holds.
pub(crate) const STEP_DECIMALS: i32 = 22;
pub(crate) const SMALLEST_STEP: f64 = 1e-18;
pub(crate) const LARGEST_STEP: f64 = 1e18;
pub(crate) const CORNERS: usize = 1_000_000;
/// Crossings that repairing one outline may resolve.
pub(crate) const CROSSINGS: usize = 1_000_000;
pub(crate) const CELLS: usize = 1 << 24;
/// Cells in the box around a piece that is turned by `Cover::Keep`.
pub(crate) const KEEP_BOX: usize = 1 << 22;
/// Times that the edges of one outline cross a row of cells.
pub(crate) const ROW_CROSSINGS: u64 = 1 << 26;
/// Cells and corners over all orientations of one piece.
pub(crate) const ORIENTATION_SIZE: u64 = 1 << 28;
pub(crate) const TURNS: usize = 3600;
pub(crate) const NESTING: usize = 128;
/// Fields in one set of rules.
pub(crate) const FIELDS: usize = 1000;
pub(crate) const LINE_BYTES: usize = 512 << 20;
pub(crate) const DOCUMENT_BYTES: usize = 2 << 30;
/// Cells in one piece of a rotation system.
pub(crate) const KICK_CELLS: usize = 4096;
pub(crate) const KICK_PIECES: usize = 1024;
/// Tests for one turn of a rotation system.
pub(crate) const KICK_TESTS: usize = 1024;

/// A file's own layout is patched in memory, which takes far more than writing ours.
pub(crate) const SAME_CELLS: usize = 1 << 21;
/// Cells and corners over all entries of one table there.
pub(crate) const SAME_TABLE_SIZE: u64 = 1 << 23;
/// The new text of one piece there.
pub(crate) const SAME_BYTES: usize = 128 << 20;

/// Those that `--angles` lists. [`Orientations`](crate::Orientations) holds them, and is `Copy`.
pub(crate) const ANGLES: usize = 32;

/// Cells in all the layers of a Tiled map. One layer may have [`CELLS`].
#[cfg(feature = "tiled")]
pub(crate) const MAP_CELLS: usize = 1 << 28;
/// Pixels, so that a map's are within [`UNSNAPPED`].
#[cfg(feature = "tiled")]
pub(crate) const MAP_CELL_SIDE: f64 = 1e6;
/// Separate images in all the tilesets of a map.
#[cfg(feature = "tiled")]
pub(crate) const MAP_ARTS: usize = 1 << 20;
#[cfg(feature = "tiled")]
pub(crate) const TILESET_BYTES: u64 = 64 << 20;
