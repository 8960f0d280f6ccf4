//! The turn of a large Tiled map, beside Tiled's own copy of it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::write::ZlibEncoder;

use crate::timing::{Random, compare};

const SIDE: usize = 2048;
/// The share of each layer's cells that have a tile, in hundredths.
const FILLED: [usize; 4] = [100, 50, 20, 5];
const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="t.pbm" width="128" height="128"/>
</tileset>"#;

/// Runs of 1 to 8 equal cells.
fn layer(random: &mut Random, filled: usize) -> Vec<u32> {
    let runs = std::iter::repeat_with(|| {
        let gid = if random.below(100) < filled { 1 + random.below(64) } else { 0 };
        std::iter::repeat_n(gid as u32, 1 + random.below(8))
    });
    runs.flatten().take(SIDE * SIDE).collect()
}

fn csv(gids: &[u32]) -> String {
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    gids.chunks(SIDE).map(row).collect::<Vec<_>>().join(",\n")
}

fn zlib(gids: &[u32]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&gids.iter().flat_map(|gid| gid.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

fn tmx(data: impl Iterator<Item = String>) -> String {
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let layers = data.map(|data| format!("<layer name=\"a\" {size}><data {data}</data></layer>\n"));
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>{}</map>"#,
        layers.collect::<String>()
    )
}

fn json(data: impl Iterator<Item = String>) -> String {
    let size = format!(r#""width": {SIDE}, "height": {SIDE}"#);
    let layers = data.map(|data| format!(r#"{{"type": "tilelayer", {size}, "data": [{data}]}}"#));
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", {size}, "tilewidth": 16, "tileheight": 16,
"tilesets": [{{"firstgid": 1, "source": "t.tsx"}}], "layers": [{}]}}"#,
        layers.collect::<Vec<_>>().join(",\n")
    )
}

fn command(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("QT_QPA_PLATFORM", "offscreen");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The most memory that it held, in MB, as Linux last showed it.
fn peak_memory(command: &mut Command) -> usize {
    let (mut child, mut peak) = (command.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|own| own.trim_end_matches("kB").trim().parse().ok()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak * 1024 / 1_000_000
}

pub fn run() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = folder.path();
    if command(folder, "tiled", &["--version"]).status().is_err() {
        return eprintln!("the group tiled is left out, as Tiled is not installed");
    }
    fs::write(folder.join("t.tsx"), TILESET).unwrap();
    fs::write(folder.join("t.pbm"), [&b"P4 128 128\n"[..], &[0x5a; 128 * 16]].concat()).unwrap();
    let mut random = Random(1);
    let layers = FILLED.map(|filled| layer(&mut random, filled));
    let each = |data: fn(&[u32]) -> String| layers.iter().map(move |gids| data(gids));
    let packed = |data| format!(r#"encoding="base64" compression="zlib">{data}"#);
    let maps = [
        ("TMX with zlib", "tmx", tmx(each(zlib).map(packed))),
        ("TMX with CSV", "tmx", tmx(each(csv).map(|data| format!("encoding=\"csv\">\n{data}\n")))),
        ("JSON", "json", json(each(csv))),
    ];
    for (name, format, text) in maps {
        let (input, output) = (&*format!("map.{format}"), &*format!("out.{format}"));
        fs::write(folder.join(input), text).unwrap();
        let turn = ["rotate", input, "--right", "--strict", "-o", output];
        let mut ours = command(folder, env!("CARGO_BIN_EXE_polyturn"), &turn);
        let mut theirs = command(folder, "tiled", &["--export-map", format, input, output]);
        let memory = peak_memory(&mut ours);
        let afresh = |command: &mut Command| {
            fs::remove_file(folder.join(output)).unwrap();
            assert!(command.status().unwrap().success());
        };
        let job = format!("a map of 2,048 × 2,048 × 4 at 90°, {name}, in {memory} MB");
        compare(&job, 1, || afresh(&mut ours), "`tiled --export-map`", || afresh(&mut theirs));
    }
}
