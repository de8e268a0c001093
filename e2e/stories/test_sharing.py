"""Sending a picture to a chat, from a phone."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from e2e.stories.scenes import COVERED

PHONE = {"width": 390, "height": 844}
PASTED_WIDTH = """async () => {
    const [item] = await navigator.clipboard.read();
    return (await createImageBitmap(await item.getType("image/png"))).width;
}"""
# Safari refuses a write that comes after the tap's own handlers have returned.
NOTE_THE_EVENT = """() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = (items) => {
        window.writtenDuring = window.event?.type;
        delete navigator.clipboard.write;
        return write(items);
    };
}"""
# Chromium at its worst: a picture is encoded only in the idle time that follows a frame.
ENCODE_ONLY_AFTER_FRAMES = """() => {
    const canvas = HTMLCanvasElement.prototype;
    const [toBlob, askForFrame] = [canvas.toBlob, requestAnimationFrame];
    canvas.toBlob = function (...how) {
        canvas.toBlob = toBlob;
        let framesLeft = 20;
        window.requestAnimationFrame = (then) => {
            if (--framesLeft === 0) {
                window.requestAnimationFrame = askForFrame;
                toBlob.apply(this, how);
            }
            return askForFrame(then);
        };
    };
}"""


@pytest.fixture
def phone(tablet):
    tablet.page.set_viewport_size(PHONE)
    yield tablet
    tablet.press("Close")


def test_an_argument_goes_on_the_clipboard_within_the_tap(phone):
    phone.load(**COVERED | {"party": None}).page.evaluate(NOTE_THE_EVENT)
    phone.press("Share", "Whole map", "Copy image")
    phone.reads("#dialog", "Image copied")
    assert phone.page.evaluate("window.writtenDuring") == "click"
    assert phone.page.evaluate(PASTED_WIDTH) == 1200


def test_a_still_page_does_not_wait_for_idle_time_to_make_its_picture(phone):
    phone.load(**COVERED).press("Share")
    phone.page.evaluate(ENCODE_ONLY_AFTER_FRAMES)
    phone.press("Copy image")
    phone.reads("#dialog", "Image copied")


def test_a_browser_that_cannot_copy_it_says_so_and_downloads_it(phone):
    phone.load(**COVERED).press("Share")
    phone.page.evaluate("() => { window.kept = ClipboardItem; delete window.ClipboardItem; }")
    try:
        picture = phone.download("Copy image")
    finally:
        phone.page.evaluate("() => { window.ClipboardItem = window.kept; }")
    phone.reads("#dialog", "cannot copy an image")
    assert Image.open(BytesIO(picture)).width == 1200


def test_each_places_main_button_shows_without_scrolling(phone):
    phone.load(**COVERED).press("Share")
    for place in ("A chat", "A wiki", "A frame", "A file"):
        phone.press(place)
        expect(phone("#share .primary")).to_be_in_viewport(ratio=1)


def test_a_slow_double_click_deletes_one_step(desk):
    desk.load(**COVERED, version=3, steps=[{"caption": name} for name in "ABC"])
    desk.press("Menu", "Steps: an explainer or a recap")
    box = desk.button("Delete step 1").bounding_box()
    for _ in range(2):
        desk.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        desk.reads("#steps", "Deleted")
        desk.settle()
    assert [step["caption"] for step in desk.scene["steps"]] == ["B", "C"]
    desk.press("Close")
