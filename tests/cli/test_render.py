import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import defilade
from tests.formats.samples import duel, every_field
from tests.players.tombs import tomb


@pytest.fixture
def drawn(run):
    """The scene that rides in the picture."""

    def drawn(line):
        assert run(f"render {line} -o out.svg").status == 0
        assert ElementTree.parse("out.svg").getroot().tag.endswith("svg")
        return defilade.load("out.svg")

    return drawn


def test_a_picture_of_the_whole_map_holds_no_secrets(drawn):
    scene = drawn("all.json --whole-map")
    assert [token.id for token in scene.tokens] == ["a", "b", "c"]
    assert (scene.notes, any(o.secret for o in scene.obstacles)) == (None, False)
    assert "Spy" not in Path("out.svg").read_text(encoding="utf-8")


def test_the_gms_picture_holds_the_whole_scene(drawn):
    assert drawn("all.json --gm") == defilade.load("all.json")


def test_a_team_gets_only_what_it_perceives(drawn, refusal):
    wall = {"points": [[3, -9], [3, 9]]}
    Path("walled.json").write_text(json.dumps(duel(obstacles=[wall])))
    assert [token.id for token in drawn("walled.json --team Blue").tokens] == ["a"]
    message = refusal("render walled.json --team Blue --from a --to b -o x.svg")
    assert 'the team "Blue" does not perceive "b"' in message


def test_the_flags_choose_the_shot_and_the_rules(drawn):
    scene = drawn("all.json --whole-map --from b --to a")
    assert (scene.focus.source, scene.focus.target) == ("b", "a")
    assert drawn("all.json --whole-map --from frag").focus.target is None
    scene = drawn("all.json --whole-map --rules tide")
    assert (scene.rules.id, scene.focus.attack) == ("tide", {"kind": "ranged"})


def test_a_secret_shot_of_the_scenes_own_is_left_out_aloud(run):
    data = {**every_field(), "focus": {"source": "spy", "target": "a"}}
    Path("spy.json").write_text(json.dumps(data))
    result = run("render spy.json --whole-map -o -")
    assert defilade.loads(result.out).focus is None
    assert 'the token "spy" is secret' in result.err


def test_dark_changes_the_picture(run):
    assert run("render duel.json -o -").out != run("render duel.json --dark -o -").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--whole-map --from a --to spy -o x.svg", 'the token "spy" is secret'),
        ("--from a --to z -o x.svg", 'no token has the id "z"'),
        ("--from a --to a -o x.svg", 'both "a"'),
        ("--to a -o x.svg", "--to needs --from"),
        ("--team Green -o x.svg", '(the scene has "Blue", "Red")'),
        ("--team Red --gm -o x.svg", "not allowed with"),
        ("--team Red --whole-map -o x.svg", "not allowed with"),
        ("-o x.svg", "--whole-map"),
        ("-o x.PNG", "only SVG"),
        ("", "required: -o"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(refusal, folder, flags, cause):
    assert cause in refusal(f"render all.json {flags}")
    assert not list(folder.glob("x.*"))


def test_a_secret_wall_that_changes_the_readers_answer_is_warned_of(run):
    wall = {"points": [[3, -9], [3, 9]], "secret": True}
    Path("illusion.json").write_text(json.dumps(duel(obstacles=[wall])))
    assert "another answer than you" in run("render illusion.json --whole-map -o -").err


def test_each_step_gets_a_picture_of_the_part_and_the_width_that_are_asked_for(run, refusal):
    steps = [{"caption": "First"}, {"caption": "Second", "focus": {"source": "b", "target": "a"}}]
    Path("story.json").write_text(json.dumps({**duel(), "version": 2, "steps": steps}))
    assert run("render story.json --step all --crop=-1,0,7,4 --width 400 -o s.svg").status == 0
    roots = [ElementTree.parse(f"s-{n}.svg").getroot() for n in (1, 2)]
    assert {(r.get("width"), r.find("{*}svg").get("viewBox")) for r in roots} == {
        ("400", "-1 0 8 4")
    }
    assert "Step 2 of 2. Second" in "".join(roots[1].itertext())
    for flags, cause in [
        ("--step 3", "from 1 to 2"),
        ("--crop 1,2,3", "LEFT,TOP,RIGHT,BOTTOM"),
        ("--crop 0,0,nan,4", "LEFT,TOP,RIGHT,BOTTOM"),
        ("--width 5", "from 300"),
        ("--step 1 --from a", "leave out --from"),
    ]:
        assert cause in refusal(f"render story.json {flags} -o s.svg")


def test_a_teams_picture_has_its_art_cut(drawn):
    Path("tomb.json").write_text(json.dumps(tomb(0, 1)))
    scene = drawn("tomb.json --team Blue")
    assert (scene.picture.width, list(scene.assets)) == (8, [scene.picture.hash])
