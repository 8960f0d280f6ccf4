//! Whole Tiled maps as text: what stays byte for byte, what is refused, and the files around a map.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use polyturn::{Error, Job, Options, Output};
use proptest::prelude::*;
use serde_json::json;

use crate::fuzz_maps;
use crate::support::*;

const TILESETS: &str = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"/><tileset firstgid="9" tilewidth="8" tileheight="16"/>"#;
const RIGHT: &str = r#"{"right": true}"#;
const MOVED: &str = r#"{"right": true, "upright": true}"#;

fn tmx([width, height]: [u32; 2], inside: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="8" tileheight="8">{TILESETS}{inside}</map>"#
    )
}

/// A map of one layer. `data` is what follows `<data`.
fn tiles(size @ [width, height]: [u32; 2], data: &str) -> String {
    tmx(
        size,
        &format!(
            r#"<layer name="floor" width="{width}" height="{height}"><data{data}</data></layer>"#
        ),
    )
}

fn json_map([width, height]: [u32; 2], layer: &str) -> String {
    let size = format!(r#""width": {width}, "height": {height}"#);
    format!(
        r#"{{{size}, "tilewidth": 8, "tileheight": 8, "layers": [{{"name": "floor", {size}, {layer}}}]}}"#
    )
}

fn rotate(options: &str, map: &str) -> Result<Output, Error> {
    Job::rotate(Options::from_json(options).unwrap()).unwrap().run(map)
}

#[track_caller]
fn turned(options: &str, map: &str) -> String {
    let output = rotate(options, map).unwrap_or_else(|error| panic!("{error} in {map}"));
    assert_eq!(output.warnings, [], "{map}");
    output.text
}

#[test]
fn tiles_keep_the_way_that_they_are_typed() {
    let in_tmx = [
        (" encoding='csv'>\r\n1,2,3,\r\n4,0,6\r\n", " encoding='csv'>\r\n4,1,\r\n0,2,\r\n6,3\r\n"),
        (" encoding='csv'><![CDATA[1,2,3,4,0,6]]>", " encoding='csv'><![CDATA[4,1,0,2,6,3]]>"),
        (
            " encoding='csv'>1,2,<!-- 7, -->3,&#13;4,0,6,",
            " encoding='csv'>4,1,<!-- 7, -->0,&#13;2,6,3,",
        ),
        (
            "> <tile gid='1' /><tile gid='2' /><tile gid='3' />\n<tile gid='4' /><tile /><tile gid='6' /> ",
            "> <tile gid='4' /><tile gid='1' /><tile />\n<tile gid='2' /><tile gid='6' /><tile gid='3' /> ",
        ),
        (
            " encoding='base64'>\n AQAAAAIAAAADAAAA\n BAAAAAAAAAAGAAAA\n<!-- a -->",
            " encoding='base64'>\n BAAAAAEAAAAAAAAAAgAAAAYAAAADAAAA\n<!-- a -->",
        ),
    ];
    for (old, new) in in_tmx {
        assert_eq!(turned(MOVED, &tiles([3, 2], old)), tiles([2, 3], new));
    }
    let in_json = [
        ("[1, 2, 3,\n  4, 0, 6]", "[4, 1,\n  0, 2,\n  6, 3]"),
        ("[ 1,2, /* 9 */ 3,4.0, // 9\n0,6, ]", "[ 4,1, /* 9 */ 0,2, // 9\n6,3, ]"),
    ];
    let layer = |data| format!(r#""type": "tilelayer", "data": {data}"#);
    for (old, new) in in_json {
        assert_eq!(turned(MOVED, &json_map([3, 2], &layer(old))), json_map([2, 3], &layer(new)));
    }
    let [row, column] =
        [tiles([2, 1], " encoding='csv'>\n1,2\n"), tiles([1, 2], " encoding='csv'>\n1,\n2\n")];
    assert_eq!(turned(MOVED, &row), column);
    assert_eq!(turned(r#"{"left": true, "upright": true}"#, &column), row);
}

#[test]
fn a_byte_order_mark_and_utf_16_stay() {
    let encoded = |size, data| -> Vec<u8> {
        let text = format!("\u{feff}<!-- é -->{}", tiles(size, data));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let (job, mut result) = (Job::rotate(Options::from_json(MOVED).unwrap()).unwrap(), Vec::new());
    job.run_into(std::io::Cursor::new(encoded([2, 1], " encoding='csv'>1,2")), &mut result)
        .unwrap();
    assert_eq!(result, encoded([1, 2], " encoding='csv'>1,2"));
}

#[test]
fn what_a_json_object_gains_is_typed_like_its_neighbours() {
    let layer = |object| format!("'type': 'objectgroup', 'objects': [{object}]");
    let old = json_map([2, 2], &layer("{'height':2.5 // mine\n}, {}"));
    let new = turned(RIGHT, &old);
    assert!(
        new.contains("'x':13.5") && new.contains("'width':2.5") && new.contains("// mine\n"),
        "{new}"
    );
    assert!(new.contains(r#"{"x": 16}"#), "{new}");
    assert_eq!(turned(r#"{"cw": 0}"#, &new), new);
}

/// A gid of each flag, and one with the bit that only hexagons use.
#[test]
fn every_encoding_comes_back_after_four_turns_on_any_threads() {
    let gids = (0..8).map(|flags| flags << 29 | 3).chain([0, 1 << 28 | 2, 1 << 31, 0xffff]);
    let bytes: Vec<u8> = gids.flat_map(u32::to_le_bytes).collect();
    let squeezed = |mut encoder: Box<dyn std::io::Read>| {
        let mut packed = Vec::new();
        encoder.read_to_end(&mut packed).unwrap();
        packed
    };
    let (level, source) = (flate2::Compression::best(), || std::io::Cursor::new(bytes.clone()));
    let stored_frame = [&b"\x28\xb5\x2f\xfd\x20\x30\x81\x01\x00"[..], &bytes].concat();
    let forms = [
        ("", bytes.clone()),
        ("zlib", squeezed(Box::new(flate2::read::ZlibEncoder::new(source(), level)))),
        ("gzip", squeezed(Box::new(flate2::read::GzEncoder::new(source(), level)))),
        ("zstd", stored_frame),
    ];
    for (name, packed) in forms {
        let data = STANDARD.encode(packed).replace('/', "\\/");
        let layer = format!(
            r#""type": "tilelayer", "encoding": "base64", "compression": "{name}", "data": "{data}""#
        );
        let map = json_map([4, 3], &layer);
        let round =
            (0..4).fold(map.clone(), |map, _| turned(r#"{"right": true, "jobs": 2}"#, &map));
        assert_ne!(turned(RIGHT, &map), map);
        assert_eq!(turned(RIGHT, &round), turned(RIGHT, &map), "{name}");
        assert!(round == map || !name.is_empty());
    }
}

#[test]
fn tall_tiles_get_an_offset_and_only_the_order_that_they_need() {
    // Each stands over the cell above it, and then lies over the cell on its right.
    let apart = turned(RIGHT, &tiles([2, 2], " encoding='csv'>0,0,9,9"));
    assert!(!apart.contains("renderorder") && !apart.contains("offset"), "{apart}");
    let stacked = turned(RIGHT, &tiles([2, 2], " encoding='csv'>9,0,9,0"));
    assert!(stacked.contains(r#"tileheight="8" renderorder="left-down">"#), "{stacked}");
    let hanging = turned(r#"{"cw": 180}"#, &tiles([2, 2], " encoding='csv'>9,0,9,0"));
    assert!(
        hanging.contains(r#"renderorder="right-up""#) && hanging.contains(r#"offsety="8""#),
        "{hanging}"
    );
}

#[test]
fn overlaps_that_change_places_get_a_warning() {
    let large = tiles([2, 2], " encoding='csv'>9,9,9,9")
        .replace(r#""8" tileheight="16""#, r#""16" tileheight="16""#);
    let objects = |order, y| {
        let both = format!(r#"<object gid="1" x="4" y="8"/><object gid="1" x="0" y="{y}"/>"#);
        tmx([4, 4], &format!(r#"<objectgroup draworder="{order}">{both}</objectgroup>"#))
    };
    for map in [&large, &objects("topdown", 10)] {
        assert_eq!(codes(&rotate(RIGHT, map).unwrap().warnings), ["drawn-differently"]);
        assert!(rotate(r#"{"right": true, "strict": true}"#, map).is_err());
        turned(r#"{"flip": true}"#, map);
    }
    turned(RIGHT, &objects("index", 10));
    turned(RIGHT, &objects("topdown", 16));
}

#[test]
fn facings_turn_in_classes_and_flags_but_not_in_a_skipped_group() {
    let map = |[exit, side, number]: [&str; 3]| {
        let own = format!(
            r#"<properties><property name="exit" value="{exit}"/><property name="n" type="int" value="{number}"/>
            <property name="door" type="class"><properties><property name="side" value="{side}"/></properties></property></properties>"#
        );
        let kept = r#"<group name="hud"><objectgroup><properties><property name="exit" value="N"/></properties><object x="1"/></objectgroup></group>"#;
        tmx([2, 2], &format!("{own}{kept}"))
    };
    let options = r#"{"right": true, "facing": ["exit", "door.side", "n=0,1,2,3", "gone"], "skip": ["hud", "sky"]}"#;
    let output = rotate(options, &map(["N, W", "up", "3"])).unwrap();
    assert_eq!(output.text, map(["E, N", "right", "0"]));
    assert_eq!(
        output.notes,
        [r#"the map has no layer "sky" to skip"#, r#"the map has no property "gone" to turn"#]
    );
    assert_eq!(
        codes(&rotate(options, &map(["in", "up", "3"])).unwrap().warnings),
        ["unknown-direction"]
    );
}

#[test]
fn what_cannot_come_out_right_is_refused_with_a_fix_that_works() {
    let mixed = tiles([2, 1], " encoding='csv'>1,9")
        .replace(r#"8" tileheight="16"#, r#"9" tileheight="16"#);
    let cases = [
        (
            tmx([2, 1], r#"<imagelayer name="sky"><image source="a.png"/></imagelayer>"#),
            "--skip sky",
        ),
        (
            tmx([2, 1], r#"<objectgroup name="a"><object template="b.tx"/></objectgroup>"#),
            "--skip a",
        ),
        (mixed.replacen(r#"tileheight="8"#, r#"tileheight="4"#, 1), "--skip floor"),
        (mixed, "--upright"),
    ];
    for (map, fix) in cases {
        let error = rotate(RIGHT, &map).expect_err(&map);
        assert_eq!((error.fixes()[0].to_string(), error.location().is_some()), (fix.into(), true));
        let options = Options::from_json(RIGHT).unwrap().with_fix(&error.fixes()[0]).unwrap();
        Job::rotate(options).unwrap().run(map).unwrap();
    }

    let plain = tmx([2, 1], "");
    let cases = [
        (RIGHT, plain.replace("<map", r#"<map orientation="hexagonal""#), "hexagonal"),
        (r#"{"cw": 45}"#, plain.clone(), "slant"),
        (MOVED, plain.replacen("tilewidth=\"8", "tilewidth=\"6", 1), "square cells"),
        (MOVED, "[[1, 1]]".into(), "is for a Tiled map"),
        (r#"{"right": true, "origin": [1, 1]}"#, plain, "no option \"origin\""),
        (RIGHT, "<template><object/></template>".into(), "Tiled template"),
        (RIGHT, "<tileset/>".into(), "Tiled tileset"),
        (RIGHT, "<html/>".into(), "no Tiled map"),
    ];
    for (options, map, words) in cases {
        let error = rotate(options, &map).expect_err(&map);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn bad_input_gets_an_error_at_its_place() {
    let csv = |data| tiles([2, 1], &format!(" encoding='csv'>{data}"));
    let packed = |size, data| tiles(size, &format!(" encoding='base64' compression={data}"));
    let object = |text| tmx([2, 1], &format!("<objectgroup><object {text}</objectgroup>"));
    // 4,096 blocks, each of 128 KiB of zeros.
    let zeros = STANDARD
        .encode([&b"\x28\xb5\x2f\xfd\x00\x38"[..], &b"\x02\x00\x10\x00".repeat(4096)].concat());
    let cases = [
        (csv("1"), "layer \"floor\": 2 × 1 is 2 tiles, but the data has 1", "1<"),
        (csv("1,2,3"), "the data has more", "1,2,3"),
        (csv("1,,2"), "one comma", "2<"),
        (csv("1,4294967296"), "from 0 to 4294967295", "4294967296"),
        (csv("1,-é"), "from 0 to 4294967295", "-é"),
        (packed([2, 1], format!("'zstd'>{zeros}")), "the data has more", "KLUv"),
        (packed([2, 1], "'zlib'>eJxjZGBg".into()), "cannot be unpacked", "eJxj"),
        (packed([2, 1], "''>AQAAAAIA".into()), "inside a tile", "AQAA"),
        (packed([2, 1], "'lzma'>".into()), "zlib, gzip or zstd", "lzma"),
        (packed([5000, 5000], "'zlib'>".into()), "limit of 16777216 cells", "<layer"),
        (tiles([1, 1], "><tile gid='1' mine='2'/>"), "only a gid", "<tile gid"),
        (object("x='NaN'/>"), "a number", "NaN"),
        (object("><polygon points='0,0 1'/></object>"), "points such as", "0,0 1"),
        (object("x=1/>"), "the XML is broken", "1/>"),
        (tmx([2, 1], &("<group>".repeat(200) + &"</group>".repeat(200))), "nested", "<group>"),
        (format!("<!DOCTYPE map [<!ENTITY a '1'>]>{}", csv("1,&a;")), "entities", "<!ENTITY"),
        ("<map width='2'/>".into(), "states no height", "<map"),
        (json_map([2, 1], r#""type": "tilelayer", "data": [1, [2]]"#), "expected a tile", "[2"),
        (json_map([2, 1], r#""type": "roof""#), "whose type is", "\"roof"),
        (
            json_map([2, 1], r#""type": "objectgroup", "objects": [{"polygon": [[0,0]]}]"#),
            "an object",
            "[0,0]",
        ),
    ];
    for (map, words, place) in cases {
        let error = rotate(RIGHT, &map).expect_err(&map);
        assert!(error.message().contains(words), "{error}");
        assert!(map[error.location().expect(words).span().start..].starts_with(place), "{error}");
    }
}

#[test]
fn the_polygons_of_a_json_map_still_convert() {
    let map = json_map(
        [2, 1],
        r#""type": "objectgroup", "objects": [{"id": 1, "width": 4, "height": 2}]"#,
    );
    let corners = |flags| parsed(&run(flags, &map).out)["pieces"][0]["corners"].clone();
    for flags in ["rotate --right --to json", "rotate --right --as corners"] {
        assert_eq!(corners(flags), json!([[0, 0], [0, 4], [-2, 4], [-2, 0]]));
    }
    assert!(run("check", &map).out.ends_with("1 valid piece, 0 errors, 0 warnings\n"));
    assert!(run("orientations --to same", &map).err.contains("--save-as"));
}

#[cfg(unix)]
mod on_disk {
    use std::fs;

    use super::*;

    fn laid(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("maps")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    const TILESET: &str = r#"{"type": "tileset", "tilewidth": 8, "tileheight": 16, "tilecount": 1,
        "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 2, "height": 3}]}}]}"#;

    #[test]
    fn paths_lead_to_the_same_files_from_another_folder() {
        let in_tmx = |[near, far]: [&str; 2]| {
            tmx(
                [1, 1],
                &format!(
                    r#"<editorsettings><export target="{far}m.lua"/></editorsettings><tileset firstgid="20" source="{near}t.json"/>
                <tileset firstgid="30"><tile id="0"><image source="{far}a&amp;b.png" width="8" height="8"/></tile></tileset>
                <properties><property type="file" value="{near}a.ogg"/><property value="a.ogg"/><property type="file" value=""/>
                <property type="file" value="/a.ogg"/><property type="file" value="C:/a.ogg"/><property type="file" value="https://a.example/b"/></properties>
                <group name="kept"><imagelayer><image source="{near}sky.png"/></imagelayer><objectgroup><object template="{far}a.tx"/></objectgroup></group>"#
                ),
            )
        };
        let in_json = |[near, far]: [&str; 2]| {
            let far = far.replace('/', "\\/");
            json_map(
                [1, 1],
                &format!(
                    r#""type": "group", "properties": {{"a": "{near}a.ogg", "b": "b"}}, "propertytypes": {{"a": "file", "b": "string"}},
                "layers": [{{"type": "imagelayer", "name": "kept", "image": "{far}sky.png"}}]"#
                ),
            )
        };
        let (old, new) = (["", "../"], ["../../maps/", "../../"]);
        let folder = laid(&[
            ("maps/a.tmx", &in_tmx(old)),
            ("maps/b.tmj", &in_json(old)),
            ("maps/t.json", TILESET),
        ]);
        let script = "turn='polyturn rotate --right --strict --skip kept'
            $turn maps --save-as 'out/deep/{stem}.{ext}' && $turn maps/a.tmx -o maps/../maps/c.tmx && $turn maps/a.tmx -o /dev/stdout";
        let ran = shell(folder.path(), script);
        assert_eq!((ran.status, ran.out), (0, in_tmx(old)), "{}", ran.err);
        assert_eq!(read(folder.path().join("out/deep/a.tmx")), in_tmx(new));
        assert_eq!(read(folder.path().join("out/deep/b.tmj")), in_json(new));
        assert_eq!(read(folder.path().join("maps/c.tmx")), in_tmx(old));
        let ran = shell(folder.path(), "polyturn rotate maps/a.tmx --right --skip kept -o a.json");
        assert!(ran.status == 1 && ran.err.contains("keeps its syntax"), "{}", ran.err);
    }

    #[test]
    fn only_a_regular_tileset_within_the_limit_is_read() {
        let folder = laid(&[("secret", "hunter2")]);
        fs::File::create(folder.path().join("huge")).unwrap().set_len(65 << 20).unwrap();
        assert_eq!(shell(folder.path(), "mkfifo pipe").status, 0);
        let cases = [
            ("pipe", "no regular file"),
            ("maps", "no regular file"),
            ("huge", "64 MiB"),
            ("secret", "no valid tileset"),
        ];
        for (name, cause) in cases {
            let map = tmx([1, 1], &format!(r#"<tileset firstgid="20" source="{name}"/>"#));
            fs::write(folder.path().join("m.tmx"), &map).unwrap();
            let Ran { status, err, .. } = shell(folder.path(), "polyturn rotate m.tmx --right");
            assert!(
                status == 0 && err.contains("drawn-differently") && err.contains(cause),
                "{err}"
            );
            assert!(!err.contains("hunter2"));
            assert!(rotate(RIGHT, &map).unwrap().warnings[0].message().contains("has no folder"));
        }
    }

    #[test]
    fn a_folder_of_maps_turns_and_its_tilesets_and_templates_stay() {
        let template = r#"{"type": "template", "object": {"polygon": [{"x":0,"y":0},{"x":4,"y":0},{"x":0,"y":2}]}}"#;
        let bar = tiles([2, 1], " encoding='base64'>AQAAAAEAAAA=");
        let square = json_map(
            [2, 1],
            r#""type": "objectgroup", "objects": [{"x": 1, "y": 2, "width": 2, "height": 2}]"#,
        );
        let files = [
            ("maps/t.json", TILESET),
            ("maps/chest.json", template),
            ("maps/bar.tmx", &bar),
            ("maps/square.json", &square),
        ];
        let folder = laid(&files);
        let script = "polyturn orientations maps --distinct --upright --save-as 'out/{stem}_{turn}.{ext}' && echo out/*";
        let ran = shell(folder.path(), script);
        let names = "out/bar_0.tmx out/bar_90.tmx out/square_0.json out/square_180.json out/square_270.json out/square_90.json\n";
        assert_eq!(ran.out, names, "{}", ran.err);

        let ran = shell(folder.path(), "polyturn rotate maps --right -i && polyturn check maps");
        assert!(
            ran.status == 0 && ran.err.contains("checked 2 files; left alone 2 files"),
            "{}",
            ran.err
        );
        for (index, (name, text)) in files.into_iter().enumerate() {
            assert_eq!(read(folder.path().join(name)) == text, index < 2, "{name}");
        }
        fs::write(folder.path().join("maps/bar.tmx"), bar.replace("AEAAAA=", "A==")).unwrap();
        let ran = shell(folder.path(), "polyturn check maps");
        assert!(ran.status == 1 && ran.err.contains("the data has 1"), "{}", ran.err);
    }
}

const LAYERS: [&str; 2] = [
    r#"<layer name="a" width="2" height="1" offsetx="1.5"><data encoding="csv">5,<!--é-->5</data></layer>
<layer width="2" height="1" x="1"><data encoding="base64" compression="zlib">eAEBCAD3/wEAAAACAAAAABgABA==</data></layer>
<group parallaxx="2"><layer><data><chunk x="-1" y="0" width="1" height="2"><tile gid="1"/><tile/></chunk></data></layer>
<objectgroup><object gid="5" x="1" rotation="30"><properties><property name="exit" value="n"/></properties></object>
<object width="3"><polygon points="0,0 1,0 0,1"/></object><object y="2"><text>é</text></object></objectgroup></group>"#,
    r#"{"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, /*é*/ 2]},
{"type": "tilelayer", "encoding": "base64", "startx": 0, "chunks": [{"x": 0, "y": 1, "width": 1, "height": 1, "data": "AQAAAA=="}]},
{"type": "objectgroup", "offsety": 2, "objects": [{"gid": 1, "properties": [{"name": "exit", "value": "n"}]},
{"polyline": [{"x": 0, "y": 1}, {}], "rotation": 45}, {"point": true // é
}]}"#,
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_map_is_refused_or_gives_a_map(
        sample in 0..2_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, "[-0-9,.e<>\"/ é]{0,2}"), 0..3),
    ) {
        let mut text: Vec<char> = LAYERS[sample].chars().collect();
        for (at, length, new) in edits {
            let at = at.index(text.len() - 2);
            text.splice(at..at + length, new.chars());
        }
        fuzz_maps::maps(String::from_iter(text).as_bytes());
    }
}

#[test]
fn an_image_with_no_size_warns_only_if_the_map_uses_it() {
    let set = r#"<tileset firstgid="20"><tile id="1"><image source="gone.png"/></tile></tileset>"#;
    for (gid, expected) in [(20, &[][..]), (21, &["drawn-differently"]), (22, &[])] {
        for layer in [
            format!(r#"<layer width="1" height="1"><data encoding="csv">{gid}</data></layer>"#),
            format!(r#"<objectgroup><object gid="{gid}"/></objectgroup>"#),
        ] {
            let output = rotate(RIGHT, &tmx([1, 1], &format!("{set}{layer}"))).unwrap();
            assert_eq!(codes(&output.warnings), expected, "{layer}");
        }
    }
}
