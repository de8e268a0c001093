import re

import pytest

from defilade.geometry.plane import contains
from tests.page.driver import DUEL, token, wall
from tests.page.sheet_pages import all_markup

SECRETS = {
    "obstacles": [
        wall((3, 2), (3, 5)),
        wall((3, 5), (3, 6), kind="door", secret=True, name="Bookcase"),
        wall((3, 6), (3, 30)),
    ],
    "tokens": [
        *DUEL["tokens"],
        token("lurker", 5.5, 12.5, name="Lurker", team="Red"),
        token("ghost", 3.5, 0.5, name="Ghost", team="Red", invisible=True),
    ],
    "notes": "The butler did it",
    "focus": DUEL["focus"],
}


def test_the_cover_map_shades_the_squares_in_view(ui):
    ui.load(obstacles=[wall((3, -30), (3, 30))], **DUEL)
    ui.send("view", -2, -2, 8, 4, 0.02)
    ui.press("Tactics", "From the attacker")
    ranks = {cell.center: cell.rank for cell in ui.app.studies.results}
    assert (ranks[2.5, 2.5], ranks[3.5, 2.5]) == (0, 4)
    assert "cross" in ui.drawn("cells")
    ui.press("From all of Red")
    assert {cell.center: cell.rank for cell in ui.app.studies.results}[2.5, 2.5] == 4
    ui.press("From all of Red")
    assert not ui.drawn("cells")


def test_a_study_fills_in_by_slices_and_can_be_stopped(duel):
    duel.send("view", -50, -50, 50, 50, 0.1)
    duel.send("tab", "tactics")
    duel.app.studies.choose("cover")
    assert duel.paint()["again"]
    found = len(duel.app.studies.results)
    assert 0 < found < 10_000
    assert not duel.paint(hurried=True)["again"]
    duel.send("stop-study")
    assert len(duel.app.studies.results) == found


def test_where_to_stand_moves_the_token_to_better_cover(ui):
    ui.load(obstacles=[wall((2, 3), (2, 5), kind="low-wall")], **DUEL)
    ui.press("Tactics", "Where should I stand?")
    assert "1 Half cover from every foe Thorn has no cover" in ui.text("details")
    ui.send("stand", 1.5, 4.5)
    ui.press("Why")
    assert "Return shot Half cover" in ui.text("details")


def test_who_sees_whom_leads_to_the_shot(ui):
    ui.load(**SECRETS).press("Tactics", "Who sees whom")
    assert ui.text("dialog").count("Unseen") >= 3
    ui.press("Unseen Full")
    assert (ui.viewer.source, ui.viewer.target) == ("a", "lurker")


@pytest.mark.parametrize(
    "steps",
    [
        ["Why"],
        ["Attack", "Hide"],
        ["Attack", "Area"],
        ["Why", "Compare games"],
        ["Turns"],
        ["Edit"],
        ["From the attacker"],
        ["From all of Red"],
        ["Where should I stand?"],
        ["Who sees whom"],
        ["Share"],
    ],
    ids=" ".join,
)
def test_the_player_view_leaks_nothing(ui, steps):
    ui.load(**SECRETS)
    assert "Ghost is in the way" in ui.text("why")
    ui.press("Tactics")
    ui.enter("View as", "Blue")
    ui.tap(0.5, 0.5)
    ui.press(*steps)
    everything = all_markup(ui) + ui.drawn()
    for secret in ("Lurker", "lurker", "Ghost", "ghost", "Bookcase", "core-secret", "butler"):
        assert secret not in everything


def test_in_the_player_view_a_secret_door_is_a_wall_and_the_map_is_locked(ui):
    ui.load(**SECRETS).send("view-as", "Blue")
    before = ui.scene
    ui.tap(3, 5.5)
    ui.keys("w", "Ctrl+a", "Delete")
    ui.drag((1, 8), (2, 9))
    assert ui.scene is before


def test_a_token_appears_in_the_player_view_once_it_is_seen(ui):
    ui.load(**SECRETS).send("view-as", "Blue")
    ui.drag((0.5, 0.5), (4.5, 8.5))
    assert "lurker" in ui.layers["tokens"]
    assert ui.scene.notes == "The butler did it"


def test_the_player_view_covers_unseen_ground_and_outlasts_a_reload(ui, visit):
    ui.load(**SECRETS)
    assert not ui.drawn("fog")
    ui.send("view-as", "Blue")
    again = visit(team=ui.asked("remember-view")[0])
    assert again.drawn("fog") == ui.drawn("fog") != ""
    assert "lurker" not in again.layers["tokens"]


def test_undo_and_redo_in_the_player_view_stop_short_of_the_gms_steps(ui):
    ui.load(**SECRETS)
    ui.send("set", "t", "secret", True)
    ui.send("set", "t", "name", "Later")
    ui.send("undo")
    ui.send("view-as", "Blue")
    entered = ui.scene
    for step in ("redo", "undo"):
        ui.send(step)
        assert ui.scene is entered
    ui.drag((0.5, 0.5), (1.5, 1.5))
    ui.keys("Ctrl+z", "Ctrl+z", "Ctrl+z")
    assert ui.scene is entered
    ui.send("redo")
    assert ui.token("a").x == 1.5
    ui.send("gm-view")
    ui.keys("Ctrl+z", "Ctrl+z")
    assert not ui.token("t").secret


def test_players_move_only_their_own_tokens_and_change_no_rules(ui):
    ui.load(**SECRETS).send("view-as", "Blue")
    before = ui.scene
    ui.drag((6.5, 0.5), (6.5, 1.5))
    ui.send("swap")
    ui.keys("ArrowDown")
    ui.send("stand", 9.5, 0.5)
    ui.send("rules", "dnd5e")
    assert "Only the GM" in ui.text("notices")
    assert ui.scene is before


def test_the_fog_waits_for_a_token_to_be_put_down(ui):
    ui.load(**SECRETS).send("view-as", "Blue")
    before = ui.drawn("fog")
    ui.send("down", 0.5, 0.5)
    ui.send("move", 4.5, 8.5)
    assert ui.drawn("fog") == before
    ui.send("up", 4.5, 8.5)
    assert ui.drawn("fog") != before


def test_in_the_dark_the_fog_lifts_only_for_light_and_darkvision(ui):
    owl = token("a", 0.5, 0.5, team="Blue", senses={"darkvision": 30})
    lamp = {"id": "lamp", "x": 20, "y": 0, "bright": 5, "dim": 10}
    ui.load(ambient="dark", tokens=[owl], lights=[lamp]).send("view-as", "Blue")
    (data,) = re.findall(r' d="M[^M]*M([^"]+)"', ui.drawn("fog"))
    holes = [
        list(zip(numbers[::2], numbers[1::2], strict=True))
        for ring in data.split("M")
        for numbers in [[float(number) for number in ring.rstrip("Z").split()]]
    ]
    shown = [any(contains(hole, (x, 0.1)) for hole in holes) for x in (6, 8, 17, 19, 23)]
    assert shown == [True, False, False, True, False]
