"""A new worker takes up the page where a dead one, or a closed page, left off."""

import json
from random import Random

import pytest

from defilade import dumps
from defilade.page.examples import GALLERY
from defilade.page.takeover import take_over
from defilade.scene import edits
from defilade.scene.changes import Change
from tests.page import driver
from tests.page.driver import DUEL, token, wall
from tests.page.test_any_order import wander

FIGHT = {
    **DUEL,
    "name": "Crypt",
    "tokens": [*DUEL["tokens"], token("lurker", 9.5, 4.5, team="Red", secret=True)],
    "obstacles": [wall((3, -3), (3, -1)), wall((3, -1), (3, 0), kind="door")],
}
NO_START = {
    **dict.fromkeys(("link", "held", "lastScene", "lastView"), ""),
    "awaitsFile": False,
    "unsent": None,
}


@pytest.fixture
def worker(visit, monkeypatch):
    """Starts a page as the main thread does, from these fields of its first message."""

    def start(embedded=False, **fields):
        message = {"stalled": [], "unfinished": [], "written": [], "checkpoint": None, **fields}
        message = json.loads(json.dumps({"start": NO_START, **message}))

        async def begin(page, *_):
            await take_over(page.session, message, lambda key: None)

        with monkeypatch.context() as patch:
            patch.setattr(driver.Page, "begin", begin)
            return visit(embedded)

    return start


def gestures(rng):
    def place():
        return rng.randrange(-2, 10) + 0.5, rng.randrange(-3, 6) + 0.5

    def drag(start):
        return [("down", *start), ("move", *place()), ("move", *(end := place())), ("up", *end)]

    def tap(at):
        return [("down", *at), ("up", *at)]

    return rng.choice(
        [
            [("tool", rng.choice(["wall", "low-wall", "door", "smoke", "ruler"])), *drag(place())],
            [("tool", "wall"), *(one for _ in range(4) for one in tap(place()))],
            [("tool", "token"), ("token-team", "Green"), *tap(place())],
            [("tool", "arrow"), ("tool-secret", True), *drag(place())],
            [("tool", "select"), *drag((0.5, 0.5))],
            [("tool", "select"), *tap((6.5, 0.5)), ("tab", "edit")],
            [("snapping",), ("all-grades", True), ("dialog", "menu"), ("dialog",)],
            [("view-as", "Blue"), *tap((0.5, 0.5)), ("gm-view",)],
            [("undo",), ("undo",), ("redo",)],
            [("view-as", "Blue"), *drag((0.5, 0.5)), ("undo",), ("undo",), ("gm-view",)],
        ]
    )


def shown(ui):
    regions = {name: ui.text(name) for name in ("headline", "hint", "details", "dialog")}
    return regions, ui.layers["walls"], ui.layers["tokens"], ui.layers["arrows"], ui.viewer.team


@pytest.mark.parametrize("seed", range(32))
def test_whenever_a_worker_dies_the_next_comes_to_the_same_page(visit, worker, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr("defilade.scene.edits.random_id", lambda find: _first_free(find))
    commands = [command for _ in range(5) for command in gestures(rng)]
    visit().load(**FIGHT)
    ui, journal = visit(), []
    for command in commands[: (death := rng.randrange(len(commands)))]:
        before = ui.checkpoint
        ui.send(*command)
        journal = [*journal, command] if ui.checkpoint is before else []

    second = worker(checkpoint=ui.checkpoint)
    for command in journal:
        second.send(*command)
    assert shown(second) == shown(ui)
    for command in commands[death:]:
        second.send(*command)
    assert "Both versions" not in second.text("notices")
    assert len([key for key in ui.store.texts if key.startswith("entry:")]) == 1
    assert visit().outlines() == second.outlines()

    for command in commands[death:]:
        ui.send(*command)
    assert second.outlines() == ui.outlines()
    assert (second.scene.tokens, second.scene.markings) == (ui.scene.tokens, ui.scene.markings)


@pytest.mark.parametrize("seed", range(8))
def test_undo_and_redo_give_the_same_scenes_in_a_new_worker(visit, worker, seed):
    rng, ui = Random(seed), visit()
    ui.send("example", GALLERY[seed % len(GALLERY)])
    for _ in range(80):
        wander(ui, rng, but=("example", "new"))
    ui.send("release")
    ui.send("gm-view")
    ui.send("undo")
    ours = ui.app.document
    theirs = worker(checkpoint=ui.checkpoint).app.document

    def written(steps, document):
        kept = [step for step in steps if step.opening is document.now.opening][-50:]
        return [(dumps(step.scene), step.parties) for step in kept]

    assert written(theirs.past, theirs) == written(ours.past, ours)
    assert written(theirs.future, theirs) == written(ours.future, ours)
    assert dumps(theirs.scene) == dumps(ui.viewer.focused(ours.scene))


def test_a_new_worker_can_undo_the_last_fifty_steps_and_keeps_no_more(visit, worker):
    ui = visit(embedded=True, secrets=True).load(**FIGHT)
    sizes = []
    for n in range(70):
        ui.app.document.commit(edits.put(ui.scene, edits.revise(ui.token("a"), y=n + 1.5)))
        ui.paint()
        sizes.append(sum(text is not None for text in ui.checkpoint["texts"].values()))
    assert sizes[-1] == sizes[-15]
    second = worker(embedded=True, checkpoint=ui.checkpoint)
    while second.app.document.past:
        before = second.scene
        second.app.document.undo()
        assert [one.id for one in Change.between(before, second.scene).new] == ["a"]
    assert second.token("a").y == 20.5


def test_a_player_can_undo_in_a_new_worker_only_what_they_could_before(visit, worker):
    ui = visit().load(**DUEL)
    ui.drag((6.5, 0.5), (6.5, 1.5))
    ui.send("view-as", "Blue")
    ui.drag((0.5, 0.5), (0.5, 1.5))
    second = worker(checkpoint=ui.checkpoint)
    second.send("undo")
    second.send("undo")
    assert (second.token("a").y, second.token("t").y) == (0.5, 1.5)


def _first_free(find):
    return next(key for n in range(999) if not find(key := f"new{n}"))


def test_an_edit_sends_only_the_chunk_that_it_touches(visit):
    ui = visit(embedded=True, secrets=True).load(
        obstacles=[wall((x, 0), (x, 1)) for x in range(1000)]
    )
    ui.app.document.commit(edits.remove(ui.scene, ui.scene.obstacles[600]))
    texts = ui.session.aftermath()["checkpoint"]["texts"]
    assert sum(text.count('"points"') for text in texts.values() if text) == 249
    assert ui.session.aftermath()["checkpoint"]["texts"] == {}


def test_a_save_that_landed_after_the_checkpoint_is_not_taken_for_another_tabs(visit, worker):
    ui = visit().load(**FIGHT)
    checkpoint, key = ui.checkpoint, f"entry:{ui.checkpoint['sceneId']}:"
    ui.press("Wall")
    ui.drag((8, -2), (8, 3))
    written = [[key, checkpoint["entry"], ui.store.texts[key]]]
    second = worker(checkpoint=checkpoint, written=written)
    assert "Both versions" not in second.text("notices")
    assert visit().outlines() == second.outlines() == [o["points"] for o in FIGHT["obstacles"]]


def test_another_tabs_edit_outlasts_a_new_worker_that_has_one_of_its_own(visit, worker, store):
    ui, other = visit().load(**FIGHT), visit()
    other.press("Wall")
    other.drag((8, -2), (8, 3))
    second = worker(checkpoint={**ui.checkpoint, "isStored": False})
    assert "Both versions are kept" in second.text("notices")


def test_what_storage_refused_is_in_the_checkpoint(visit, worker, store):
    store.problem = driver.FULL
    ui = visit().load(**FIGHT)
    second = worker(checkpoint=ui.checkpoint, unfinished=ui.session.status()["writes"])
    assert second.outlines() == ui.outlines()
    assert "Not saved" in second.text("top")


def test_an_untouched_example_is_not_stored_by_a_new_worker(visit, worker, store):
    assert worker(checkpoint=visit().checkpoint).scene.tokens
    assert not store.texts


def test_an_embed_keeps_its_readers_moves_and_can_still_be_reset(visit, worker):
    embed = visit(embedded=True).load(**FIGHT)
    embed.drag((0.5, 0.5), (1.5, 2.5))
    second = worker(embedded=True, checkpoint=embed.checkpoint)
    assert (second.token("a").x, second.token("a").y) == (1.5, 2.5)
    assert "lurker" not in json.dumps(embed.checkpoint)
    second.press("Reset")
    assert (second.token("a").x, second.token("a").y) == (0.5, 0.5)


def test_a_teams_view_is_never_the_gms_for_a_frame(visit, worker, monkeypatch):
    ui = visit().load(**FIGHT)
    ui.send("view-as", "Blue")
    frames, paint = [], driver.Page.paint
    monkeypatch.setattr(driver.Page, "paint", lambda p: frames.append(paint(p)) or frames[-1])
    assert worker(checkpoint=ui.checkpoint).viewer.team == "Blue"
    assert frames
    assert "lurker" not in json.dumps(frames)


@pytest.mark.parametrize("is_stored", [True, False], ids=["stored", "the example"])
def test_what_a_page_closed_on_is_done_by_the_next(visit, worker, is_stored):
    ui = visit().load(**FIGHT) if is_stored else visit()
    ui.press("Wall")
    commands = [["down", 20, -2], ["move", 20, 3], ["up", 20, 3], ["download", "scene"]]
    unsent = {"view": ui.session.status()["view"], "commands": commands}
    again = worker(start={**NO_START, "unsent": unsent})
    assert again.outlines() == visit().outlines() == [*ui.outlines(), [(20, -2), (20, 3)]]
    assert again.app.hand.tool.name == "select"
    assert "download" not in [name for name, *_ in again.effects]


def test_it_is_not_done_to_a_scene_that_has_changed_since(visit, worker):
    ui = visit().load(**FIGHT)
    unsent = {"view": ui.session.status()["view"], "commands": [["select-all"], ["delete"]]}
    ui.drag((0.5, 0.5), (1.5, 2.5))
    assert worker(start={**NO_START, "unsent": unsent}).outlines() == ui.outlines()


def test_a_teams_view_that_a_page_closed_on_is_entered_by_the_next(visit, worker):
    ui = visit().load(**FIGHT)
    unsent = {"view": ui.session.status()["view"], "commands": [["view-as", "Blue"]]}
    again = worker(start={**NO_START, "unsent": unsent})
    assert (again.viewer.team, again.asked("remember-view")) == ("Blue", ["Blue"])


def test_a_cover_map_is_drawn_again(visit, worker):
    ui = visit().load(**FIGHT)
    ui.send("study", "cover")
    assert worker(checkpoint=ui.checkpoint).app.studies.results == ui.app.studies.results != []


@pytest.mark.parametrize("between", [("move", 21, 25), ("release",)])
def test_a_pan_ends_as_no_tap_and_no_long_press(duel, between):
    duel.send("down", 20, 20)
    duel.send(*between)
    duel.send("up", 21, 25, 0.02, True, False, True)
    assert (duel.viewer.selection, duel.app.layout.expanded) == (("a",), False)
