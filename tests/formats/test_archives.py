from zipfile import ZIP_BZIP2

import pytest

from defilade import SceneError
from defilade.formats import pictures
from defilade.scene import limits
from defilade.scene.storeys import from_the_bottom, picture_on
from tests.formats import samples
from tests.formats.samples import foundry, level, opened, png, zipped


def widths(scene):
    """Of each storey's picture, in pixels, which is how these tests tell pictures apart."""
    return [picture_on(scene, storey).pixels for storey in from_the_bottom(scene)]


@pytest.mark.parametrize(
    ("art", "width", "note"),
    [
        ({"art/Room.png": png(50, 40), "big.png": png(100, 80)}, 50, 'this map: "big.png"'),
        ({"thumb.png": png(10, 8), "a.png": png(100, 80), "orc.png": png(99, 99)}, 100, "orc.png"),
        ({"any.png": png(30, 30), "__MACOSX/._any.png": png(5, 4)}, 30, "stretched"),
    ],
)
def test_a_map_takes_its_picture_by_name_then_by_shape(art, width, note):
    others = {"README.txt": b"Enjoy", "module.json": {"id": "x"}}
    scene, notes = opened(zipped({**art, **others, "scenes/a.json": foundry()}))
    assert (widths(scene), scene.picture.width, pictures.awaiting_art(scene)) == ([width], 10, [])
    assert note in notes
    assert 'neither maps nor pictures: "README.txt", "module.json"' in notes
    assert "Add it" not in notes


def test_each_floor_gets_its_own_picture_and_never_anothers():
    levels = [
        level(name, up, up + 10, background={"src": f"maps/{name}%20floor.webp"})
        for name, up in (("low", 0), ("high", 10), ("top", 20))
    ]
    art = {"low floor.png": png(10, 8), "high floor.png": png(20, 16)}
    data = zipped({"inn.json": foundry(14, levels=levels), **art})
    found = [widths(opened(data, pick)[0]) for pick in (None, "high", "top")]
    assert found == [[10, 20, None], [20], [None]]


def test_a_scrawl_inside_an_archive_opens_over_its_picture():
    data = zipped({"Cave.ds": zipped({"map": samples.scrawl()}), "export.png": png(80, 30)})
    scene, _ = opened(data)
    assert (scene.name, widths(scene)) == ("Cave", [80])


def test_pictures_alone_are_each_a_map():
    data = zipped({"a.png": png(10, 8), "b.png": png(20, 8)})
    assert widths(opened(data, "b")[0]) == [20]


def test_a_damaged_map_or_picture_is_named_and_the_rest_opens():
    files = {"a.json": b'{"walls": [', "b.json": foundry(), "room.png": png(10, 8)[:50]}
    _, notes = opened(zipped(files))
    assert '"a.json": this is not valid JSON' in notes
    assert '"room.png": the picture is damaged' in notes


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "no map or picture"),
        (zipped({"packs/CURRENT": b"MANIFEST-000002\n", "module.json": {}}), "Export Data"),
        (zipped({"a.json": foundry()}, ZIP_BZIP2), "unusual packing"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c": foundry()})})}), "packed too deep"),
        (zipped({"a.json": foundry()})[:-30], "damaged or cut short"),
        (zipped({"a": bytes(6000), "b.zip": zipped({"c": bytes(6000)})}), "more than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_opened_says_why(data, message, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    with pytest.raises(SceneError, match=message):
        opened(data)
