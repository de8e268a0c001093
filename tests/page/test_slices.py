"""Long work is spread over frames, and ends as it would have in one go."""

import json

import pytest

from bench import heavy
from defilade.page import session
from defilade.players import sight
from tests.page.driver import token, wall


def _frames(ui, *command):
    """The progress that each frame reports, until the map is done."""
    ui.session.send(command, True)
    progress = [ui.paint()["state"]["progress"]]
    while progress[-1] < 1:
        progress.append(ui.paint()["state"]["progress"])
    return progress


@pytest.mark.parametrize("feet", [15, 70], ids=["in squares", "as a fill"])
def test_a_wrapping_burst_spreads_in_slices_before_anyone_is_judged(visit, monkeypatch, feet):
    scene = json.dumps(heavy.wrapping("forest", feet, 200))
    whole, sliced = visit(), visit()
    whole.send("load", scene)
    whole.press("Attack")
    monkeypatch.setattr(session, "_SLICE_SECONDS", -1)
    sliced.session.send(["load", scene], True)
    first = sliced.paint()
    assert first["again"]
    assert sliced.text("headline", "why", "corner", "details") == "Working out the area"
    assert "A forest" in sliced.text("top")
    assert "effect-edge" in sliced.drawn("areas")

    progress = _frames(sliced, "tab", "attack")
    assert len(progress) > 10
    assert progress == sorted(progress)
    assert all(sliced.layers[name] == whole.layers[name] for name in ("areas", "badges"))
    assert 'id="caught"' in whole.regions["details"]
    assert all(sliced.regions[name] == whole.regions[name] for name in ("why", "details"))


def test_the_gms_card_does_not_linger_while_an_area_spreads_for_the_players(ui, monkeypatch):
    scene = heavy.wrapping("forest", 70, 200)
    scene["areas"][0]["source"] = "t0"
    scene["tokens"] = [{**scene["tokens"][1], "id": "lurker", "secret": True}, *scene["tokens"]]
    ui.send("load", json.dumps(scene))
    ui.press("Attack")
    assert all("lurker" in ui.text(name) for name in ("why", "details"))
    monkeypatch.setattr(session, "_SLICE_SECONDS", -1)
    ui.session.send(["view-as", "Blue"])
    assert ui.paint()["state"]["progress"] < 1
    assert "lurker" not in "".join(ui.regions.values())


def test_an_armys_fog_is_worked_out_from_few_of_its_members_and_leaves_none_in_it(ui, monkeypatch):
    looked, look = [], sight.seen_from_center
    monkeypatch.setattr(
        sight, "seen_from_center", lambda *a, **k: looked.append(a[1]) or look(*a, **k)
    )
    ui.send("load", json.dumps(heavy.crowd(400, 200)))
    ui.send("view-as", "Blue")
    army = ui.viewer.context.watchers("Blue")
    assert 0 < len(looked) < len(army) / 3
    assert all(ui.viewer.copy.in_view[None].holds(member.center) for member in army)
    assert 'class="fog"' in ui.drawn("unexplored")


def test_the_gms_cover_map_does_not_linger_either(ui, monkeypatch):
    scene = heavy.wrapping("forest", 70, 200)
    scene["areas"][0]["source"] = "t0"
    ui.send("load", json.dumps(scene))
    ui.send("study", "cover")
    assert ui.drawn("cells")
    monkeypatch.setattr(session, "_SLICE_SECONDS", -1)
    ui.session.send(["view-as", "Blue"])
    assert ui.paint()["state"]["progress"] < 1
    assert not ui.drawn("cells")


@pytest.mark.parametrize("change", ["viewer", "rules", "scene"])
def test_in_a_crowd_no_badge_lingers_that_would_now_mean_something_else(visit, monkeypatch, change):
    crowd = [token(f"r{n}", 6.5 + n // 15, n % 15 * 2 + 0.5, team="Red") for n in range(45)]
    scene = {"tokens": [token("a", 0.5, 0.5, team="Blue"), *crowd], "focus": {"source": "a"}}
    glass = wall((3, -40), (3, 60), kind="window", secret=True)
    command = {
        "viewer": ["view-as", "Blue"],
        "rules": ["rules", "dnd5e"],
        "scene": ["load", json.dumps({"format": "defilade", "version": 1, **scene})],
    }[change]
    whole, sliced = (visit().load(obstacles=[glass], **scene) for _ in range(2))
    assert "error" not in whole.send(*command)
    monkeypatch.setattr(session, "_SLICE_SECONDS", -1)
    sliced.session.send(command, True)
    assert sliced.paint()["state"]["progress"] < 1
    assert sliced.layers["badges"].items() < whole.layers["badges"].items()
