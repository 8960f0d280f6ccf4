//! The setting `turning`.

use super::object::{Object, push_list};
use crate::escape::push_json_string;
use crate::grid::{Directions, Value};
use crate::math::number::push_number;
use crate::piece::Turning;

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
    let push_values = |out: &mut String, values: &[Value]| {
        push_list(out, values, |out, value| out.push_str(value.as_json()))
    };
    let ring = &set.rings()[0];
    if let Some(name) = set.name() {
        return push_json_string(out, name);
    } else if ring.start == 0.0 && ring.mirrored.is_empty() {
        return push_values(out, &ring.values);
    }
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
