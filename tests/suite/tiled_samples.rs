//! Seeded Tiled maps with their tilesets and images, in JSON and in TMX.

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

/// What lies on a map's ground layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// Tiles that fill their cells.
    Tiles,
    /// Tiles of another size than their cells or with an offset, of one kind to a layer.
    OddTiles,
    /// Tiles of every kind in one layer.
    MixedTiles,
    TileObjects,
    Shapes,
}

/// The last is XML elements in TMX, and a plain list in JSON.
const ENCODINGS: [&str; 6] = ["csv", "base64", "zlib", "gzip", "zstd", "xml"];
const ALIGNMENTS: &str =
    "unspecified topleft top topright left center right bottomleft bottom bottomright";
const TILES_IN_A_SET: i32 = 3;

struct Sample<'a> {
    random: TestRng,
    folder: &'a Path,
    content: Content,
    is_tmx: bool,
    encoding: &'static str,
    size: [i32; 2],
    chunk: Option<[i32; 2]>,
    /// The tile size of each tileset. The first is that of the cells.
    tiles: Vec<[i32; 2]>,
    last_id: i32,
}

/// Writes a map into `folder`. Any 24 seeds in a row cover each syntax and encoding, finite and infinite.
pub fn write_map(folder: &Path, content: Content, seed: u8) -> PathBuf {
    let mut sample = Sample {
        random: TestRng::from_seed(RngAlgorithm::ChaCha, &[[seed, content as u8]; 16].concat()),
        folder,
        content,
        is_tmx: seed.is_multiple_of(2),
        encoding: ENCODINGS[usize::from(seed / 2 % 6)],
        size: [0, 0],
        chunk: None,
        tiles: Vec::new(),
        last_id: 0,
    };
    sample.size = [sample.between(1, 9), sample.between(2, 7)];
    sample.chunk = (seed / 12 % 2 == 1).then(|| sample.pick(&[[4, 4], [8, 4], [16, 16]]));
    let map = sample.map();
    folder.join(sample.save("map", ["map.tmj", "map.tmx"], &map))
}

impl Sample<'_> {
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + (self.random.next_u32() % (most - least + 1) as u32) as i32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.next_u32() as usize % choices.len()]
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.between(1, count) == 1
    }

    fn id(&mut self) -> i32 {
        self.last_id += 1;
        self.last_id
    }

    fn save(&self, tag: &str, names: [&str; 2], value: &Value) -> String {
        let name = names[usize::from(self.is_tmx)];
        let text = if self.is_tmx { xml(tag, value) } else { format!("{value:#}") };
        std::fs::write(self.folder.join(name), text).unwrap();
        name.to_owned()
    }

    fn map(&mut self) -> Value {
        let cell = self.pick(&[[4, 4], [4, 4], [4, 6], [6, 4]]);
        self.tiles = vec![cell, cell, self.pick(&[[8, 8], [4, 10], [10, 6], [2, 4]])];
        let tilesets: Vec<_> = (0..3).map(|index| self.tileset(index)).collect();
        let mut layers = vec![self.tile_layer(Content::Tiles)];
        layers.extend((0..2).map(|_| self.layer()));
        json!({
            "type": "map", "version": "1.8", "orientation": "orthogonal",
            "renderorder": self.pick(&["right-down", "right-up", "left-down", "left-up"]),
            "width": self.size[0], "height": self.size[1], "tilewidth": cell[0], "tileheight": cell[1],
            "infinite": self.chunk.is_some(), "tilesets": tilesets, "layers": layers,
        })
    }

    /// An image of noise, so that no tile is symmetric. No pixel is as dark as the background.
    fn image(&mut self, [width, height]: [i32; 2]) -> Value {
        let name = format!("{}.ppm", self.id());
        let mut bytes = format!("P6\n{width} {height}\n255\n").into_bytes();
        bytes.extend((0..width * height * 3).map(|_| self.between(64, 255) as u8));
        std::fs::write(self.folder.join(&name), bytes).unwrap();
        json!({"image": name, "imagewidth": width, "imageheight": height})
    }

    fn tileset(&mut self, index: i32) -> Value {
        let [width, height] = self.tiles[index as usize];
        let mut set = if self.one_in(3) {
            let tiles = (0..TILES_IN_A_SET)
                .map(|id| merged(self.image([width, height]), json!({"id": id})));
            json!({"columns": 0, "tiles": tiles.collect::<Vec<_>>()})
        } else {
            merged(self.image([width * TILES_IN_A_SET, height]), json!({"columns": TILES_IN_A_SET}))
        };
        let alignment = self.pick(&ALIGNMENTS.split(' ').collect::<Vec<_>>());
        let common = json!({
            "name": format!("set{index}"), "tilewidth": width, "tileheight": height,
            "tilecount": TILES_IN_A_SET, "objectalignment": alignment,
        });
        set = merged(set, common);
        if index == 1 || index == 2 && self.one_in(2) {
            set["tileoffset"] = json!({"x": self.between(-3, 3), "y": self.between(-3, 3)});
        }
        if self.one_in(2) {
            let names = [&*format!("set{index}.tsj"), &format!("set{index}.tsx")];
            set = json!({"source": self.save("tileset", names, &merged(set, json!({"type": "tileset"})))});
        }
        merged(set, json!({"firstgid": 1 + index * TILES_IN_A_SET}))
    }

    fn layer(&mut self) -> Value {
        let is_group = self.one_in(4);
        let mut layer = match self.content {
            _ if is_group => self.named(json!({"type": "group"})),
            Content::TileObjects | Content::Shapes => self.object_layer(),
            content => self.tile_layer(content),
        };
        if layer["type"] == "group" {
            layer["layers"] = json!([self.layer()]);
        }
        // Tiled's JSON reader needs both or neither.
        if self.one_in(2) {
            layer["offsetx"] = json!(self.between(-5, 5));
            layer["offsety"] = json!(self.between(-5, 5));
        }
        layer
    }

    fn named(&mut self, layer: Value) -> Value {
        let id = self.id();
        merged(
            layer,
            json!({"id": id, "name": format!("layer{id}"), "opacity": 1, "visible": true}),
        )
    }

    fn gid(&mut self, set: i32, flags: i32) -> u32 {
        (flags as u32) << 29 | (set * TILES_IN_A_SET + self.between(1, TILES_IN_A_SET)) as u32
    }

    fn tile_layer(&mut self, content: Content) -> Value {
        let (set, diagonal) = match content {
            Content::Tiles => (0, 0),
            _ => (self.between(1, 2), self.between(0, 1)),
        };
        let [width, height] = self.tiles[set as usize];
        let gaps = self.pick(&[4, 4, 1]);
        let block = |this: &mut Self, [columns, rows]: [i32; 2]| {
            let gids = (0..columns * rows).map(|index| {
                // The diagonal flag swaps the sides of an oblong tile, so it makes another kind.
                let (set, diagonal) = match content {
                    Content::MixedTiles => (this.between(0, 2), this.between(0, 1)),
                    _ if width == height => (set, this.between(0, 1)),
                    _ => (set, diagonal),
                };
                let flags = this.between(0, 3) * 2 + diagonal;
                if index > 0 && this.between(0, 4) >= gaps { 0 } else { this.gid(set, flags) }
            });
            let gids: Vec<_> = gids.collect();
            json!({"width": columns, "height": rows, "data": encoded(&gids, this.encoding)})
        };
        let mut layer = match self.chunk {
            None => block(self, self.size),
            Some([columns, rows]) => {
                let mut places = vec![[-1, -1], [0, -1], [-1, 0], [0, 0]];
                (0..self.between(1, 3)).for_each(|gone| {
                    places.remove(self.between(0, 3 - gone) as usize);
                });
                let chunks = places.iter().map(|[x, y]| {
                    merged(block(self, [columns, rows]), json!({"x": x * columns, "y": y * rows}))
                });
                let chunks: Vec<_> = chunks.collect();
                json!({"width": 2 * columns, "height": 2 * rows, "startx": -columns, "starty": -rows, "chunks": chunks})
            }
        };
        match self.encoding {
            "xml" => {}
            "csv" | "base64" => layer["encoding"] = json!(self.encoding),
            packed => layer = merged(layer, json!({"encoding": "base64", "compression": packed})),
        }
        self.named(merged(layer, json!({"type": "tilelayer", "x": 0, "y": 0})))
    }

    fn object_layer(&mut self) -> Value {
        let objects: Vec<_> = (0..self.between(1, 3)).map(|_| self.object()).collect();
        let order = self.pick(&["index", "index", "topdown"]);
        self.named(
            json!({"type": "objectgroup", "color": "#ffffff", "draworder": order, "objects": objects}),
        )
    }

    fn object(&mut self) -> Value {
        let mut rotation = self.pick(&[0, 0, 0, 90, 180, -90]);
        let mut size = [self.between(8, 16), self.between(20, 30)];
        let own = if self.content == Content::TileObjects {
            let (set, flags) = (self.between(0, 2), self.between(0, 3) * 2);
            size = self.tiles[set as usize].map(|side| side * self.between(1, 2));
            json!({"gid": self.gid(set, flags)})
        } else {
            rotation += self.pick(&[0, 0, 25]);
            let line = json!([{"x": 0, "y": 0}, {"x": size[1], "y": -5.5}, {"x": 9, "y": size[0]}]);
            let kinds = [
                json!({}),
                json!({"ellipse": true}),
                json!({"text": {"text": "a < b"}}),
                json!({"point": true, "width": 0, "height": 0}),
                json!({"polygon": line, "width": 0, "height": 0}),
                json!({"polyline": line, "width": 0, "height": 0}),
            ];
            kinds[self.between(0, 5) as usize].clone()
        };
        let mut object = json!({
            "id": self.id(), "x": self.between(-10, 40), "y": self.between(-10, 40),
            "width": size[0], "height": size[1], "visible": true,
        });
        if rotation != 0 || !self.is_tmx {
            object["rotation"] = json!(rotation);
        }
        merged(object, own)
    }
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn encoded(gids: &[u32], encoding: &str) -> Value {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match encoding {
        "csv" | "xml" => return json!(gids),
        "zlib" => ZlibEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    json!(base64::engine::general_purpose::STANDARD.encode(packed))
}

/// The TMX for a part of a JSON map.
fn xml(tag: &str, value: &Value) -> String {
    let (mut attributes, mut inside) = (String::new(), String::new());
    let each = |tag: &str, list: &Value| -> String {
        list.as_array().unwrap().iter().map(|item| xml(tag, item)).collect()
    };
    for (key, item) in value.as_object().unwrap() {
        match key.as_str() {
            "type" | "imagewidth" | "imageheight" | "startx" | "starty" => {}
            "encoding" | "compression" => {}
            "tilesets" => inside.insert_str(0, &each("tileset", item)),
            "tiles" => inside += &each("tile", item),
            "objects" => inside += &each("object", item),
            "layers" => {
                for layer in item.as_array().unwrap() {
                    inside +=
                        &xml(layer["type"].as_str().unwrap().trim_start_matches("tile"), layer);
                }
            }
            "data" | "chunks" => inside += &data_xml(value),
            "tileoffset" => inside.insert_str(0, &xml(key, item)),
            "image" => {
                let (width, height) = (&value["imagewidth"], &value["imageheight"]);
                inside += &xml(key, &json!({"source": item, "width": width, "height": height}));
            }
            "ellipse" | "point" => inside += &format!("<{key}/>"),
            "text" => inside += "<text>a &lt; b</text>",
            "polygon" | "polyline" => {
                let pairs =
                    item.as_array().unwrap().iter().map(|at| format!("{},{}", at["x"], at["y"]));
                inside += &xml(key, &json!({"points": pairs.collect::<Vec<_>>().join(" ")}));
            }
            _ => attributes += &attribute(key, item),
        }
    }
    format!("<{tag}{attributes}>{inside}</{tag}>\n")
}

fn attribute(key: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(_) => format!(" {key}={value}"),
        Value::Bool(flag) => format!(" {key}=\"{}\"", u8::from(*flag)),
        _ => format!(" {key}=\"{value}\""),
    }
}

fn data_xml(layer: &Value) -> String {
    let attributes = |of: &Value, keys: &[&str]| {
        keys.iter().map(|key| attribute(key, &of[key])).collect::<String>()
    };
    let cells = |block: &Value| match &block["data"] {
        Value::Array(gids) if layer["encoding"] == "csv" => {
            let rows = gids.chunks(block["width"].as_u64().unwrap() as usize);
            let rows = rows.map(|row| json!(row).to_string().replace(['[', ']'], ""));
            format!("\n{}\n", rows.collect::<Vec<_>>().join(",\n"))
        }
        Value::Array(gids) => gids
            .iter()
            .map(|gid| format!("<tile gid=\"{gid}\"/>\n").replace(" gid=\"0\"", ""))
            .collect(),
        text => format!("\n   {}\n  ", text.as_str().unwrap()),
    };
    let chunk = |chunk: &Value| {
        format!(
            "<chunk{}>{}</chunk>\n",
            attributes(chunk, &["x", "y", "width", "height"]),
            cells(chunk)
        )
    };
    let inside = match layer["chunks"].as_array() {
        Some(chunks) => chunks.iter().map(chunk).collect(),
        None => cells(layer),
    };
    format!("<data{}>{inside}</data>", attributes(layer, &["encoding", "compression"]))
}
