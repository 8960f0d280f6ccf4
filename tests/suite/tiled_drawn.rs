//! Tiled itself draws generated maps before and after each of the 8 turns.
//!
//! Without `tmxrasterizer` the test is left out, unless `REQUIRE_TILED` is set, as it is in CI.

use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::support::*;
use crate::tiled_samples::{Content, write_map};

/// The side of the square that each map is drawn in, with its origin in the middle.
const SLOT: usize = 320;

/// The pixels that are not black, with the least x and the least y at 0.
#[derive(PartialEq)]
struct Picture(HashMap<[i32; 2], [u8; 3]>);

impl Picture {
    fn new(pixels: Vec<([i32; 2], [u8; 3])>) -> Self {
        let least = |axis: usize| pixels.iter().map(|pixel| pixel.0[axis]).min().unwrap();
        let (left, top) = (least(0), least(1));
        Self(pixels.into_iter().map(|([x, y], color)| ([x - left, y - top], color)).collect())
    }

    fn turned(&self, flip: bool, quarters: u32) -> Self {
        let moved = |[x, y]: [i32; 2]| {
            (0..quarters).fold([if flip { -x } else { x }, y], |[x, y], _| [-y, x])
        };
        Self::new(self.0.iter().map(|(&at, &color)| (moved(at), color)).collect())
    }

    /// Whether `other` has a pixel within `reach` of each of ours.
    fn lies_on(&self, other: &Self, reach: i32) -> bool {
        let is_near = |x, y| (-reach..=reach).any(|dx| other.0.contains_key(&[x + dx, y]));
        self.0.keys().all(|&[x, y]| is_near(x, y) || (-reach..=reach).any(|dy| is_near(x, y + dy)))
    }
}

fn rasterizer() -> Command {
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen");
    command
}

/// Draws the maps side by side as one world, because the picture of one map cuts off what overhangs it.
fn draw(folder: &Path, maps: &[PathBuf]) -> Vec<Picture> {
    let width = SLOT * maps.len();
    let frame = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="{width}" tileheight="{SLOT}"/>"#
    );
    std::fs::write(folder.join("frame.tmx"), frame).unwrap();
    let mut places = vec![json!({"fileName": "frame.tmx", "x": 0, "y": 0})];
    for (index, map) in maps.iter().enumerate() {
        // Tiled draws a point as an upright pin, and cannot mirror letters. Unmarked, both are boxes.
        let unmarked = ["point", "text"].iter().fold(read(map), |text, kind| {
            ["\"_\"", "<_", "</_"].iter().fold(text, |text, form| {
                text.replace(&form.replace('_', kind), &form.replace('_', "unmarked"))
            })
        });
        std::fs::write(map, unmarked).unwrap();
        let name = map.strip_prefix(folder).unwrap();
        places.push(json!({"fileName": name, "x": index * SLOT + SLOT / 2, "y": SLOT / 2}));
    }
    std::fs::write(folder.join("all.world"), json!({"maps": places}).to_string()).unwrap();
    let arguments = ["--no-smoothing", "all.world", "all.ppm"];
    let ran = rasterizer().args(arguments).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success() && !said.contains("Error"), "{said}");

    let image = std::fs::read(folder.join("all.ppm")).unwrap();
    let header = format!("P6\n{width} {SLOT}\n255\n");
    let pixels = image.strip_prefix(header.as_bytes()).expect("every map lies inside the frame");
    let mut slots = vec![Vec::new(); maps.len()];
    let rows = pixels.chunks(3 * SLOT).enumerate().filter(|row| row.1 != [0; 3 * SLOT]);
    for (index, row) in rows {
        let (slot, y) = (index % maps.len(), (index / maps.len()) as i32);
        let drawn = row.as_chunks().0.iter().zip(0..).filter(|pixel| *pixel.0 != [0; 3]);
        slots[slot].extend(drawn.map(|(&color, x)| ([x, y], color)));
    }
    slots.into_iter().map(Picture::new).collect()
}

/// The turns of one map that came out wrong. Results are saved in another folder.
fn faults(folder: &Path, content: Content, seed: u8) -> Vec<String> {
    let map = write_map(folder, content, seed);
    let may_overlap = matches!(content, Content::OddTiles | Content::MixedTiles)
        || read(&map).contains("topdown");
    std::fs::create_dir(folder.join("out")).unwrap();
    let (mut maps, mut turns, mut faults) = (vec![map.clone()], Vec::new(), Vec::new());
    for (flip, quarters) in (0..8).map(|turn| (turn >= 4, turn % 4)) {
        let flags = format!("--cw {}{}", quarters * 90, if flip { " --flip" } else { "" });
        let result =
            folder.join(format!("out/{flip}{quarters}")).with_extension(map.extension().unwrap());
        let ran = run(&format!("rotate {} {flags} -o {}", map.display(), result.display()), "");
        let is_warned = ran.err.contains("drawn-differently");
        if ran.status == 0 && (may_overlap || !is_warned) {
            maps.push(result);
            turns.push((flip, quarters, flags, is_warned));
        } else if !(content == Content::MixedTiles && ran.err.contains("--upright")) {
            faults.push(format!("{flags}: {}", ran.err));
        }
    }
    let pictures = draw(folder, &maps);
    for ((flip, quarters, flags, is_warned), drawn) in turns.into_iter().zip(&pictures[1..]) {
        let expected = pictures[0].turned(flip, quarters);
        let covers_the_same =
            |reach| drawn.lies_on(&expected, reach) && expected.lies_on(drawn, reach);
        let is_right = match content {
            // Outlines are smoothed, and cast a shadow that does not turn.
            Content::Shapes => covers_the_same(2),
            _ if is_warned => covers_the_same(0),
            _ => *drawn == expected,
        };
        if !is_right {
            faults.push(format!("{flags}: another picture"));
        }
    }
    faults
}

#[test]
fn tiled_draws_the_turned_picture() {
    use Content::*;

    let is_missing = rasterizer()
        .arg("--version")
        .output()
        .is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if is_missing {
        assert!(std::env::var_os("REQUIRE_TILED").is_none(), "tmxrasterizer is not installed");
        // The test harness would hide `eprintln!`.
        let note = b"note: left out tiled_drawn, which needs Tiled's tmxrasterizer\n";
        return std::io::stderr().write_all(note).unwrap();
    }
    let mut wrong = Vec::new();
    for content in [Tiles, OddTiles, MixedTiles, TileObjects, Shapes] {
        for seed in 0..24 {
            let folder = tempfile::tempdir().unwrap();
            let faults = faults(folder.path(), content, seed);
            if !faults.is_empty() {
                wrong.push(format!("{content:?} {seed}, kept in {:?}: {faults:#?}", folder.keep()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
