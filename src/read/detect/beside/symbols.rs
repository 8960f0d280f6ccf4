//! The heuristic for arrows and lines in a picture.

use std::collections::BTreeSet;

use super::findings::{Finding, SURE, SYMBOLS};
use super::site::Scan;
use super::words::Words;
use crate::fix::Fix;
use crate::grid::Value;
use crate::json::{Member, Node};
use crate::rules::{Options, Other, Role, TypedGrid};

use super::directions::SETS;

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

/// It takes `"┌─┐"`, and `"#>#"` as a doubt. It leaves `"vv-"`, which may be letters and gaps.
/// What it finds holds for every picture of a piece.
pub(super) fn symbols(grid: &TypedGrid, scan: &mut Scan) {
    let text = grid.node.text();
    let may_point = !text.is_ascii() || text.contains(['<', '>', '^', '|', '/', '\\']);
    if !may_point || scan.reader.has_no_directions {
        return;
    }
    let mut symbols = BTreeSet::new();
    grid.any(|value| {
        symbols.extend(
            SETS[..2].iter().any(|set| set.contains(value)).then(|| value.symbol().into_owned()),
        );
        false
    });
    judge(symbols, scan);
}

/// The same for the `values` of a list of cells, where only those beyond ASCII count.
pub(super) fn listed_symbols(values: impl Iterator<Item = Value>, scan: &mut Scan) {
    if !scan.reader.has_no_directions {
        let symbols = values.map(|own| own.symbol().into_owned());
        judge(symbols.filter(|own| !own.is_ascii()).collect(), scan);
    }
}

fn judge(mut symbols: BTreeSet<String>, scan: &mut Scan) {
    symbols.retain(|own| !scan.stated.iter().any(|set| set.contains(&Value::from(&**own))));
    for (set, unsure) in SETS.iter().zip(["<>^", "|/\\"]) {
        let name = set.name().expect("it is built in");
        if symbols.iter().any(|own| !own.is_ascii() && set.contains(&Value::from(&**own))) {
            let mut finding = Finding::new("", Role::Grid, SURE);
            finding.rule.options.directions = vec![
                format!("{}-symbols", name.trim_end_matches('s')).parse().expect("it is built in"),
            ];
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
