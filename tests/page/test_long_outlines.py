"""No dashed outline is drawn far beyond the view, however large the thing."""

import re

import pytest

from defilade.render.picture import Cropping, bare_map, picture_of
from defilade.render.theme import DASHED
from tests.page.driver import token, wall
from tests.page.test_players_screen import Window

FAR = 9000
ACROSS = [-FAR, 1], [FAR, 2]
SEER = token("a", 0.5, 0.5, team="Blue", senses={"darkvision": 5 * FAR})
VAST = {
    "ambient": "dark",
    "tokens": [SEER, token("t", FAR, 4.5, team="Red")],
    "focus": {"source": "a", "target": "t"},
    "obstacles": [
        wall([3, -FAR], [3, FAR]),
        wall(*ACROSS, top=10),
        wall([1, 1], [FAR, 2], kind="door", open=True),
        wall(*ACROSS, kind="door", secret=True),
        *(wall(*ACROSS, kind=kind) for kind in ("low-wall", "rubble", "bars")),
    ],
    "regions": [{"kind": "mist", "points": [*ACROSS, [0, FAR]]}],
    "areas": [{"shape": "line", "x": 1, "y": 1, "length": 5 * FAR}],
}


def dashed(markup):
    paths = re.findall(r'<path class="([\w-]+)" d="([^"]*)"', markup)
    return [(cls, data) for cls, data in paths if cls in DASHED]


def reach(markup):
    """The largest number in any dashed outline."""
    numbers = re.findall(r"[\d.]+", " ".join(data for _, data in dashed(markup)))
    return max(map(float, numbers))


def test_at_rest_and_in_a_drag(ui):
    ui.load(**VAST)
    classes = {cls for cls, _ in dashed(ui.drawn())}
    assert classes >= {"core-high", "core-secret", "swing", "region-edge-mist", "effect-edge"}
    assert reach(ui.drawn()) < 50
    ui.send("down", 0.5, 0.5, 0.02, False, False)
    ui.send("move", 1.5, 4.5, 0.02, False, False)
    ui.paint(hurried=True)
    assert reach(ui.drawn()) < 50


def test_the_ring_of_darkvision_shows_when_the_camera_gets_there(ui):
    ui.load(ambient="dark", tokens=[SEER], focus={"source": "a"})
    assert not dashed(ui.drawn("light"))
    ui.send("view", FAR - 10, -6, FAR + 10, 6, 0.02)
    ((cls, data),) = dashed(ui.drawn("light"))
    assert cls == "night-sight"
    ends = re.findall(r"([\d.]+) (-?[\d.]+)(?=[AM]|$)", data)
    assert all(float(x) == pytest.approx(FAR + 0.5, abs=0.1) for x, _ in ends)
    assert sorted({float(y) for _, y in ends}) == [-26, 0.5, 26]


def test_a_small_pan_sends_nothing_and_what_was_deleted_stays_gone(ui):
    ui.load(obstacles=[wall(*ACROSS, kind="low-wall")])
    ui.send("view", 0, 0, 20, 12, 0.02)
    before = ui.drawn("walls")
    ui.send("view", 5, 0, 25, 12, 0.02)
    assert ui.drawn("walls") == before
    ui.send("view", 500, 0, 520, 12, 0.02)
    assert reach(ui.drawn("walls")) == 540
    ui.load()
    ui.send("view", 0, 0, 20, 12, 0.02)
    assert not ui.drawn("walls")


def test_on_the_players_screen(ui):
    window = Window(ui.load(party="Blue", ambient="dark", tokens=[SEER], focus={"source": "a"}))
    assert 'class="night-dark"' in (sent := markup_of(window.look()))
    assert not dashed(sent)
    there = [FAR - 10, -6, FAR + 10, 6]
    ui.send("screen-view", there, 0.02, there, by_host=True)
    assert [cls for cls, _ in dashed(markup_of(window.look()))] == ["night-sight"]


def test_in_pictures(ui):
    assert reach(picture_of(ui.load(**VAST).scene, cropping=Cropping((0, 0, 12, 8))).svg) < 50
    scene = ui.load(ambient="dark", tokens=[SEER], focus={"source": "a"}).scene
    for svg in (picture_of(ui.viewer.focused(scene)).svg, bare_map(ui.viewer.focused(scene), 600)):
        assert f"a{FAR}.000" in svg
        assert not dashed(svg)


def markup_of(frames):
    return "".join(piece[2] or "" for frame in frames for piece in frame["layers"] if piece[2:])
