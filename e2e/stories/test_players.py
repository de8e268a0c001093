from playwright.sync_api import expect

from e2e.stories.scenes import DUEL


def test_the_table_plays_by_touch_in_its_own_view_which_outlasts_a_reload(newcomer, site_url):
    doors = [{"kind": "door", "points": [[x, -3], [x, 4]]} for x in (1, 5)]
    spy = {"id": "spy", "name": "Spy", "x": 5.5, "y": 1.5, "team": "Blue", "secret": True}
    player = newcomer(touch=True).visit(site_url)
    player.load(obstacles=doors, tokens=[*DUEL["tokens"], spy], focus=DUEL["focus"])
    player.press("Tactics", "View as the party", "Blue")
    expect(player("[data-token]")).to_have_count(1)
    for x in (5, 1):
        player.tap(x, 2)
    player.drag((0.5, 0.5), (1, 1), (1.5, 1.5))
    assert [door.get("open", False) for door in player.scene["obstacles"]] == [True, False]
    player.drop("map.json", b'{"format": "defilade", "version": 1}')
    player.reads("#notices", "Only the GM")
    player.saved()
    assert player.reload().token("a")["x"] == 1.5
    assert "Spy" not in player.page.content()
    for page, words in (("Attack", "Ash"), ("Turns", "Ash"), ("Tactics", "Cover map")):
        player.press(page)
        player.reads("#details", words)
        assert "Spy" not in player.page.content()
    player.press("Back to GM view")
    expect(player("[data-token]")).to_have_count(3)
