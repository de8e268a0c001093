import json
from base64 import b64decode, b64encode, encodebytes, urlsafe_b64encode
from io import BytesIO

import pytest
from PIL import Image

from defilade import SceneError
from defilade.formats import loader, pictures, uvtt
from tests.formats import samples
from tests.formats.samples import line, opened, own


def test_everything_is_placed_from_the_map_origin():
    scene, notes = opened(samples.uvtt())
    wall, outline, shut, ajar = scene.obstacles
    assert wall.points == ((4, 2), (4, 1), (1, 1), (1, 4.5), (4, 4.5), (4, 3))
    assert (outline.kind, outline.points[0]) == ("wall", (6, 1))
    assert (shut.kind, shut.open, shut.points) == ("door", False, ((4, 2), (4, 3)))
    assert (ajar.kind, ajar.open) == ("door", True)
    [light] = scene.lights
    assert (light.x, light.y, light.bright, light.dim, light.color) == (2.5, 2, 10, 20, "#eccd8b")
    art = scene.picture
    assert (art.x, art.y, art.width, art.height, art.pixels) == (0, 0, 8, 6, 80)
    assert notes.startswith("Came in: 2 walls; 2 doors; 1 light; 1 picture.")


def test_open_portals_are_offered_as_possible_windows():
    imported = loader.choices_in(samples.uvtt())[0].open()
    assert imported.doubtful == [imported.scene.obstacles[3].id]
    assert "1 open portal read as open door" in "".join(imported.notes)


def test_a_crop_keeps_a_wall_that_crosses_it_and_reports_the_rest():
    walls = [line((-50, 3), (50, 3)), line((40, 40), (41, 40), (41, 41))]
    portals = [{"bounds": line((40, 40), (40, 41))}]
    scene, notes = opened(samples.uvtt(line_of_sight=walls, portals=portals))
    assert [o.points for o in scene.obstacles if not o.name] == [((-52, 2), (48, 2))]
    assert "2 wall segments outside the cropped picture; 1 door outside" in notes


def test_without_a_picture_nothing_is_cropped_and_a_later_picture_fits():
    scene, notes = opened(samples.uvtt(image="", line_of_sight=[line((40, 40), (41, 40))]))
    assert scene.obstacles[0].points == ((38, 39), (39, 39))
    assert "holds no picture" in notes
    scene, _ = pictures.with_art(scene, pictures.art_from(samples.png(400, 300)), "")
    assert (scene.picture.width, scene.picture.height) == (8, 6)


def test_segments_of_no_length_are_counted():
    walls = [line((3, 3), (3, 3), (4, 3)), line((5, 5)), []]
    scene, notes = opened(samples.uvtt(line_of_sight=walls))
    assert scene.obstacles[0].points == ((1, 2), (2, 2))
    assert "3 wall segments of no length" in notes


def test_a_portal_with_no_ends_is_one_square_wide():
    portal = {"position": {"x": 5, "y": 4}, "rotation": 1.5707963}
    scene, notes = opened(samples.uvtt(portals=[portal]))
    assert scene.obstacles[-1].points == ((3, 2.5), (3, 3.5))
    assert "1 door with no ends" in notes


@pytest.mark.parametrize("data", [{"line_of_sight": []}, {"resolution": {"map_size": None}}])
def test_the_barest_map_is_valid(data):
    assert opened(data)[1] == "Came in: an empty map."


def test_base64_may_be_wrapped_unpadded_url_safe_or_a_data_url():
    art = samples.jpeg(80, 60) + b"\xfb\xff\xfe" * 4 + b"\xff"
    bare = b64encode(art).decode()
    forms = [encodebytes(art).decode(), bare.rstrip("="), urlsafe_b64encode(art).decode()]
    for image in [*forms, f"data:image/png;base64,{bare}"]:
        scene, _ = opened(samples.uvtt(image=image))
        assert list(scene.assets.values()) == [f"data:image/jpeg;base64,{bare}"]


@pytest.mark.parametrize(
    "image", ["maps/cave.png", "é", b64encode(samples.png(8, 8)[:40]).decode()]
)
def test_a_bad_picture_costs_only_the_picture(image):
    scene, notes = opened(samples.uvtt(image=image))
    assert (len(scene.obstacles), scene.assets) == (4, {})
    assert "Left out: the picture, because" in notes


def test_the_pages_reference_to_a_picture_goes_in_and_out():
    scene, _ = opened(samples.uvtt(image="asset:ab12"))
    assert (scene.picture.hash, scene.assets) == ("ab12", {"ab12": "asset:ab12"})
    assert json.loads(uvtt.write(scene)[0])["image"] == f"{uvtt.BARE_ASSET}ab12"


def test_dark_ambient_light_is_reported():
    _, notes = opened(samples.uvtt(environment={"ambient_light": "ff101020"}))
    assert "tinted or dark" in notes


def test_oddly_written_decoration_does_not_cost_the_map():
    light = {"position": {"x": 4, "y": 3}, "range": 4, "color": [255, 0, 0]}
    portal = {"position": [6, 3.5], "bounds": line((6, 3), (6, 4))}
    _, notes = opened(samples.uvtt(environment="day", lights=[light], portals=[portal]))
    assert notes.startswith("Came in: 2 walls; 1 door; 1 light; 1 picture.")


def test_a_bad_corner_is_named():
    with pytest.raises(SceneError, match=r"line_of_sight\[0\]\[1\]\.y: must be a finite number"):
        opened(samples.uvtt(line_of_sight=[line((1, 1), (2, float("nan")))]))


def test_an_imported_map_is_exported_whole():
    scene, _ = opened(samples.uvtt(portals=[{"bounds": line((6, 3), (6, 4))}]))
    text, notes = uvtt.write(scene)
    assert (opened(text)[0], notes) == (scene, [])


def test_a_picture_that_is_widened_for_a_wall_stays_where_it_was():
    art = opened(samples.png(40, 20))[0]
    picture = {"hash": art.picture.hash, "x": 0.5, "width": 4, "height": 2, "pixels": 40}
    wall = {"points": [[-3, -1], [9, -1]]}
    text, notes = uvtt.write(
        opened(samples.own(picture=picture, assets=art.assets, obstacles=[wall]))[0]
    )
    assert opened(text)[0].obstacles[0].points == ((0, 0), (12, 0))
    image = Image.open(BytesIO(b64decode(json.loads(text)["image"])))
    assert (image.size, image.getbbox()) == ((120, 30), (35, 10, 75, 30))
    assert "redrawn as 12 by 3 whole squares" in notes[0]


def test_stacked_doors_become_one():
    ends = line((6, 3), (6, 4))
    scene, notes = opened(samples.uvtt(portals=[{"bounds": ends}, {"bounds": ends[::-1]}] * 2))
    assert [o.kind for o in scene.obstacles].count("door") == 1
    assert "3 duplicate doors" in notes


def test_export_says_what_the_format_cannot_hold():
    notes = "\n".join(uvtt.write(opened(samples.every_field())[0])[1])
    for lost in ("2 obstacles not at eye height", "1 region", "4 tokens", "3 areas", "secret door"):
        assert lost in notes
    for lost in ("not square", "scale", "ambient light", "rules", "names and notes"):
        assert lost in notes


def test_export_closes_a_filled_shape_and_leaves_a_doorframe_open():
    pillar = {"kind": "pillar", "points": [[0, 0], [1, 0], [1, 1]], "filled": True}
    frame = {"kind": "doorframe", "points": [[3, 0], [3, 2]]}
    data = json.loads(uvtt.write(opened(samples.own(obstacles=[pillar, frame]))[0])[0])
    closed, *jambs = data["line_of_sight"]
    assert closed == line((0, 0), (1, 0), (1, 1), (0, 0))
    assert sorted(p["y"] for jamb in jambs for p in jamb) == pytest.approx([0, 0.65, 1.35, 2])


def test_an_export_tells_that_it_loses_cones_and_what_stops_light():
    lights = [{"x": 1, "y": 1, "dim": 10, "angle": 60}]
    obstacles = [{"points": [[0, 0], [3, 0]], "stops_light": False}]
    notes = " ".join(uvtt.write(opened(own(version=3, lights=lights, obstacles=obstacles))[0])[1])
    assert "the cones and priority of lights" in notes
    assert "which walls stop light" in notes
