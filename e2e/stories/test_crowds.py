"""Scenes that ask more than one frame can do."""

from playwright.sync_api import expect

from bench import heavy
from e2e.stories.games import choose_game
from e2e.stories.scenes import token, wall

WATCH_THE_BAR = """() => {
    const bar = document.getElementById("working");
    window.barShowed = [];
    new MutationObserver(() => bar.hidden || barShowed.push(bar.value))
        .observe(bar, { attributes: true });
}"""


def test_a_wide_burst_shows_its_progress_and_then_its_answers(desk):
    desk.frame.evaluate(WATCH_THE_BAR)
    desk.load(**heavy.wrapping("forest", 400, 2000))
    desk.press("Attack")
    desk.reads("#caught", "In the 400 ft")
    expect(desk("#working")).to_be_hidden()
    expect(desk("#map")).to_have_attribute("aria-busy", "false")
    assert any(0 < value < 1 for value in desk.frame.evaluate("barShowed"))


def test_long_lists_of_names_keep_up_with_the_shot(desk):
    crowd = [token(f"r{n}", 6.5 + n // 9, n % 9 + 0.5, name=f"Orc {n}") for n in range(70)]
    desk.load(
        tokens=[token("a", 0.5, 0.5, name="Ash"), *crowd],
        obstacles=[wall((3, -9), (3, 19), kind="window")],
        focus={"source": "a", "target": "r40"},
    )
    desk.press("Attack")
    expect(desk.field("Target")).to_have_value("r40")
    desk.enter("Target", "r65")
    desk.reads("#headline", "Orc 65")
    choose_game(desk, "dnd5e")
    desk.press("Swap")
    expect(desk.field("Attacker")).to_have_value("r65")
    expect(desk.field("Target")).to_have_value("a")
    expect(desk.field("Target").locator("option")).to_have_count(71)
    expect(desk.field("Target").locator("option[value=r65]")).to_have_count(0)
