//! Notations that look like others. About (0, 0), a right turn takes the point (x, y) to (-y, x),
//! and the cell (x, y) to (-y - 1, x).

use crate::support::*;

#[track_caller]
fn gives(flags: &str, before: &str, after: &str) {
    assert_eq!(given_back(flags, before), parsed(after), "{before}");
}

/// Returns the message.
#[track_caller]
fn is_guessed(flags: &str, json: &str) -> String {
    let ran = run(&format!("rotate --to same {flags}"), json);
    assert_eq!((ran.status, &*ran.out), (1, ""), "{json}");
    assert!(ran.err.contains("error[guessed]"), "{}", ran.err);
    ran.err
}

#[test]
fn quoted_numbers_are_no_pictures() {
    gives(
        "--right --origin 0,0",
        r#"{"points":[["100","100"],["110","100"],["100","110"]]}"#,
        r#"{"points":[["-100","100"],["-100","110"],["-110","100"]]}"#,
    );
    gives(
        "--right --origin 0,0",
        r#"{"name":"fin","vertices":[["0.5","1.5"],["4.5","1.5"],["0.5","2.5"]]}"#,
        r#"{"name":"fin","vertices":[["-1.5","0.5"],["-1.5","4.5"],["-2.5","0.5"]]}"#,
    );
    gives(
        "--right --origin 0,0",
        r#"[{"blocks":[["-1","-1"],["-1","-2"],["-2","-2"]]}]"#,
        r#"[{"blocks":[["0","-1"],["1","-1"],["1","-2"]]}]"#,
    );
}

#[test]
fn corners_keep_their_further_keys_through_a_turn_and_a_flip() {
    let ring =
        r#"{"points":[{"x":0,"y":0,"id":"a"},{"x":4,"y":0,"id":"b"},{"x":0,"y":2,"id":"c"}]}"#;
    gives(
        "--right --origin 0,0",
        ring,
        r#"{"points":[{"x":0,"y":0,"id":"a"},{"x":0,"y":4,"id":"b"},{"x":-2,"y":0,"id":"c"}]}"#,
    );
    gives(
        "--flip --origin 0,0",
        ring,
        r#"{"points":[{"x":0,"y":0,"id":"a"},{"x":0,"y":2,"id":"c"},{"x":-4,"y":0,"id":"b"}]}"#,
    );
}

#[test]
fn a_flat_ring_is_no_row_of_a_matrix() {
    let flags = "--right --origin 0,0 --shape-key hull";
    gives(flags, r#"[{"hull":[0.5,1,20.25,2,18,10]}]"#, r#"[{"hull":[-1,0.5,-2,20.25,-10,18]}]"#);
    let whole = r#"[{"hull":[0,1,20,2,18,10]}]"#;
    assert!(is_guessed(flags, whole).contains("--read-as corners"));
    gives(&format!("{flags} --read-as corners"), whole, r#"[{"hull":[-1,0,-2,20,-10,18]}]"#);
}

#[test]
fn rows_in_one_line_are_no_single_row() {
    for mark in [',', '/', ';', '|'] {
        is_guessed("--right --shape-key def", &format!(r#"[{{"def":"ooo{mark}xxo"}}]"#));
    }
}

#[test]
fn a_shape_key_leaves_the_picture_beside_its_shape() {
    gives(
        "--right --shape-key art.mask",
        r#"{"art":{"icon":["x..x"],"mask":["xx.","x..","xxx"]}}"#,
        r#"{"art":{"icon":["x..x"],"mask":["xxx","x.x","x.."]}}"#,
    );
}

#[test]
fn settings_hold_beside_a_shape_key() {
    gives(
        "--right --shape-key tiles",
        r#"{"version":2,"turning":{"directions":["arrows"]},"tiles":["x>","xx"]}"#,
        r#"{"version":2,"turning":{"directions":["arrows"]},"tiles":["xx","xv"]}"#,
    );
}

/// A sixth of a turn takes (q, r, s) to (-r, -s, -q).
#[test]
fn cubes_may_be_x_y_and_z() {
    gives(
        "--cw 60 --lattice hex-cube --origin 0,0",
        r#"{"cells":[{"x":0,"y":0,"z":0},{"x":2,"y":-3,"z":1}]}"#,
        r#"{"cells":[{"x":0,"y":0,"z":0},{"x":-1,"y":-2,"z":3}]}"#,
    );
    for lattice in ["hex", "hex-flat"] {
        let flags = format!("--cw 60 --lattice {lattice}");
        assert!(is_guessed(&flags, r#"{"cells":[[0,0,0],[1,0,-1]]}"#).contains("hex-cube"));
    }
}

#[test]
fn cells_that_have_sides_are_one_piece() {
    gives(
        "--cw 60 --lattice hex --origin 0,0 --sides edges",
        r#"{"cells":[{"q":0,"r":0,"edges":[1,2,3,4,5,6]},{"q":2,"r":0,"edges":[7,0,0,0,0,0]}]}"#,
        r#"{"cells":[{"q":0,"r":0,"edges":[6,1,2,3,4,5]},{"q":0,"r":2,"edges":[0,7,0,0,0,0]}]}"#,
    );
}

#[test]
fn a_key_with_its_own_rule_is_no_slip() {
    let rules = r#"--rules {"fields":{"floor":"grid","lamp":"cell","ramp":"cell"}}"#;
    let ran = run(&format!("rotate --right {rules}"), r#"{"floor":["xx"],"ramp":[1,0]}"#);
    assert_eq!(parsed(&ran.out), parsed(r#"{"floor":["x","x"],"ramp":[0,1]}"#), "{}", ran.err);
    assert_eq!(run(&format!("rotate --right --shape-key floor {rules}"), "{}").status, 2);
}
