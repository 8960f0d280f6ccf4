//! One named case for each reading rule: what it decides, and how surely.

use super::file::file;
use super::item::items;
use super::review::review;
use super::survey::{Context, Survey};
use crate::grid::Form;
use crate::json::Tokens;
use crate::read::build;
use crate::read::options::{Format, Lists, Reader};
use crate::read::plan::{Doubt, Guess, Item, PiecePlan, Reading, Remark};
use crate::read::slots::{Scanned, Scope};

fn doubt(guess: &Guess) -> String {
    format!("{:?}", guess.doubt).split([' ', '(']).next().unwrap().to_owned()
}

fn sureness<T>(reading: &Reading<T>) -> String {
    match reading {
        Reading::Stated(_) => "stated".to_owned(),
        Reading::Inferred(_) => "inferred".to_owned(),
        Reading::Guessed(_, guess) => format!("guessed {}", doubt(guess)),
    }
}

fn remark(remark: &Remark) -> Option<String> {
    match remark {
        Remark::Guess(Guess { key: Some(key), doubt: Doubt::Slip(meant), .. }) => {
            Some(format!("{key} for {meant}"))
        }
        Remark::Guess(guess) => {
            Some(format!("{}? {}", guess.key.as_deref().unwrap_or(""), doubt(guess)))
        }
        Remark::NothingSkipped(key) => Some(format!("no {key}")),
        Remark::Fact(_) => None,
    }
}

fn describe(plan: &PiecePlan) -> String {
    let shapes = plan.drawn().shapes.iter();
    let mut words: Vec<String> = shapes
        .map(|shape| format!("{} {}", shape.form().key(), sureness(&shape.notation)))
        .collect();
    words.extend(plan.origins.iter().map(|origin| {
        format!(
            "origin {} {}",
            if origin.chosen().is_cell { "cell" } else { "point" },
            sureness(origin)
        )
    }));
    words.extend(
        plan.table
            .iter()
            .map(|table| format!("{} states {}", table.chosen().states.len(), sureness(table))),
    );
    words.extend(plan.remarks.iter().filter_map(remark));
    format!("{}: {}", plan.name, words.join(", "))
}

/// The plan of each piece, and then the doubts about the file's members. `$T` and `$S` stand for
/// those shapes as matrices, and `$U` for the right turn of `$T`.
fn plans(json: &str, reader: &Reader) -> String {
    let shapes =
        [("$T", "[[0,1,0],[1,1,1]]"), ("$S", "[[0,1,1],[1,1,0]]"), ("$U", "[[1,0],[1,1],[1,0]]")];
    let json = shapes.iter().fold(json.to_owned(), |json, (name, shape)| json.replace(name, shape));
    let (tokens, root) = Tokens::document(json).unwrap();
    let scanned = Scanned { tokens, root };
    let (plan, _) = file(&scanned, reader).unwrap();
    let scope = Scope::Document(&scanned, &plan.sections);
    let (cx, mut lines) = (Context { reader, scope, survey: &Survey::default() }, Vec::new());
    scope.any_slot(|slot| {
        items(cx, &slot, &mut |item| {
            if let Item::Piece(mut plan) = item.unwrap() {
                let built = build::piece(&plan, reader).unwrap();
                review(cx, &mut plan, &built.piece);
                lines.push(describe(&plan));
            }
        });
        false
    });
    lines.extend(plan.remarks.iter().filter_map(remark));
    lines.join("; ")
}

macro_rules! rules {
    ($($name:ident $([$($option:ident($value:expr)),*])?: $json:literal => $plans:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(plans($json, &Reader::new()$($(.$option($value))*)?), $plans);
        }
    )*};
}

rules! {
    native_document: r#"{"pieces": [{"matrix": $T, "origin": [0,0]}], "shapes": [$S]}"#
        => "1: matrix stated, origin point stated",
    pieces_key[with_pieces_key("a.1")]: r#"{"shapes": [$S], "a": [0, {"T": $T}]}"# => "T: matrix inferred",
    geojson_by_type: r#"{"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,2]]]}"# => "1: corners stated",
    from_json_wins_over_a_type[with_format(Format::Json)]: r#"{"type": "map", "layers": [], "shapes": {"T": $T}}"#
        => "T: matrix inferred",
    from_tiled_needs_no_type[with_format(Format::Tiled)]: r#"{"layers": [{"objects": [{"id": 4, "width": 2, "height": 1}]}]}"#
        => "4: corners inferred",
    tiled_template: r#"{"type": "map", "layers": [{"objects": [{"template": "a.tj", "polygon": [[0,0],[4,0],[0,2]]}]}]}"#
        => "1: corners guessed Template",
    tiled_isometric: r#"{"type": "map", "orientation": "isometric", "layers": [{"objects": [
        {"width": 2, "height": 1}, {"width": 2, "height": 1, "rotation": 30}]}]}"#
        => "1: corners inferred; 2: corners guessed Isometric",
    one_matrix_is_drawn: "[[255,0,0],[0,255,0]]" => "1: matrix inferred",
    one_list_of_words: r#"["cave", "small"]"# => "1: rows guessed NotDrawn",
    usual_wrapper_wins: r#"{"shapes": {"T": $T}, "bonus": {"S": $S}}"# => "T: matrix inferred; bonus? CopiedShape",
    wrapper_by_content: r#"{"order": ["T", "S"], "defs": {"T": $T, "S": $S}}"# => "T: matrix inferred; S: matrix inferred",
    offset_tables_are_no_wrapper: r#"{"T": {"grid": $T}, "kicks": {"a": [[0,0],[1,0]], "b": [[0,0],[0,1]]}}"#
        => "T: matrix inferred; kicks? CopiedShape",
    several_wrappers_are_groups: r#"{"a": {"T": {"shape": $T}}, "b": {"S": {"shape": $S}}}"#
        => "a/T: matrix inferred; b/S: matrix inferred",
    piece_named_like_a_key: r#"{"T": $T, "grid": $S, "S": $S}"#
        => "T: matrix inferred; grid: matrix inferred; S: matrix inferred",
    name_or_key: r#"{"name": "T", "layout": $U}"# => "layout: matrix inferred; layout? NameOrKey",
    other_form: r#"{"T": $T, "S": $S, "gravity": [0, 1]}"#
        => "T: matrix inferred; S: matrix inferred; gravity: matrix inferred; gravity? OtherForm",
    map_or_states: r#"{"name": "T", "states": {"flat": $T, "tall": $U}}"#
        => "flat: matrix inferred; tall: matrix inferred; states? MapOrStates",
    list_or_states: r#"{"T": {"hue": 1, "shapes": [$T, $U]}, "S": {"hue": 2, "shapes": [$S]}}"#
        => "T/1: matrix inferred; T/2: matrix inferred; S/1: matrix inferred; shapes? ListOrStates",
    one_piece_or_a_map: r#"{"blocks": [[0,0]], "T": $T, "S": $S}"# => "1: cells inferred, T? CopiedShape",
    deeper_beside_the_pieces: r#"{"props": [{"cells": [[2,1]]}], "doors": [{"to": {"props": [{"cells": [[4,1]]}]}}]}"#
        => "1: cells stated; doors? DeeperShapes",
    deeper_inside_a_piece: r#"[{"cells": [[2,1]], "children": [{"cells": [[4,1]]}]}]"#
        => "1: cells stated, children? DeeperShapes",
    deeper_in_a_native_document: r#"{"pieces": [{"cells": [[2,1]], "children": [{"cells": [[4,1]]}]}]}"#
        => "1: cells stated",
    skip[with_skip("colors")]: r#"{"T": $T, "colors": [[255,0,0],[0,255,0]]}"# => "T: matrix inferred",

    lists_of_turns_are_states: r#"{"T": [$T, $U]}"# => "T: matrix inferred, 2 states inferred",
    lists_of_others_are_groups: r#"{"a": [$T, $S]}"# => "a/1: matrix inferred; a/2: matrix inferred",
    mixed_lists: r#"{"T": [$T, $U, $U], "S": [$S, $T]}"#
        => "T: matrix inferred, 3 states inferred; S: matrix inferred, 2 states inferred, ? MixedLists",
    thin_rows_by_flag[with_lists(Lists::Pieces)]: r###"{"a": [["#"], ["##"]]}"### => "a/1: rows inferred; a/2: rows inferred",
    thin_rows_under_a_states_key: r##"[{"rotations": [["#"], ["#"]]}]"## => "1: rows inferred, 2 states stated",
    states_named_by_keys: r#"[{"states": {"R": $U, "0": $T}}]"# => "1: matrix inferred, 2 states stated",
    states_that_are_no_turns: r#"{"grid": [["..","R1"],["G1","B1"]]}"# => "1: rows inferred, 2 states guessed NoTurns",

    native_key_wins: r#"{"cells": [[0,0]], "points": [[0,0],[4,0],[0,2]]}"# => "1: cells stated",
    shape_beats_flat_points: r#"{"shape": $T, "points": [0,10,20,40,80,99]}"# => "1: matrix inferred",
    shape_key[with_shape_key("a.b")]: r#"[{"a": {"b": $T}, "grid": 3}]"# => "1: matrix inferred",
    cells_by_row_and_col: r#"{"blocks": [{"row": 0, "col": 1}]}"# => "1: cells inferred",
    cells_with_several_keys: r#"{"cells": [{"x": 0, "y": 1, "a": [], "b": 2}]}"# => "1: cells stated",
    positioned_pieces_are_no_cells: r#"{"blocks": [{"x": 0, "y": 1, "id": 7, "grid": $T}]}"# => "7: matrix inferred",
    pictures_under_a_cell_key: r#"{"blocks": [[0,1,0,0],[1,1,1,0]]}"# => "1: matrix inferred",
    matrix_or_cells: r#"{"blocks": [[0,1,0],[1,1,1],[0,0,0]]}"# => "1: matrix guessed MatrixOrCells",
    pairs_beside_a_wide_matrix: r#"{"T": $T, "O": [[1,1],[1,1]]}"# => "T: matrix inferred; O: matrix inferred",
    pairs_that_are_only_cells: r#"{"a": [[0,0]], "b": [[0,0],[1,0],[1,1]]}"# => "a: cells inferred; b: cells inferred",
    pairs_that_are_only_corners: r#"{"a": [[0,0],[2.5,0],[0,2]]}"# => "a: corners inferred",
    pairs_by_flag[with_read_as(Form::Cells)]: r#"{"a": [[0,0],[1,0],[1,1]]}"# => "a: cells stated",
    pairs_by_row_col[with_row_col(true)]: r#"{"a": [[0,0],[1,0],[1,1]]}"# => "a: cells inferred",
    flat_with_a_width: r#"{"w": 3, "shape": [0,1,0,1,1,1]}"# => "1: matrix inferred",
    flat_without_a_width: r#"{"shape": [0,1,0,1,1,1]}"# => "1: matrix guessed SeveralRows",

    own_numbers_are_drawn: r#"[[[0,12,0],[12,12,12]], [[0,13,13],[13,13,0]]]"# => "1: matrix inferred; 2: matrix inferred",
    colours_are_not_drawn: r#"[$T, [[255,0,0],[0,255,0]], [[90,30,20],[0,0,0]]]"#
        => "1: matrix inferred; 2: matrix guessed NotDrawn; 3: matrix guessed NotDrawn",
    one_number_among_plain_matrices: r#"[$T, $S, [[128,0,0],[0,128,0]]]"#
        => "1: matrix inferred; 2: matrix inferred; 3: matrix guessed NotDrawn",
    offsets_are_not_drawn: r#"{"T": $T, "a": [[0,0],[-1,0]], "b": [[0,0],[1,0],[2,0]]}"#
        => "T: matrix inferred; a: matrix guessed NotDrawn; b: matrix guessed NotDrawn",
    letters_are_drawn: r####"{"a": ["IIII"], "b": ["#D#", "#.#"], "c": [".AB", "CD."], "d": ["WWDW", "W..W"]}"####
        => "a: rows inferred; b: rows inferred; c: rows inferred; d: rows inferred",
    labels_are_not_drawn: r##"{"a": ["v1", "v2"], "b": ["1.0", "1.1"], "c": ["#f00", "#fff"], "d": ["0,0", "1,0"]}"##
        => "a: rows guessed NotDrawn; b: rows guessed NotDrawn; c: rows guessed NotDrawn; d: rows guessed NotDrawn",
    codes_are_not_drawn: r#"{"a": ["T_0", "T_1"], "b": ["800080", "008000"], "c": ["010000", "111000"]}"#
        => "a: rows guessed NotDrawn; b: rows guessed NotDrawn; c: rows inferred",
    points_among_plain_matrices: r#"[$T, $S, [[3,0],[4,0]]]"#
        => "1: matrix inferred; 2: matrix inferred; 3: matrix guessed NotDrawn",
    a_named_empty_symbol_is_drawn[with_empty("o")]: r#"{"T": ["oxo", "xxx"]}"# => "T: rows inferred",
    rows_by_flag[with_read_as(Form::Matrix)]: r#"{"a": ["WWW", "WfD"]}"# => "a: rows stated",
    skip_of_no_key[with_skip("t")]: r#"{"T": $T}"# => "T: matrix inferred; no t",
    deeper_beside_foreign_pieces: r#"{"pieces": [{"shape": $T}], "more": {"pack": [{"shape": $S}]}}"#
        => "1: matrix inferred; more? DeeperShapes",
    words_under_a_foreign_key: r#"[{"pattern": ["stripes", "dots"]}, {"pattern": ["AB", "CD"]}]"#
        => "1: rows guessed NotDrawn; 2: rows inferred",
    points_beside_a_picture: r#"[$T, [{"x": 0, "y": 0}]]"# => "1: matrix inferred; 2: cells guessed NotDrawn",

    pivot_beside_corners: r#"{"points": [[0,0],[4,0],[0,4]], "pivot": [1,1]}"# => "1: corners inferred, origin point inferred",
    pivot_beside_cells: r#"{"grid": $T, "center": [1,1]}"# => "1: matrix inferred, origin cell inferred",
    pivot_or_point: r#"{"grid": $T, "pivot": [1.5,1]}"# => "1: matrix inferred, origin cell guessed PivotOrPoint",
    second_origin: r#"{"matrix": $T, "origin": [0,0], "pivot": [1,1]}"# => "1: matrix stated, origin point stated, pivot? SecondOrigin",
    origin_that_is_no_point: r#"{"shape": $T, "origin": "Japan"}"# => "1: matrix inferred, origin? NoPoint",
    slip_with_a_fitting_value: r#"{"matrix": $T, "orgin": [0,0], "ports": 3, "holds": 12}"# => "1: matrix stated, orgin for origin",
}
