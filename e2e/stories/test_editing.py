import pytest
from playwright.sync_api import expect

from e2e.stories.scenes import DUEL, png, wall


def test_building_a_room_with_a_door_a_window_low_cover_and_smoke(anyone):
    anyone.load(**DUEL).press("Wall", "Rectangle")
    anyone.drag((4, -1), (6, 1), (8, 2))
    anyone.reads("#headline", "Full cover")
    anyone.press("Door")
    anyone.tap(4, 0.5)
    anyone.press("Add", "Window")
    anyone.drag((5, -1), (6, -1), (7, -1))
    anyone.press("Select")
    anyone.tap(4, 0.5)
    anyone.reads("#headline", "No cover")
    anyone.press("Add", "Low wall")
    anyone.tap(6, 0)
    anyone.tap(6, 1)
    anyone.press("Done")
    anyone.reads("#headline", "Half cover")
    anyone.press("Add", "Smoke")
    anyone.tap(2.5, 0.5)
    anyone.reads("#headline", "Unseen")

    built = anyone.scene
    assert sorted(o["kind"] for o in built["obstacles"]) == [
        "door",
        "low-wall",
        "wall",
        "wall",
        "window",
    ]
    anyone.press(*["Undo"] * 6)
    assert anyone.outlines() == []
    anyone.press(*["Redo"] * 6)
    assert anyone.scene == built


def test_placing_editing_and_deleting_a_token(anyone):
    anyone.press("Token")
    anyone.tap(4.4, 4.6)
    anyone.press("Select", "Edit")
    anyone.enter("Name", "Žofie")
    anyone.enter("Elevation, ft", "2,5")
    anyone.press("Prone")
    anyone.unfold("Portrait and secrets")
    anyone.choose_file("Choose a portrait", "face.png", png(600, 400))
    expect(anyone("[data-token] image")).to_be_visible()
    [placed] = anyone.scene["tokens"]
    assert (placed["name"], placed["elevation"], placed["stance"]) == ("Žofie", 2.5, "prone")
    anyone.press("Delete")
    expect(anyone("[data-token]")).to_have_count(0)


def test_a_refused_entry_is_put_back(desk):
    desk.load(**DUEL).tap(6.5, 0.5)
    desk.press("Edit")
    desk.enter("Elevation, ft", "up")
    desk.reads("#notices", "must be a number")
    expect(desk.field("Elevation, ft")).to_have_value("0")


def test_reshaping_erasing_and_measuring(anyone):
    anyone.load(obstacles=[wall((2, 2), (5, 2))], **DUEL)
    anyone.tap(3, 2)
    anyone.drag((5, 2), (5, 1.5), (5, -1))
    assert anyone.outlines() == [[[2, 2], [5, -1]]]
    anyone.press("Add", "Ruler")
    anyone.drag((0.5, 1.5), (2, 1.5), (4.5, 1.5))
    anyone.reads("#layer-labels", "20 ft")
    anyone.press("Erase")
    anyone.drag((2, 0), (3, 1), (4, 2))
    assert anyone.outlines() == []


def test_a_picture_is_aligned_by_two_marks(tablet):
    tablet.press("Menu", "Scene: name, grid, light, picture")
    tablet.choose_file("Choose a picture", "cellar 20x10.png", png(400, 200))
    tablet.reads("#notice-report", "No grid shows")
    tablet.press("Align picture")
    tablet.tap(2, 2)
    tablet.tap(12, 2)
    tablet.field("Squares between the marks").fill("5")
    tablet.press("OK")
    expect(tablet("#notices > *")).to_have_count(0)
    assert tablet.scene["picture"]["width"] == pytest.approx(10, abs=0.1)


def test_leaks_close_in_one_tap(tablet):
    tablet.load(obstacles=[wall((3, -3), (3, 0.4)), wall((3, 0.6), (3, 4))], **DUEL)
    tablet.press("Tactics", "Find gaps", "Close it")
    tablet.reads("#headline", "No line of contact")


def test_the_mouse_pans_and_the_wheel_zooms_about_the_pointer(desk):
    desk.load(**DUEL)
    before = desk.view
    desk.drag((3, 3), (4, 3), (5, 2))
    assert desk.view[0] == pytest.approx(before[0] - 2, abs=0.05)
    spot = desk.on_screen(6.5, 0.5)
    desk.page.mouse.move(*spot)
    desk.page.mouse.wheel(0, -300)
    desk.settle()
    assert desk.view[2] < before[2] * 0.7
    assert desk.on_screen(6.5, 0.5) == pytest.approx(spot, abs=2)
    desk.press("Menu", "Fit the map")
    assert desk.view == pytest.approx(before)


@pytest.mark.parametrize("tool", ["Wall", "Token", "Erase", "Select"])
def test_two_fingers_pan_and_pinch_and_never_draw(tablet, tool):
    before = tablet.load(**DUEL).scene
    width = tablet.view[2]
    tablet.press(tool)
    x, y = tablet.on_screen(0.5, 0.5)
    tablet.fingers("touchStart", (x, y))
    tablet.fingers("touchMove", (x + 30, y))
    tablet.fingers("touchStart", (x + 30, y), (x + 130, y))
    tablet.fingers("touchMove", (x + 30, y + 80), (x + 230, y + 80))
    tablet.let_go()
    assert tablet.view[2] == pytest.approx(width / 2, rel=0.02)
    assert tablet.scene == before
    expect(tablet("#layer-walls path")).to_have_count(0)


def test_everything_by_keyboard_and_the_verdict_is_announced(desk):
    desk("#map").focus()
    desk.page.wait_for_timeout(200)
    for key in ["t", "Enter", *["ArrowRight"] * 4, "Enter", "w", "ArrowLeft", "ArrowLeft"]:
        desk.page.keyboard.press(key)
    for key in [*["ArrowUp"] * 3, "Space", *["ArrowDown"] * 6, "Space"]:
        desk.page.keyboard.press(key)
    desk.reads("#announcer[aria-live]", "Alpha to Bravo: Full cover")
    desk.page.keyboard.press("Control+z")
    desk.reads("#announcer", "No cover")
    desk.page.keyboard.press("?")
    desk.reads("#dialog", "Keyboard shortcuts")
    desk.page.keyboard.press("Escape")
    expect(desk("#dialog")).to_be_hidden()
