"""A cropped picture carries only what it shows."""

import json
from base64 import b64decode
from io import BytesIO
from random import Random
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

import defilade
from defilade.geometry.clipping import is_in
from defilade.geometry.plane import bounds
from defilade.page.examples import GALLERY, example
from defilade.players.exploring import remembered
from defilade.render.exports import export_of
from defilade.render.picture import Cropping, judged, sheet_of
from defilade.scene import edits
from defilade.scene.kinds import KINDS
from defilade.scene.model import Obstacle
from defilade.scene.steps import at_step
from defilade.scene.storeys import opening_storey
from tests.formats.samples import duel
from tests.players.tombs import FLOOR, tomb
from tests.players.twins import HUSH
from tests.rules.scenes import box


def surrounded(seed):
    """The same duel in the box from 0,0 to 8,6, with other things all round it."""
    rng, scene = Random(seed), duel(version=3, notes=f"{HUSH} {seed}")

    def far():
        return rng.randint(9, 30)

    scene["tokens"].insert(0, {"id": f"{HUSH}{seed}", "x": far(), "y": 3, "team": HUSH})
    scene["obstacles"] = [
        {"points": [[5, -far()], [5, 3]], "kind": "low-wall"},
        {"points": [[-far(), 5], [3, 5], [3, far()]][:: rng.choice([1, -1])]},
        {"points": box(7, 4, far(), far()), "kind": "furniture", "filled": True},
    ]
    for _ in range(rng.randint(1, 4)):
        door = {"points": [[far(), 0], [far(), 5]], "kind": "door"}
        scene["obstacles"].insert(rng.randint(0, 3), door)
    return scene | {
        "regions": [{"kind": "mist", "points": [[1, 4], [2, 4], [2, far()], [1.5, 40], [1, 9]]}],
        "ground": [{"points": box(-far(), 3, 1, 4), "height": 3}],
        "lights": [{"x": far(), "y": 1, "bright": 5}],
        "areas": [{"id": f"{HUSH} area", "x": far(), "y": far(), "length": 5}],
        "markings": [{"text": HUSH, "points": [[far(), 1]]}, {"text": "In", "points": [[2, 2]]}],
        "storeys": [{"id": HUSH, "elevation": -far()}],
        "floors": [{"points": box(0, 0, far(), 5), "storey": HUSH}],
        "focus": {"source": "a", "target": "b"},
    }


@pytest.mark.parametrize("flag", ["--whole-map", "--gm"])
def test_what_lies_outside_the_crop_changes_no_byte(outputs, flag):
    made = {outputs.render(surrounded(seed), flag, "--crop=0,0,8,6") for seed in range(6)}
    assert len(made) == 1
    scene = outputs.scene_in(text := made.pop())
    assert HUSH not in text + defilade.dumps(scene)
    assert (len(scene.obstacles), scene.focus.target, scene.markings[0].text) == (3, "b", "In")


@pytest.mark.parametrize("flag", ["--whole-map", "--gm", "--team=Blue"])
def test_the_art_is_cropped_too(outputs, flag):
    one, other = (outputs.render(tomb(0, beyond), flag, "--crop=3,3,9,9") for beyond in (1, 2))
    assert one == other
    (url,) = outputs.scene_in(one).assets.values()
    image = Image.open(BytesIO(b64decode(url.partition(",")[2])))
    assert (image.size, image.getpixel((0, 0))[:3]) == ((96, 96), FLOOR)


def test_a_token_that_is_lit_from_outside_the_crop_stays_lit(outputs):
    scene = duel(ambient="dark", lights=[{"x": 12, "y": 0.5, "bright": 40}])
    carried = outputs.scene_in(
        outputs.render(scene, "--gm", "--crop=0,-2,8,3", "--from=a", "--to=b")
    )
    assert judged(carried)[1].visibility_label == "Clearly visible"
    assert all(light.x < 8 for light in carried.lights)


def test_a_shot_that_the_crop_cuts_is_not_drawn(outputs, capsys):
    scene = duel(focus={"source": "a", "target": "b"})
    text = outputs.render(scene, "--crop=0,0,4,3")
    assert ("Dachs" in text, "The shot is not drawn" in capsys.readouterr().err) == (False, True)
    assert outputs.render(scene, "--crop=0,0,4,3", "--from=a", "--to=b") is None


def story():
    scene = duel(version=3)
    later = [*scene["tokens"], {"id": HUSH, "x": 3.5, "y": 2.5, "team": "Red"}]
    far = {"points": [[60, 0], [60, 1]], "kind": "door", "id": "far"}
    near = {"points": [[2, -1], [2, 2]], "kind": "door", "id": "near"}
    shot = {"focus": {"source": "a", "target": "b"}}
    steps = [
        {"caption": "First", "open": ["far"], **shot},
        {"caption": HUSH, "tokens": later, "open": ["near"], **shot},
    ]
    return scene | {"obstacles": [far, near], "steps": steps}


@pytest.mark.parametrize("crop", ["map", "fight"])
def test_a_picture_of_one_step_carries_no_other(outputs, crop):
    text = outputs.render(story(), "--whole-map", "--step=1", f"--crop={crop}")
    assert "Step 1 of 2. First" in text
    assert HUSH not in text + defilade.dumps(outputs.scene_in(text))


def test_a_cropped_block_pages_through_cropped_steps(outputs):
    scene = outputs.scene_in(outputs.block(story(), "--whole-map", "--crop=fight"))
    doors = [[door.open for door in at_step(scene, n).obstacles] for n in (0, 1)]
    assert (doors, [len(step.tokens) for step in scene.steps]) == ([[False], [True]], [2, 3])


def test_the_rooms_under_an_upper_floor_are_not_in_its_picture(outputs):
    def house(under):
        scene = duel(version=3, storeys=[{"id": "up", "elevation": 10}], obstacles=[])
        scene["tokens"][0]["storey"] = "up"
        scene["tokens"].append({"id": HUSH, "x": under, "y": 3.5, "team": "Red"})
        scene["obstacles"] = [{"points": [[under, 4], [-2, 4]]}, {"points": [[5, 3], [7, 3]]}]
        return scene | {"floors": [{"points": box(-3, -1, 1, 6), "storey": "up"}]}

    flags = "--gm", "--crop=-3,-1,8,6", "--from=a", "--to=b"
    text = outputs.render(house(-1.5), *flags)
    assert text == outputs.render(house(-0.5), *flags)
    scene = outputs.scene_in(text)
    assert (len(scene.tokens), [o.points for o in scene.obstacles]) == (2, [((5, 3), (7, 3))])


@pytest.mark.parametrize("name", GALLERY)
def test_the_fight_of_an_example_keeps_its_verdict(name):
    scene = example(name)
    sheet = export_of(scene, opening_storey(scene), Cropping("fight"), lambda cut: None)
    before, after = (judged(one)[1] for one in (scene, sheet.carried))
    assert (before and before.cover) == (after and after.cover)


@pytest.mark.parametrize("name", GALLERY)
def test_any_crop_reopens_with_nothing_beyond_it_and_with_the_verdict_that_is_drawn(outputs, name):
    rng, data = Random(name), json.loads(defilade.dumps(whole := example(name)))
    for flag in ("--gm", f"--team={whole.tokens[0].team}", "--whole-map"):
        left, top, right, bottom = bounds([(t.x, t.y) for t in rng.sample(whole.tokens, 2)], 1.3)
        text = outputs.render(data, flag, f"--crop={left},{top},{right},{bottom}")
        scene, room = outputs.scene_in(text), (left - 0.1, top - 0.1, right + 0.1, bottom + 0.1)
        for thing in edits.things(scene):
            if not (isinstance(thing, Obstacle) and (thing.opening or KINDS[thing.kind].opening)):
                points = getattr(thing, "points", None) or [(thing.x, thing.y)]
                assert all(is_in(room, point) for point in points), thing
        for cells in remembered(scene, scene.audience).values():
            assert cells.within(room) == cells
        assert sheet_of(scene, None, Cropping()).alt in "".join(fromstring(text).itertext())
