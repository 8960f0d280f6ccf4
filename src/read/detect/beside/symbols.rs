//! The heuristic for arrows and lines in a picture.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::findings::{Finding, SURE, SYMBOLS};
use super::site::Scan;
use super::words::Words;
use crate::fix::Fix;
use crate::grid::{Directions, Value};
use crate::json::{Holds, Member, Node};
use crate::rules::{Options, Other, Role, TypedGrid};

use super::directions::SETS;

static SYMBOL_SETS: LazyLock<[Directions; 2]> = LazyLock::new(|| {
    ["arrow-symbols", "line-symbols"].map(|name| name.parse().expect("it is built in"))
});

/// The symbols that a legend in `node` explains, as `{">": "stairs"}` does, without a direction.
pub(super) fn explained(node: Node, depth: usize, all: &mut Vec<String>) {
    for Member { key, value } in node.members().take(256) {
        let (symbol, words) = (key.string().unwrap_or_default(), || Words::of(value.text()));
        if symbol.len() == 1 && "<>^|/\\".contains(&*symbol) {
            let points = words().any("left right north east south west horizontal vertical h v arrow belt conveyor slope mirror");
            all.extend(
                (!points && (words().any("stair ladder") || !words().any("up down")))
                    .then(|| symbol.into_owned()),
            );
        } else if depth > 0 {
            explained(value, depth - 1, all);
        }
    }
}

/// Whether some cell of a picture or a list could point somewhere.
pub(super) fn may_have_symbols(shape: Node) -> bool {
    let has_words = || shape.items().any(|own| own.holds().any(Holds::STRINGS));
    !shape.text().is_ascii()
        || shape.text().contains(['<', '>', '^', '|', '/', '\\'])
        || has_words()
}

/// It takes `"┌─┐"`, and `"#>#"` and `["wall_ne"]` as doubts. It leaves `"vv-"`, which may be letters and
/// gaps. What it finds holds for every picture of a piece.
pub(super) fn symbols(grid: &TypedGrid, scan: &mut Scan) {
    if may_have_symbols(grid.node) && !scan.reader.has_no_directions {
        let mut symbols = BTreeSet::new();
        grid.any(|value| {
            let own = value.symbol();
            symbols
                .extend((value.is_string() && !symbols.contains(&*own)).then(|| own.into_owned()));
            false
        });
        judge(symbols, scan);
    }
}

/// The same for the `values` of a list of cells, where one character of ASCII does not count.
pub(super) fn listed_symbols(mut values: BTreeSet<String>, scan: &mut Scan) {
    values.retain(|own| own.len() > 1 && !scan.reader.has_no_directions);
    judge(values, scan);
}

/// It takes `["►"]`, `["north"]` and `["wall_n", "wall_s"]`, and leaves `["┼"]` and `["grass_top"]`.
fn others_point(symbols: &BTreeSet<String>) -> bool {
    let is_an_arrow = |own: char| {
        matches!(own, '←'..='⇿' | '─'..='╿' | '►' | '◄' | '➔'..='➾' | '⬀'..='⬍')
            && !"┼╋╬╳".contains(own)
    };
    let is_known =
        |own: &&String| SYMBOL_SETS.iter().any(|set| set.contains(&Value::from(&***own)));
    let (mut sides, has_words) = (0, |own: &str| own.len() > 1 && !own.contains(['/', '.']));
    symbols.iter().filter(|own| !is_known(own)).any(|own| {
        let words = if has_words(own) { Words::of(own) } else { Words::default() };
        sides += usize::from(
            words.any("top right bottom left") || (words.count() > 1 && words.end_in("n e s w")),
        );
        let is_a_corner = words.count() > 1 && words.any("ne se sw nw");
        own.starts_with(is_an_arrow)
            || words.any("north east south west")
            || is_a_corner
            || sides > 1
    })
}

fn judge(mut symbols: BTreeSet<String>, scan: &mut Scan) {
    symbols.retain(|own| !scan.stated.iter().any(|set| set.contains(&Value::from(&**own))));
    if scan.stated.is_empty() && others_point(&symbols) {
        let is_compass =
            symbols.iter().any(|own| own.len() > 3 && SETS[2].contains(&Value::from(&**own)));
        let turn = is_compass.then(|| Fix::new("they are directions", "--directions", "compass"));
        let fixes = turn.into_iter().chain([Fix::new("they are to stay", "--directions", "none")]);
        let why = "has values that seem to point somewhere, and no set says how they turn";
        let finding =
            Finding::new("", Role::Grid, 1).with_fixes(fixes).in_doubt(why, Other::Changes);
        scan.findings.add(&format!("{SYMBOLS}others"), "", finding);
    }
    for ((set, beyond_ascii), unsure) in SETS.iter().zip(&*SYMBOL_SETS).zip(["<>^", "|/\\"]) {
        let name = set.name().expect("it is built in");
        if symbols.iter().any(|own| beyond_ascii.contains(&Value::from(&**own))) {
            let mut finding = Finding::new("", Role::Grid, SURE);
            finding.rule.options.directions = vec![beyond_ascii.clone()];
            scan.findings.add(&format!("{SYMBOLS}{name}"), "", finding);
        }
        if scan.stated.is_empty()
            && symbols.iter().any(|own| unsure.contains(&**own) && !scan.explained.contains(own))
        {
            let fixes = [
                Fix::new("they point somewhere", "--directions", name),
                Fix::new("they are only symbols", "--directions", "none"),
            ];
            let other =
                Other::Turns(Options { directions: vec![set.clone()], ..Options::default() });
            let why = if name == "arrows" {
                "has <, > or ^, which may be arrows"
            } else {
                "has | or a slash, which may be lines"
            };
            scan.findings.add(
                &format!("{SYMBOLS}{unsure}"),
                "",
                Finding::new("", Role::Grid, 1).with_fixes(fixes).in_doubt(why, other),
            );
        }
    }
}
