//! A room that is typed like an earlier one takes a fast path, which must change nothing. That path
//! takes no other spaces than JSON's own.

use polyturn::{Job, Options};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// Each `G` is a grid, `W` and `H` its size, `X` and `Y` a cell, `F` a facing and `V` a value.
const ROOMS: [(&str, &str); 4] = [
    (
        r#""name":V,"width":W,"height":H,"rows":G,"roof":G,"doors":[{"x":X,"y":Y,"facing":F},{"x":X,"y":Y,"facing":F}]"#,
        r#"{"rows":"grid","roof":"grid","width,height":"size","doors.*.x,y":"cell","doors.*.facing":"facing"}"#,
    ),
    (
        r#""id":V, "grid": G, "size": [W, H], "enemies": [{"type":V,"row":Y,"col":X,"asleep":true}], "exit": {"x":X,"y":Y,"side":F}"#,
        r#"{"grid":"grid","size":"size","enemies.*":"cell","exit":"cell","exit.side":"facing"}"#,
    ),
    (
        r#""y_axis":"up","shape":G,"layers":[G,G],"spawns":[[X,Y],[X,Y]],"tags":["old"]"#,
        r#"{"shape":"grid","layers.*":"grid","spawns.*":"cell"}"#,
    ),
    (
        r#""rows":G,"doors":[{"x":X,"y":Y,"w":1,"h":1}],"well":[X,Y]"#,
        r#"{"rows":"grid","doors.0":"cell"}"#,
    ),
];

/// A room with one odd value in about `rarity`, or none for zero.
fn room(template: &str, is_matrix: bool, rarity: u64, seed: u64) -> String {
    let mut state = seed;
    let mut below = move |bound: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let (width, height) = (5 + below(4), 5 + below(3));
    let fill = |character: char| {
        let is_odd = rarity > 0 && below(rarity as usize) == 0;
        let mut pick = |usual: &[&str], odd: &[&str]| {
            let all = if is_odd { odd } else { usual };
            all[below(all.len())].to_owned()
        };
        match character {
            'G' => {
                let odd = pick(&[""], &["<", "é", "1", "short", "gap"]);
                let cell = |index: usize| match (is_matrix, index) {
                    (false, 1) if odd.chars().count() == 1 => odd.clone(),
                    (false, _) => pick(&["#", ".", ","], &["#", ".", ","]),
                    (true, _) => {
                        pick(&["0", "1", "12", "-3"], &["0", "1", "1.50", "true", "\"a\"", "null"])
                    }
                };
                let cells: Vec<_> =
                    (0..width * height - usize::from(odd == "short")).map(cell).collect();
                let row = |row: &[String]| {
                    if is_matrix {
                        format!("[ {} ]", row.join(", "))
                    } else {
                        format!("\"{}\"", row.concat())
                    }
                };
                let rows = cells.chunks(width).map(row).collect::<Vec<_>>().join(",\n ");
                format!(
                    "[\n {}\n]",
                    rows.replacen(",\n", if odd == "gap" { "," } else { ",\n" }, 1)
                )
            }
            'W' | 'H' => pick(
                &[&(if character == 'W' { width } else { height }).to_string()],
                &["6", "7.0", "\"6\"", "96"],
            ),
            'X' | 'Y' => {
                pick(&["0", "1", "2", "4"], &["-1", "2.0", "1.5", "7", "40", "null", "-0"])
            }
            'F' => pick(
                &["\"north\"", "\"E\"", "\"left\""],
                &["\"top\"", "\"up\"", "\"ne\"", "\"none\"", "2", "\"U\""],
            ),
            'V' => {
                pick(&["\"a\"", "\"b c\""], &["3", "\"vertical\"", "\"west\"", "[1,1]", "\"1,1\""])
            }
            other => other.to_string(),
        }
    };
    template.chars().map(fill).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn rooms_that_are_typed_alike_turn_as_each_would_by_the_general_reader(
        kind in 0..ROOMS.len(), is_matrix: bool, has_rules: bool, is_map: bool, seed: u32, rarity in 0..4_usize, quarters in 0..4, flip: bool,
    ) {
        let (template, fields) = ROOMS[kind];
        let file = |space: &str| {
            let one = |index: u64| {
                let key = if is_map { format!("\"r{index}\":") } else { String::new() };
                let rarity = if index < 4 { 0 } else { [0, 12, 50, 150][rarity] };
                format!("{key}{{{}\n{space}}}\n", room(template, is_matrix, rarity, u64::from(seed) << 8 | index))
            };
            let all = (0..10).map(one).collect::<Vec<_>>().join(",");
            if is_map { format!("{{\"rooms\":{{{all}}}}}") } else { format!("{{\"rooms\":[{all}]}}") }
        };
        let mut options = json!({"cw": 90 * quarters, "flip": flip, "to": "same"});
        if has_rules {
            options["rules"] = json!({"each": "rooms.*", "fields": parsed(fields)});
        }
        let job = Job::rotate(Options::from_json(&options.to_string()).unwrap()).unwrap();
        let [fast, plain] = ["", "\u{a0}"].map(|space| match job.run(file(space)) {
            Ok(own) => format!("{:?} {:?} {}", own.warnings, own.notes, own.text).replace("relaxed JSON; ", "").replace("\"read relaxed JSON\"", "").replace('\u{a0}', ""),
            Err(error) => format!("{error} {:?}", error.help()),
        });
        prop_assert_eq!(fast, plain, "{}", file(""));
    }
}
