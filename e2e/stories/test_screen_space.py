"""How few controls show, and how much of the screen is the map's. Every addition must fit these."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from e2e.stories.scenes import DUEL, token

# The most controls, and the least share of the screen that the map has.
TABLET, PHONE = (20, 0.65), (14, 0.6)
SCREENS = {
    (1180, 820): TABLET,
    (1024, 768): TABLET,
    (820, 1180): TABLET,
    (390, 844): PHONE,
    (360, 740): PHONE,
    (390, 664): PHONE,
    (844, 390): PHONE,
    (667, 375): PHONE,
}
# The controls that are drawn, each with whether something else lies over its middle.
CONTROLS = """() => [...document.querySelectorAll("button, input, select, summary, a[href]")]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .map((one) => {
        const { x, y, width, height } = one.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        return { name: one.ariaLabel ?? one.textContent, covered: !one.contains(top) };
    })"""
MAP_SHARE = """() => {
    // The map is hit just as well without its drawing, which takes long to search.
    const sheets = document.querySelectorAll("#map > svg");
    for (const { style } of sheets) style.display = "none";
    const hits = [];
    for (let x = 4; x < innerWidth; x += 24) {
        for (let y = 1; y < innerHeight; y += 4) {
            hits.push(Boolean(document.elementFromPoint(x, y).closest("#map")));
        }
    }
    for (const { style } of sheets) style.display = "";
    return hits.filter(Boolean).length / hits.length;
}"""


def resize(player, width, height):
    player.page.set_viewport_size({"width": width, "height": height})
    player.settle()


def check_every_screen(player, moment):
    for size, (most, least) in SCREENS.items():
        resize(player, *size)
        for part in ("#grade", "#reason", "#glimpse"):
            expect(player(part)).to_be_in_viewport(ratio=1)
        controls = player.page.evaluate(CONTROLS)
        assert len(controls) <= most, (moment, size, [one["name"] for one in controls])
        assert [one["name"] for one in controls if one["covered"]] == [], (moment, size)
        assert player.page.evaluate(MAP_SHARE) >= least, (moment, size)
    resize(player, 1180, 820)


def test_few_controls_show_and_the_map_has_most_of_the_screen(newcomer, site_url):
    player = newcomer(touch=True).visit(site_url)
    check_every_screen(player, "the first screen")
    player.press("D&D 5e")
    check_every_screen(player, "with a game")
    player("[data-token=goblin]").tap()
    check_every_screen(player, "with a token's bar")
    player.press("Attack", "Less")
    check_every_screen(player, "with dice")
    player.press("Turns", "Start the fight")
    player("[data-token=goblin]").tap()
    check_every_screen(player, "in a fight")
    player.press("Attack", "Miss", "Less", "Undo", "Redo")
    check_every_screen(player, "with real dice")


@pytest.mark.parametrize("size", [(390, 844), (390, 664), (844, 390)], ids=str)
@pytest.mark.parametrize("apart", [(2, 1), (3, 12), (18, 4)], ids=str)
def test_an_open_sheet_leaves_the_pair_in_view_and_large_enough_to_hit(tablet, size, apart):
    resize(tablet, *size)
    pair = [token("a", 0.5, 0.5), token("t", 0.5 + apart[0], 0.5 + apart[1])]
    tablet.load(tokens=pair, focus={"source": "a", "target": "t"})
    before = tablet.view
    for name in ("More", "Attack", "Turns", "Tactics"):
        tablet.press(name)
        for key in "at":
            tablet.page.wait_for_function(
                "(disc) => document.querySelector(disc).getBoundingClientRect().width >= 30",
                arg=f"[data-token={key}] .rim",
            )
            tablet(f"[data-token={key}]").tap(trial=True)
    tablet.press("Less")
    assert tablet.view == before


@pytest.mark.parametrize("size", [(1180, 820), (390, 664), (844, 390)], ids=str)
def test_notices_cover_no_control(tablet, size):
    resize(tablet, *size)
    tablet.drop("empty.uvtt", b'{"line_of_sight": []}')
    tablet.reads("#notices", "Take it back")
    tablet.drop("broken.json", b"{not json")
    expect(tablet("#notices [role=alert]")).to_be_visible()
    parts = ["#notices", "#top > :first-child", "#top > :last-child", "#panel", "#tools"]
    boxes = {part: tablet(part).bounding_box() for part in parts}
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        spans = (("x", "width"), ("y", "height"))
        shared = [min(a[at] + a[n], b[at] + b[n]) - max(a[at], b[at]) for at, n in spans]
        assert min(shared) < 1, (one, other)


def test_the_rule_the_bar_and_the_sheet_work_by_keyboard(desk):
    def press(name):
        for _ in range(40):
            if desk.button(name).evaluate("(one) => one === document.activeElement"):
                break
            desk.page.keyboard.press("Tab")
        expect(desk.button(name)).to_be_focused()
        desk.page.keyboard.press("Enter")
        desk.settle()

    desk.load(tokens=[token("a", 0.5, 0.5), token("t", 6.5, 0.5)])
    desk("#map").focus()
    for key in "az":
        desk.page.keyboard.press(key)
    for name in ("Size", "Large", "Stance", "Prone", "Attack", "Roll"):
        press(name)
    assert (desk.token("a")["size"], desk.token("a")["stance"]) == (2, "prone")
    desk.reads("#log", "Attack roll")


def test_an_embed_of_320_pixels_shows_its_shot_its_answer_and_a_long_caption(newcomer, site_url):
    reader = newcomer(touch=True)
    resize(reader, 320, 480)
    caption = ("The ranger steps out from behind the pillar, and everyone argues. " * 4)[:200]
    steps = [{"caption": caption, "focus": DUEL["focus"]}, {"caption": "Later"}]
    reader.visit(f"{site_url}?embed&whole-map").load(version=3, steps=steps, **DUEL).settle()
    for part in ("#pager p", "#grade", "#reason", "#glimpse"):
        expect(reader(part)).to_be_in_viewport(ratio=1)
    assert reader("#pager p").evaluate("(words) => words.scrollHeight <= words.clientHeight")
    assert not any(one["covered"] for one in reader.page.evaluate(CONTROLS))
    for key in "at":
        reader(f"[data-token={key}]").tap(trial=True)
    reader.press("Next step")
    reader.reads("#pager", "2 of 2. Later")
