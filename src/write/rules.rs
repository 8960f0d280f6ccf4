//! Rules as JSON, a field on each line.

use std::fmt;

use super::object::{Object, push_list, push_point};
use super::turning::push_set;
use crate::escape::push_json_string;
use crate::math::Grid;
use crate::math::number::push_number;
use crate::rules::{Options, Rule, Rules, Source};

/// A reading that is in doubt gets a comment, so the text may not be strict JSON.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, mut out) = (self.definition(), String::new());
        let mut object = Object::open(&mut out);
        if !own.each.is_empty() {
            push_json_string(object.key("each"), &own.each);
        }
        own.y_axis.iter().for_each(|axis| push_json_string(object.key("y_axis"), axis.word()));
        match own.grid_step {
            Some(Grid::Step(step)) => push_number(object.key("grid_step"), step.get()),
            Some(Grid::None) => push_json_string(object.key("grid_step"), "none"),
            None => {}
        }
        if let Some(size) = &own.cell_size {
            push_source(object.key("cell_size"), size, |out, size| push_number(out, size.get()));
        }
        own.origin.iter().for_each(|origin| push_source(object.key("origin"), origin, push_point));
        let out = object.key("fields");
        out.push('{');
        for (index, rule) in own.fields.iter().enumerate() {
            out.push_str(if index > 0 { ",\n  " } else { "\n  " });
            if let Some(doubt) = &rule.doubt {
                out.extend(["// in doubt: ", &doubt.message, "\n  "]);
            }
            push_json_string(out, if rule.path.is_empty() { "." } else { &rule.path });
            out.push_str(": ");
            push_rule(out, rule);
        }
        write!(f, "{out}\n}}}}")
    }
}

fn push_source<T>(out: &mut String, source: &Source<T>, push: fn(&mut String, &T)) {
    match source {
        Source::Value(value) => push(out, value),
        Source::Path(path) => push_json_string(out, path),
    }
}

fn push_rule(out: &mut String, rule: &Rule) {
    let mut options = Options { is_for_a_cell: false, ..rule.options.clone() };
    options.set.take_if(|set| set.name() == Some("compass") && options.directions.is_empty());
    if options == Options::default() {
        return push_json_string(out, rule.role.word());
    }
    let mut object = Object::open(out);
    push_json_string(object.key("role"), rule.role.word());
    options.set.iter().for_each(|set| push_set(object.key("set"), set));
    if !options.directions.is_empty() {
        push_list(object.key("directions"), &options.directions, push_set);
    }
    if options.full.take_if(|full| *full == std::f64::consts::TAU).is_some() {
        push_json_string(object.key("full"), "radians");
    }
    let start = Some(options.start).filter(|&start| start != 0.0);
    for (key, number) in [("square", options.square), ("full", options.full), ("start", start)] {
        number.into_iter().for_each(|number| push_number(object.key(key), number));
    }
    for (key, is_on) in
        [("points", options.takes_points), ("ccw", options.is_ccw), ("ordered", options.is_ordered)]
    {
        if is_on {
            object.key(key).push_str("true");
        }
    }
    object.close();
}
