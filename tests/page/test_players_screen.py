"""The second window, as the frames that it is sent."""

import json
import random
from random import Random

import pytest

from tests.page.driver import DUEL, MemoryStore, Page, Parsed, token, wall
from tests.players.tombs import tomb
from tests.players.twins import HUSH, plain_scene, with_secrets
from tests.rules.scenes import box

DOOR = wall((3, -9), (3, 9), kind="door", id="door")


class Window:
    def __init__(self, ui, is_open=False):
        self.ui, self.sent = ui, []
        if not is_open:
            ui.press("Menu", "Players' screen")
            assert ui.asked("open-screen") == []
        ui.send("screen-opened", not is_open, by_host=True)
        ui.send("screen-view", [-9, -9, 30, 20], 0.02, [-9, -9, 30, 20], by_host=True)

    def look(self):
        """All that it has been sent since the last look."""
        frames = [effect[1] for effect in self.ui.effects if effect[0] == "to-screen"]
        self.ui.effects.clear()
        for frame in frames:
            if frame["afresh"]:
                self.pieces, self.regions = {}, {}
            self.regions |= frame["regions"]
            self.camera = frame["camera"] or self.camera
            for layer, key, *change in frame["layers"]:
                self.pieces[layer, key] = change and change[1]
        self.sent += frames
        return frames

    @property
    def tokens(self):
        self.look()
        return {key: at for (layer, key), at in self.pieces.items() if layer == "tokens" and at}

    def text(self, region):
        self.look()
        return " ".join(Parsed(self.regions[region]).text.split())


def test_it_follows_a_door_a_drag_and_a_turn(ui):
    window = Window(ui.load(obstacles=[DOOR], **DUEL))
    assert (list(window.tokens), window.text("headline")) == (["a"], "")
    ui.tap(3, 3)
    assert "Ash Thorn 30 ft No cover" in window.text("headline")
    ui.send("down", 0.5, 0.5)
    ui.send("move", 1.7, 2.4)
    assert window.tokens["a"] == "translate(1.7 2.4)"
    ui.send("up", 1.7, 2.4)
    ui.keys("]")
    assert window.text("turn").startswith("Round 1 A Ash")
    ui.keys("]")
    assert window.text("turn") == "Round 1 The GM's turn"


def test_a_foe_that_is_dragged_shows_only_where_the_team_would_see_it(ui):
    window = Window(ui.load(obstacles=[wall(*box(8, -2, 12, 3))], **DUEL))
    ui.send("down", 6.5, 0.5)
    for x, shown in ((5.5, True), (9.5, False), (4.5, True), (10.5, False)):
        ui.send("move", x, 0.5)
        assert ("t" in window.tokens) == shown
    assert "(9.5 " not in json.dumps(window.sent)


@pytest.mark.parametrize("seed", range(7))
def test_it_is_sent_the_same_whatever_the_secrets_and_whatever_is_done_to_them(visit, seed):
    plain, loop, sent = plain_scene(seed), visit().loop, []
    for twin in (plain, with_secrets(plain, seed, "Blue")):
        ui, rng = Page(loop, MemoryStore()), Random(seed)
        ui.send("load", json.dumps(twin | {"party": "Blue"}))
        window = Window(ui)
        for spy in (one for one in ui.scene.tokens if one.secret and one.x > 50):
            ui.send("set", spy.id, "x", "61.5")
        for step in range(8):
            random.seed(step)
            source, target = rng.sample([f"t{i}" for i in range(7)], 2)
            ui.send("shot", source, target)
            ui.send("arrow", rng.choice([-1, 1]), 0, False)
            # A foe's own range decides whether it can attack, and a lurker may bend a roll.
            if ui.token(source).team == "Blue":
                ui.send("act", rng.choice(["hit", "miss"]))
        window.look()
        sent.append(json.dumps(window.sent))
    assert sent[0] == sent[1]
    assert HUSH not in sent[1]


def test_its_art_is_cut_and_tells_nothing_of_the_rest(visit):
    sent = []
    for beyond, key in ((1, "aa11"), (2, "bb22")):
        ui, scene = visit(), tomb(0, beyond) | {"party": "Blue"}
        ui.store.held.add(key)
        ui.load(
            **scene | {"picture": scene["picture"] | {"hash": key}, "assets": {key: f"asset:{key}"}}
        )
        window = Window(ui)
        name, _, source, frame, *_ = ui.asked("cut")
        sent.append(json.dumps(window.look()))
        assert (source, list(frame)) == (key, pytest.approx([0.1, 1 / 6, 0.5, 5 / 6]))
        assert f"asset:{name}" in sent[-1]
    assert sent[0] == sent[1]


def reloaded(ui, visit, settings):
    """The page and its window after a reload, or with no `settings` in a new tab."""
    page = visit(last=ui.app.document.home.id)
    page.send("screen-restored", *(settings or [None, False, False, None]), by_host=True)
    return Window(page, is_open=True)


def test_it_shows_only_fog_until_the_party_is_named_and_then_keeps_to_it(ui, visit):
    window = Window(ui.load(obstacles=[DOOR], tokens=DUEL["tokens"][::-1]))
    assert (window.tokens, window.text("headline")) == ({}, "Waiting for the GM")
    assert "Which team do the players play?" in ui.text("notices")
    ui.press("Blue")
    assert (list(window.tokens), ui.text("notices")) == (["a"], "")
    assert list(reloaded(ui, visit, None).tokens) == ["a"]


def test_it_follows_the_party_of_each_scene_and_no_team_carries_over(ui):
    window = Window(ui.load(obstacles=[DOOR], **DUEL))
    ui.press("What the players' screen shows")
    ui.enter("Team", "Red")
    assert (list(window.tokens), ui.scene.party) == (["t"], "Blue")
    ui.load(obstacles=[DOOR], **DUEL)
    assert ui.asked("remember-screen") == [[None, False, False, None, 0]]
    assert list(window.tokens) == ["a"]
    window.sent.clear()
    ui.load(tokens=[token("boss", 1.5, 1.5, team="Blue", name=HUSH)])
    assert (window.tokens, HUSH in json.dumps(window.sent)) == ({}, False)
    ui.load(obstacles=[DOOR], **DUEL | {"party": "Red"})
    assert list(window.tokens) == ["t"]


def test_a_team_chosen_for_it_outlasts_a_reload_of_that_scene_alone(ui, visit):
    Window(ui.load(obstacles=[DOOR], **DUEL))
    ui.press("What the players' screen shows")
    ui.enter("Team", "Red")
    [settings] = ui.asked("remember-screen")
    assert list(reloaded(ui, visit, settings).tokens) == ["t"]
    other = visit().load(obstacles=[DOOR], **DUEL)
    assert list(reloaded(other, visit, settings).tokens) == ["a"]
    # An earlier release kept a team that it had guessed, for every scene.
    assert list(reloaded(ui, visit, ["Red", False, False, None]).tokens) == ["a"]


def test_its_camera_follows_the_gms_only_if_asked_and_holds_still_under_miniatures(duel):
    window = Window(duel)
    window.look()
    duel.send("view", 40, 40, 50, 50, 0.02)
    assert not any(frame["camera"] for frame in window.look())
    duel.press("What the players' screen shows")
    duel.enter("Follow my camera", True)
    assert window.look()[-1]["camera"]["boxes"] == [[40, 40, 50, 50]]
    duel.enter("Follow my camera", False)
    duel.enter("True size", True)
    assert "Its diagonal" in duel.enter("Its diagonal, inches", "big")["error"]
    duel.enter("Its diagonal, inches", "42,5")
    assert duel.asked("remember-screen") == [[None, False, True, 42.5, 0]]
    assert window.look()[-1]["camera"]["inches"] == 42.5
    duel.send("set", "a", "x", "90.5")
    assert not any(frame["camera"] for frame in window.look())


def test_a_closed_window_costs_nothing_and_a_blocked_one_says_what_to_do(duel):
    watchers = len(duel.app.document.watchers)
    Window(duel)
    duel.send("screen-closed", by_host=True)
    assert len(duel.app.document.watchers) == watchers
    duel.send("screen-blocked", by_host=True)
    assert "Allow pop-ups for this page" in duel.text("notices")


def test_the_gm_reveals_hides_and_resets_a_teams_ground(ui, visit):
    rooms = [wall(*box(-2, -2, 3, 3)), wall(*box(5, -2, 9, 3)), wall((6, 2), (8, 2), kind="rubble")]
    ui.load(obstacles=rooms, **DUEL)

    def kinds():
        return sorted(o.kind for o in ui.app.sharing.copy_for("Blue").scene.obstacles)

    assert kinds() == ["wall"]
    ui.press("Tactics", "Fog of war")
    ui.tap(7, 0)
    assert kinds() == ["rubble", "wall", "wall"]
    assert visit().scene.explored == ui.scene.explored != ()
    assert list(Window(ui).tokens) == ["a"]
    ui.press("Hide again")
    ui.drag((4, 1), (10, 4))
    assert kinds() == ["wall", "wall"]
    ui.press("Reset")
    assert (kinds(), ui.scene.explored) == (["wall"], ())


def test_it_shows_nobody_until_the_only_team_is_named_as_the_party(ui):
    window = Window(ui.load(tokens=[token("a", 0.5, 0.5, team=""), token("b", 2.5, 0.5)]))
    assert window.tokens == {}
    assert "only fog until their tokens have a team" in ui.text("notices")
    ui.send("set", "b", "team", "Owls")
    assert window.tokens == {}
    ui.press("Owls")
    assert set(window.tokens) == {"a", "b"}
