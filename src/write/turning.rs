//! The setting `turning`.

use super::object::{Object, push_list};
use crate::escape::push_json_string;
use crate::grid::{Directions, Ring, Value};
use crate::math::number::push_number;
use crate::rules::Turning;

pub(crate) fn push_turning(out: &mut String, turning: &Turning) {
    let mut object = Object::open(out);
    if !turning.sets().is_empty() {
        push_list(object.key("directions"), turning.sets(), push_set);
    }
    if !turning.facing.is_empty() {
        let mut facing = Object::open(object.key("facing"));
        turning.facing.iter().for_each(|(key, set)| push_set(facing.user_key(key), set));
        facing.close();
    }
    for (option, keys) in [("carry", &turning.carry), ("sides", &turning.sides)] {
        if !keys.is_empty() {
            push_list(object.key(option), keys, |out, key| push_json_string(out, key));
        }
    }
    object.close();
}

pub(crate) fn push_set(out: &mut String, set: &Directions) {
    match (set.name(), set.rings()) {
        (Some(name), _) => push_json_string(out, name),
        (_, [only]) if only.start == 0.0 && only.mirrored.is_empty() => {
            push_values(out, &only.values)
        }
        (_, [only]) => push_ring(out, only),
        (_, all) => push_list(out, all, push_ring),
    }
}

fn push_values(out: &mut String, values: &[Value]) {
    push_list(out, values, |out, value| out.push_str(value.as_json()));
}

fn push_ring(out: &mut String, ring: &Ring) {
    let mut object = Object::open(out);
    push_values(object.key("values"), &ring.values);
    if ring.start != 0.0 {
        push_number(object.key("start"), ring.start);
    }
    if !ring.mirrored.is_empty() {
        push_values(object.key("mirrored"), &ring.mirrored);
    }
    object.close();
}
