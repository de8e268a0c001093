import json
from random import Random

import pytest

import defilade
from defilade import SceneError, bundled
from tests.formats.samples import every_field, own

_WORDS = [
    "format",
    "kind",
    "stance",
    "type",
    "units",
    "ambient",
    "shape",
    "one_way",
    "viewpoint",
    "method",
    "diagonals",
    "creature",
    "leaning",
]
SCENES = [every_field()] + [
    json.loads(path.read_text("utf-8"))
    for path in sorted(bundled.folder("static").glob("examples/*.json"))
]


def retyped(part, random, path=()):
    if isinstance(part, dict):
        return {key: retyped(inner, random, (*path, key)) for key, inner in part.items()}
    if isinstance(part, list):
        return [retyped(inner, random, path) for inner in part]
    is_word = path[-1] in _WORDS or path[-2:] == ("rules", "id") or {"overrides", "named"} & {*path}
    if not (is_word and isinstance(part, str)):
        return part
    cased = random.choice([str.upper, str.title, str.capitalize])(part)
    return random.choice(["", " "]) + cased.replace("-", random.choice(["-", " ", "_", ""])) + " "


@pytest.mark.parametrize("seed", range(len(SCENES)))
def test_case_and_spacing_change_nothing(seed):
    typed = retyped(SCENES[seed], Random(seed))
    assert defilade.dumps(defilade.loads(typed)) == defilade.dumps(defilade.loads(SCENES[seed]))


def token(**fields):
    return {"tokens": [{"x": 0, "y": 0, **fields}]}


def obstacle(**fields):
    return {"obstacles": [{"points": [[0, 0], [1, 1]], **fields}]}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ({"grid": {"units": "Metres"}}, {"grid": {"units": "m"}}),
        ({"grid": {"distance": "1,5 m"}}, {"grid": {"units": "m", "distance": 1.5}}),
        ({"grid": {"units": "ft."}}, {"grid": {"units": "ft"}}),
        ({"rules": {"id": "D&D 5e"}}, {"rules": {"id": "dnd5e"}}),
        (token(size="Large", stance="crouching"), token(size=2, stance="crouched")),
        (token(speed="30 feet", facing="90°"), token(speed=30, facing=90)),
        (token(senses={"darkvision": "60ft"}), token(senses={"darkvision": 60})),
        (token(lean=" Yes "), token(lean=True)),
        (obstacle(kind="Chest-high wall", top="4'"), obstacle(kind="chest-wall", top=4)),
    ],
)
def test_the_usual_other_words_are_read_as_meant(typed, plain):
    assert defilade.loads(own(**typed)) == defilade.loads(own(**plain))


@pytest.mark.parametrize(
    "typed",
    [
        token(speed="9 m"),
        token(speed="1,400 ft"),
        token(size="10 ft"),
        token(x="5 ft"),
        token(height="large"),
        obstacle(kind="smoke"),
        {"grid": {"type": "hex"}},
        {"grid": {"units": "yards"}},
    ],
    ids=str,
)
def test_what_could_mean_something_else_is_refused(typed):
    with pytest.raises(SceneError, match="must be"):
        defilade.loads(own(**typed))
