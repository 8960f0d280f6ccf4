//! What must hold when any bytes are turned as a whole Tiled map.

use polyturn::{Job, Options};

use crate::fuzz_checks::assert_clear;

const TMX: &str = r#"<map width="2" height="1" tilewidth="8" tileheight="4">
<tileset firstgid="1" tilewidth="8" tileheight="4"/><tileset firstgid="5" tilewidth="8" tileheight="12"/>"#;
const JSON: &str = r#"{"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}], "layers": ["#;

/// `data` is tried as a TMX file, and as the layers of a map in each syntax.
pub fn maps(data: &[u8]) {
    if data.starts_with(b"<") {
        whole_map(data);
    }
    whole_map(&[TMX.as_bytes(), data, b"</map>"].concat());
    whole_map(&[JSON.as_bytes(), data, b"]}"].concat());
}

fn rotate(options: &str, map: &[u8]) -> polyturn::Result<Vec<u8>> {
    let options = Options::from_json(options)?.with("to", "same")?.with("from", "tiled")?;
    let mut result = Vec::new();
    Job::rotate(options)?.run_into(std::io::Cursor::new(map.to_vec()), &mut result)?;
    Ok(result)
}

/// No turn changes no byte, and what a turn gives is a map again.
pub fn whole_map(map: &[u8]) {
    let Ok(still) = rotate(r#"{"cw": 0}"#, map).inspect_err(assert_clear) else { return };
    assert!(still == map);
    let turns = [
        r#"{"cw": 90, "facing": "exit"}"#,
        r#"{"cw": 270, "flip": true, "skip": "a"}"#,
        r#"{"flip": true, "upright": true, "jobs": 2}"#,
    ];
    for options in turns {
        let Ok(turned) = rotate(options, map).inspect_err(assert_clear) else { continue };
        if let Err(error) = rotate(r#"{"cw": 0}"#, &turned) {
            // A turn may carry a place that is near a limit past it.
            let text = String::from_utf8_lossy(&turned);
            assert!(error.message().contains("1000000000"), "{options}: {error} in {text}");
        }
    }
}
