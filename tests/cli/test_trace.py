import json
from pathlib import Path

import pytest
from PIL import Image

import defilade
from bench.art import art

SMALL = {"size": (9, 8), "square": 30}


@pytest.fixture
def room(folder):
    """Five by four squares, and the picture is cut 20 and 10 pixels into its first square."""
    Path("room.png").write_bytes(art("ink", 0, origin=(10, 20), **SMALL).saved())


def corners(walls):
    return sorted({tuple(wall[at : at + 2]) for wall in walls for at in (0, 2)})


def test_json_is_in_the_pictures_pixels(room, run):
    found = json.loads(run("trace room.png --json").out)
    assert found["pixels_per_square"] == pytest.approx(30, abs=0.15)
    assert found["origin"] == pytest.approx([10, 20], abs=1)
    expected = [(40, 50), (40, 170), (190, 50), (190, 170)]
    assert corners(found["drafts"][0]["walls"]) == [pytest.approx(c, abs=1.5) for c in expected]


def test_the_scene_has_the_picture_on_the_grid_and_the_walls_on_it(room, run):
    result = run("trace room.png --square 30 --origin=40,50 --wall 40,90 --floor 99,99 -o out.json")
    assert (result.status, result.out) == (0, "")
    assert "Draft 1 of" in result.err
    scene = defilade.load("out.json")
    assert set(scene.obstacles[0].points) == {(0, 0), (5, 0), (5, 4), (0, 4)}
    assert (scene.picture.x, scene.picture.hash in scene.assets) == (-1.33333, True)


def test_no_grid_is_said_and_null(run):
    Image.new("RGBA", (90, 9)).resize((300, 60)).save("clear.png")
    result = run("trace clear.png --json")
    assert json.loads(result.out) == {"pixels_per_square": None, "origin": None, "drafts": []}
    assert result.err.startswith("No grid found. Guessed")


def test_how_it_was_saved_does_not_matter(run):
    gray = art("ink", 0, **SMALL).image.convert("L")
    clear = Image.new("RGBA", gray.size)
    clear.putalpha(gray.point(lambda level: 255 - level))
    turned, exif = gray.transpose(Image.Transpose.ROTATE_90), Image.Exif()
    exif[0x0112] = 6
    clear.save("clear.png")
    gray.convert("I").point(lambda level: level * 257).convert("I;16").save("deep.png")
    turned.convert("CMYK").save("turned.jpg", exif=exif, quality=95)
    for name in ("clear.png", "deep.png", "turned.jpg"):
        walls = json.loads(run(f"trace {name} --square 30 --json").out)["drafts"][0]["walls"]
        assert corners(walls) == [(60, 60), (60, 180), (210, 60), (210, 180)], name


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("duel.json", "duel.json: the picture is not a PNG, JPEG or WebP"),
        ("missing.png", "missing.png"),
        ("room.png --origin 1,2", "--origin needs --square"),
        ("room.png --square nan", "'nan' is not a number of pixels"),
        ("room.png --square 0", "2 pixels or more"),
        ("room.png --square 500", "too little to trace"),
        ("room.png --square 1e300", "too little to trace"),
        ("room.png --wall 12", "'12' is not two numbers"),
        ("room.png --floor 999,3", "--floor 999,3 is outside the picture"),
        ("room.png --square 30 --region 900,900 990,990", "too little to trace"),
    ],
)
def test_bad_input_is_named(room, refusal, line, words):
    assert words in refusal(f"trace {line}")
