"""A person at the page, with a mouse or with fingers. Places are in the map's own squares."""

import base64
import time
from pathlib import Path

from playwright.sync_api import expect

FRAMES = "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
ANSWERED = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do await frame();
    while (document.getElementById("map")?.ariaBusy === "true");
    await frame();
}"""


class Player:
    def __init__(self, page, touch=False, frame=None):
        self.page, self.frame, self.touch = page, frame or page.main_frame, touch
        self._cdp = page.context.new_cdp_session(page) if touch else None

    def visit(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.frame.evaluate("defilade.ready")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def load(self, **fields):
        scene = {"format": "defilade", "version": 1, **fields}
        self.frame.evaluate("(scene) => defilade.load(scene)", scene)
        return self

    @property
    def scene(self):
        return self.frame.evaluate("defilade.scene()")

    def until(self, holds):
        """Wait until a JavaScript function is true of the scene."""
        deadline = time.monotonic() + 30
        while not self.frame.evaluate(f"defilade.scene().then({holds})"):
            assert time.monotonic() < deadline, holds

    def token(self, token_id):
        return next(token for token in self.scene["tokens"] if token["id"] == token_id)

    def outlines(self, kind=None):
        return [o["points"] for o in self.scene["obstacles"] if kind in (None, o["kind"])]

    def __call__(self, selector):
        return self.frame.locator(selector)

    def reads(self, selector, text):
        expect(self(selector)).to_contain_text(text)

    def button(self, name):
        scope = self("#dialog") if self("#dialog[open]").count() else self.frame
        return scope.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        self.page.bring_to_front()
        for name in names:
            (self.button(name).tap if self.touch else self.button(name).click)()
            self.settle()

    def unfold(self, title):
        fold = self("details").filter(has=self("summary").get_by_text(title, exact=True))
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()

    def field(self, label):
        scope = self("#dialog") if self("#dialog[open]").count() else self.frame
        named = scope.locator(f'[aria-label="{label}"]:is(input, select)')
        labelled = scope.locator(f'label:has(> span:text-is("{label}")) > :is(input, select)')
        return named.or_(labelled).first

    def enter(self, label, value):
        field = self.field(label)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.localName") == "select":
            field.select_option(value)
        else:
            field.fill(value)
            field.press("Enter")
        self.settle()

    def settle(self):
        """Wait until the page shows its answer to all that has been done."""
        self.frame.evaluate(ANSWERED)

    def on_screen(self, x, y):
        sheet = self("#map > svg").first
        left, top, width, _ = map(float, sheet.get_attribute("viewBox").split())
        box = sheet.bounding_box()
        scale = box["width"] / width
        return box["x"] + (x - left) * scale, box["y"] + (y - top) * scale

    @property
    def view(self):
        return [float(n) for n in self("#map > svg").first.get_attribute("viewBox").split()]

    @property
    def middle(self):
        left, top, width, height = self.view
        return left + width / 2, top + height / 2

    def tap(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_screen(x, y))
        self.settle()

    def double_tap(self, x, y):
        """At a place on the screen. Each touch states its time, in case the machine is slow."""
        start = self.page.evaluate("Date.now() / 1000")
        for at in (start, start + 0.2):
            for kind, points, late in (
                ("touchStart", [{"x": x, "y": y}], 0),
                ("touchEnd", [], 0.03),
            ):
                event = {"type": kind, "touchPoints": points, "timestamp": at + late}
                self._cdp.send("Input.dispatchTouchEvent", event)
            self.settle()

    def double_press(self, name):
        box = self.button(name).bounding_box()
        self.double_tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def hold(self, start, *path):
        """Press and move, without letting go."""
        self.page.bring_to_front()
        first, *rest = (self.on_screen(*point) for point in (start, *path))
        if self.touch:
            self.fingers("touchStart", first)
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
        for point in rest:
            self.fingers("touchMove", point) if self.touch else self.page.mouse.move(*point)
            self.frame.evaluate(FRAMES)

    def let_go(self):
        self.fingers("touchEnd") if self.touch else self.page.mouse.up()
        self.settle()

    def drag(self, start, *path):
        self.hold(start, *path)
        self.let_go()

    def fingers(self, event, *points):
        touches = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]
        self._cdp.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": touches})

    def drop(self, name, data, *more):
        """Any more files are each a name and its bytes."""
        files = [[name, base64.b64encode(data).decode()] for name, data in [(name, data), *more]]
        transfer = self.frame.evaluate_handle(
            """(files) => {
                const transfer = new DataTransfer();
                for (const [name, text] of files) {
                    const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
                    transfer.items.add(new File([bytes], name));
                }
                return transfer;
            }""",
            files,
        )
        self("#map").dispatch_event("drop", {"dataTransfer": transfer})

    def choose_file(self, button, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        )
        expect(self("body.busy")).to_have_count(0)
        self.settle()

    def download(self, *names):
        with self.page.expect_download() as download:
            self.press(*names)
        return Path(download.value.path()).read_bytes()

    def saved(self):
        expect(self("#save-status")).to_have_text("Saved")
