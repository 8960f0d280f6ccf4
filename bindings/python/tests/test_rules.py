import json

import pytest

import polyturn

RULES = {"fields": {"w,h": "size", "door.x,y": "cell", "door.dir": {"role": "facing"}}}


@pytest.mark.parametrize("rules", [RULES, f"// mine\n{json.dumps(RULES)}"])
def test_rules_are_a_dict_or_its_text(rules):
    # In a box 2 high, a right turn takes the cell (x, y) to (1 - y, x).
    room = {"w": 3, "h": 2, "door": {"x": 2, "y": 0, "dir": "north"}, "tint": [2, 0]}
    turned = {"w": 2, "h": 3, "door": {"x": 1, "y": 2, "dir": "east"}, "tint": [2, 0]}
    result = polyturn.rotate(json.dumps(room), right=True, to="same", rules=rules)
    assert json.loads(result.text) == turned


def test_the_rules_of_a_file_turn_it_as_no_rules_do():
    file = '{"T": {"shape": [[0,1,0],[1,1,1]]}}'
    result = polyturn.rotate(file, right=True, to="same", rules=polyturn.rules(file).text)
    assert result.text == '{"T": {"shape": [[1,0],[1,1],[1,0]]}}'


def test_a_fault_in_the_rules_has_its_place_in_them():
    with pytest.raises(polyturn.Error, match='option "rules".*gird') as raised:
        polyturn.rotate("{}", right=True, rules='{"fields": {\n"map": "gird"}}')
    assert (raised.value.line, raised.value.column) == (2, 8)


def test_a_room_turns_whole_with_no_option():
    doors = [{"x": 2, "y": 0, "facing": "north"}]
    room = {"rows": ["##+", "#.."], "roof": ["a..", "..b"], "doors": doors, "tint": [255, 128, 0]}
    assert json.loads(polyturn.rotate(json.dumps(room), right=True, to="same").text) == {
        "rows": ["##", ".#", ".+"],
        "roof": [".a", "..", "b."],
        "doors": [{"x": 1, "y": 2, "facing": "east"}],
        "tint": [255, 128, 0],
    }


@pytest.mark.parametrize(("option", "corner"), [("together", [4, 2]), ("apart", [6, 0])])
def test_a_floor_plan_turns_together_or_apart(option, corner):
    plan = """[{"name": "hall", "corners": [[0,0],[4,0],[4,2],[0,2]]},
        {"name": "bath", "corners": [[4,0],[6,0],[6,2],[4,2]]}]"""
    with pytest.raises(polyturn.Error, match="edge to edge"):
        polyturn.rotate(plan, right=True)
    result = polyturn.rotate(plan, right=True, to="same", **{option: True})
    assert json.loads(result.text)[1]["corners"][0] == corner
