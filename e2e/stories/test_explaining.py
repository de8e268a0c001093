from playwright.sync_api import expect

from defilade.rules.catalog import Games
from e2e.stories.scenes import COVERED, DUEL, token, wall


def test_the_card_shows_why_and_the_gm_has_the_last_word(tablet):
    tablet.load(**COVERED)("#reason").tap()
    tablet.reads("#eye-view", "low wall")
    tablet.reads("#side-view", "3.5 ft")
    tablet.reads("#return-shot", "No cover")
    tablet.press("3/4", "Copy ruling")
    tablet.reads("#notices", "copied")
    ruling = tablet.page.evaluate("navigator.clipboard.readText()")
    assert ruling.startswith("Ash to Thorn: Three-quarters cover")
    assert "[GM]" in ruling
    tablet.press("Compare games")
    expect(tablet(".compare button")).to_have_count(len(Games()))


def test_a_cover_map_fills_in_and_does_not_hold_up_a_drag(tablet):
    # In fog every square takes the full rules, so the work outlasts the tap on Stop.
    fog = {"kind": "fog", "points": [[-60, -60], [60, -60], [60, 60], [-60, 60]]}
    tablet.load(**COVERED, regions=[fog])
    tablet.press("Menu", *["Zoom out"] * 6, "Close", "Tactics")
    tablet.button("From the attacker").tap()
    expect(tablet("#layer-cells path").first).to_be_attached()
    tablet.hold((0.5, 0.5), (5, 3), (9.5, 0.5))
    tablet.reads("#headline", "No cover")
    tablet.fingers("touchEnd")
    tablet.press("Stop")
    tablet.reads("#study-done", "squares")


def test_where_to_stand_and_who_sees_whom(tablet):
    tablet.load(obstacles=[wall((2, 2), (2, 4), kind="low-wall")], **DUEL)
    tablet.press("Tactics", "Where should I stand?")
    tablet("#stands button").first.tap()
    tablet("#reason").tap()
    tablet.reads("#return-shot", "Half cover")
    tablet.press("Tactics", "Who sees whom")
    tablet("#sightings button").last.tap()
    tablet.reads("#headline .parties", "ThornAsh")


def test_the_player_view_shows_only_what_the_team_perceives(tablet):
    lurker = token("lurker", 6.5, 4.5, name="Lurker", team="Red")
    walls = [wall((3, 2), (9, 2)), wall((3, 2), (3, 6), kind="door", secret=True)]
    tablet.load(obstacles=walls, tokens=[*DUEL["tokens"], lurker], focus=DUEL["focus"])
    tablet.press("Tactics")
    tablet.enter("View as", "Blue")
    assert "lurker" not in tablet.page.content().lower()
    expect(tablet("#map .core-secret")).to_have_count(0)
    tablet.press("Back to GM view")
    expect(tablet('[data-token="lurker"]')).to_be_visible()
