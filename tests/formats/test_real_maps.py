"""Other people's maps, which are not ours to commit, against the counts listed beside them."""

import csv
import json
import re
from collections import Counter
from itertools import pairwise
from math import dist
from pathlib import Path

import pytest

import defilade
from defilade.formats import loader, pictures

MAPS = Path(__file__).parents[3] / "shared" / "maps"
SCRAWLS = MAPS.with_name("more-maps")

pytestmark = pytest.mark.skipif(not MAPS.is_dir(), reason=f"no folder of real maps at {MAPS}")


def listed(prefix):
    if not MAPS.is_dir():
        return []
    with (MAPS / "SOURCES.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    return [pytest.param(row, id=row["file"]) for row in rows if row["file"].startswith(prefix)]


def floors(row):
    choices = loader.choices_in((MAPS / row["file"]).read_bytes())
    return [choice.open() for choice in choices if not choice.whole]


def reported(imported, phrase):
    counts = re.findall(rf"([\d,]+) {phrase}", "\n".join(imported.notes))
    return sum(int(count.replace(",", "")) for count in counts)


@pytest.mark.parametrize("row", listed("uvtt"))
def test_universal_vtt_accounts_for_everything_and_fits_its_picture(row):
    [imported] = floors(row)
    scene = imported.scene
    segments = sum(len(o.points) - 1 for o in scene.obstacles if o.kind == "wall")
    assert segments + reported(imported, "wall segments? outside") == int(row["wall_segments"])
    doors = sum(o.kind == "door" for o in scene.obstacles)
    assert doors + reported(imported, "doors? outside") == int(row["doors"])
    assert len(scene.lights) == int(row["lights"])
    if scene.picture:
        assert f"{scene.picture.width:g}x{scene.picture.height:g}" == row["size_squares"]
        assert not pictures.awaiting_art(scene)
    assert defilade.loads(defilade.dumps(scene)) == scene


@pytest.mark.parametrize("row", listed("foundry"))
def test_foundry_accounts_for_everything(row):
    found = floors(row)
    obstacles = [obstacle for floor in found for obstacle in floor.scene.obstacles]
    duplicates = sum(reported(floor, "duplicate wall") for floor in found)
    assert len(obstacles) + duplicates == int(row["wall_segments"])
    assert sum("open" in o.model_fields_set for o in obstacles) == int(row["doors"])
    assert sum(len(floor.scene.lights) for floor in found) == int(row["lights"])
    assert sum(len(floor.scene.tokens) for floor in found) == int(row["tokens"])
    traits = {"terrain": "limited", "one-way": "one_way", "secret": "secret", "open": "open"}
    for word, trait in traits.items():
        assert f"; {word} {sum(bool(getattr(o, trait)) for o in obstacles)};" in row["notes"]


@pytest.mark.parametrize("row", listed("watabou"))
def test_a_dungeon_is_shut_in_and_has_its_doors_and_columns(row):
    [imported] = floors(row)
    obstacles = imported.scene.obstacles
    segments = [s for o in obstacles if o.kind == "wall" for s in pairwise(o.points)]
    assert all(n % 2 == 0 for n in Counter(end for s in segments for end in s).values())
    kinds = Counter(o.kind for o in obstacles)
    assert kinds["door"] + kinds["bars"] == int(row["doors"])
    assert f"; {kinds['pillar']} columns" in row["notes"]
    if "; 0 rotundas" in row["notes"]:
        assert sum(dist(*segment) for segment in segments) == int(row["wall_segments"])


@pytest.mark.skipif(not SCRAWLS.is_dir(), reason=f"no folder of real maps at {SCRAWLS}")
def test_a_scrawled_dungeon_is_shut_in_until_its_doors_are_opened():
    scene = defilade.load(SCRAWLS / "scrawl-doors-stairs-pillars.ds")
    kinds = Counter(o.kind for o in scene.obstacles)
    assert (kinds["door"], kinds["pillar"]) == (8, 4)
    data = json.loads(defilade.dumps(scene))
    data["tokens"] = [{"id": "t1", "x": 21.5, "y": 16.5}, {"id": "t2", "x": 21.5, "y": 22.5}]
    assert not defilade.judge(defilade.loads(data), defilade.Query("t1", "t2")).contact
    data["obstacles"] = [{**o, "open": o["kind"] == "door"} for o in data["obstacles"]]
    assert defilade.judge(defilade.loads(data), defilade.Query("t1", "t2")).cover == "none"
