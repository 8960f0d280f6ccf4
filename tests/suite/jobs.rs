//! `Options` and `Job`: the command's work as data.

use polyturn::{Job, Matrix, Options, Piece, Point};

use crate::support::*;

fn options(json: &str) -> Options {
    Options::from_json(json).unwrap()
}

#[test]
fn a_job_gives_what_the_command_prints() {
    let job = Job::rotate(options(r#"{"cw": 90, "strict": true}"#)).unwrap();
    assert_eq!(
        job.run(read("tests/v1/pieces.json")).unwrap().text,
        read("tests/v1/pieces.turned.json")
    );
}

#[test]
fn a_name_may_be_spelt_as_in_any_of_the_languages() {
    for name in ["cell-size", "cell_size", "cellSize"] {
        let set = Options::new().with(name, 16).unwrap().open(b"[[1, 0, 1]]").unwrap();
        assert_eq!(set.set().pieces()[0].area(), 512.0);
    }
}

#[test]
fn a_wrong_option_is_named_as_it_was_given() {
    let cases = [
        (r#"{"cellSise": 1}"#, "there is no option \"cellSise\""),
        (r#"{"cw": "90"}"#, "option \"cw\": expected a number of degrees, found \"90\""),
        (r#"{"cw": 1, "left": true}"#, "option \"left\": give only one of cw, ccw, right and left"),
        (r#"{"flip": true, "every": 30}"#, "rotate takes no option \"every\""),
        (r#"{"flip": true, "to": "tiled"}"#, "option \"to\": there is no output format \"tiled\""),
        (r#"{"cw": null, "flip": false}"#, "no turn is given"),
        ("[]", "the options must be an object"),
    ];
    for (json, message) in cases {
        assert_eq!(Options::from_json(json).and_then(Job::rotate).unwrap_err().message(), message);
    }
}

#[test]
fn check_reports_faults_and_strict_refuses_warnings() {
    let checked =
        Job::check(Options::new()).unwrap().run(r#"[{"rows": ["x"]}, {"rows": []}]"#).unwrap();
    assert_eq!(checked.errors.len(), 1);
    let bar = r#"{"rows": ["xxxxx"]}"#;
    let turn = |json| Job::rotate(options(json)).unwrap().run(bar);
    assert_eq!(codes(&turn(r#"{"cw": 45, "cover": "center"}"#).unwrap().warnings), ["split"]);
    assert!(
        turn(r#"{"cw": 45, "cover": "center", "strict": true}"#)
            .unwrap_err()
            .help()
            .unwrap()
            .contains("split")
    );
}

#[test]
fn utf_16_comes_back_as_text() {
    let bytes: Vec<u8> =
        "\u{feff}[[1, 1, 1]] // é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let job = Job::rotate(options(r#"{"right": true, "to": "same"}"#)).unwrap();
    assert_eq!(job.run(bytes).unwrap().text, "\u{feff}[[1], [1], [1]] // é");
}

#[test]
fn options_turn_pieces_points_and_arrays() {
    let about = options(r#"{"right": true, "origin": [1, 1]}"#);
    assert_eq!(about.rotation().unwrap().apply([3, 1]).unwrap(), Point::new(1.0, 3.0));
    let dot = Piece::from_json(r#"{"cells": [[3, 1]]}"#).unwrap();
    assert_eq!(cells(about.turn(&dot).unwrap().piece()), [[0, 3].into()]);
    let turned =
        options(r#"{"flip": true, "left": true}"#).turn_matrix(Matrix::from([[1, 2], [3, 4]]));
    assert_eq!(turned.unwrap(), Matrix::from([[1, 3], [2, 4]]));
    assert!(about.turn_matrix(Matrix::from([[1]])).is_err());
}
