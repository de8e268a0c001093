"""The page without a browser: a hand on the map, the markup it would get, and a store in memory."""

import asyncio
import json
import re
from functools import lru_cache
from html.parser import HTMLParser
from itertools import chain

from defilade import bundled
from defilade.page.app import App
from defilade.page.session import Session
from defilade.page.start import begin
from defilade.page.state.host import Host
from defilade.storage.store import StorageError

LAYERS = re.findall(
    r'id="layer-([\w-]+)"', (bundled.folder("web") / "index.html").read_text("utf-8")
)
ADDRESS = "https://maps.example/defilade/"
FULL = "This browser's storage is full."
_BEFORE_A_CONTROL = re.compile(r"(?=<(?:button|label|input|select|option|svg)\b)")


# What the page's address and `window.defilade` send.
BY_HOST = ("load", "scene", "check", "link", "visit")


class MemoryStore:
    """`problem` fails every write that adds anything, once `room` such writes have been made."""

    def __init__(self):
        self.texts, self.pictures, self.written = {}, set(), []
        self.problem, self.room, self.room_for_pictures = None, 0, True
        # The pictures whose bytes the page has. A reload loses them.
        self.held = set()

    async def read(self, prefixes):
        return {k: text for k, text in self.texts.items() if k.startswith(tuple(prefixes))}

    async def write(self, write):
        guard, expected, texts, pictures = write
        await asyncio.sleep(0)
        art = self.held.intersection(pictures) - self.pictures
        if art and not self.room_for_pictures:
            raise StorageError(FULL)
        if self.problem and any(texts.values()):
            if not self.room:
                raise StorageError(self.problem)
            self.room -= 1
        if self.texts.get(guard) != expected:
            return False
        self.written.append(texts)
        self.texts = {k: text for k, text in {**self.texts, **texts}.items() if text is not None}
        self.pictures |= art
        return True

    async def fetch_pictures(self, hashes):
        self.held |= self.pictures.intersection(hashes)

    def holds_picture(self, key):
        return key in self.held

    async def drop_unused_pictures(self):
        entries = "".join((await self.read(["entry:", "bin:", "roster:"])).values())
        self.pictures = {key for key in self.pictures if key in entries}


class _Reader(HTMLParser):
    """Reads markup into parts: a text, a start tag with its attributes, or an end tag with None."""

    def __init__(self, markup):
        super().__init__()
        self.parts = []
        self.feed(markup)
        # Otherwise it ends within a tag, a comment or a script.
        self.is_whole = not (self.rawdata or self.cdata_elem)

    def handle_starttag(self, tag, attrs):
        self.parts.append((tag, dict(attrs)))

    def handle_endtag(self, tag):
        self.parts.append((tag, None))

    def handle_data(self, data):
        self.parts.append(data)


@lru_cache(maxsize=2**14)
def _parts_of_piece(piece):
    reader = _Reader(piece)
    return reader.parts if reader.is_whole else None


def _parts_of(markup):
    """Read a piece at a time, since a step leaves most pieces as they were."""
    pieces = [*map(_parts_of_piece, _BEFORE_A_CONTROL.split(markup))]
    return _Reader(markup).parts if None in pieces else chain.from_iterable(pieces)


class Parsed:
    """The text of some markup, and its controls by their names."""

    def __init__(self, markup):
        self.elements, self.fields, self.buttons = [], {}, {}
        texts, label = [], ""
        for part in _parts_of(markup):
            if isinstance(part, str):
                texts.append(part)
                label = part if label is None else label
                continue
            tag, attrs = part
            if attrs is not None:
                self.elements.append(part)
                texts.append(" ")
                if tag == "label":
                    label = None
                elif tag == "button":
                    button, start = attrs, len(texts)
                elif tag in ("input", "select", "textarea"):
                    self.fields.setdefault(attrs.get("aria-label", label), attrs)
            elif tag == "button":
                name = button.get("aria-label") or " ".join("".join(texts[start:]).split())
                self.buttons.setdefault(name, button)
        self.text = "".join(texts)


@lru_cache
def _elements_of(region):
    """Remembered, since a step leaves most regions as they were."""
    return Parsed(region).elements


class Page:
    def __init__(self, loop, store, link="", held="", last="", team="", **settings):
        self.loop, self.store, self.checkpoint = loop, store, {}
        self.regions, self.layers, self.effects = {}, {name: {} for name in LAYERS}, []
        self.app = App(Host(ADDRESS, not store, **settings), store, lambda: self.session.wake())
        self.session, self.viewer = Session(self.app), self.app.viewer
        loop.run_until_complete(self.begin(link, held, last, team))
        self.loop.run_until_complete(self._settle())

    async def begin(self, *start):
        await begin(self.app, *start)

    def send(self, *command, by_host=None):
        if command[0] == "picture" and self.store:
            self.store.held.add(command[2])
        if command[0] == "open-gathered" and self.store:
            self.store.held.update(picture[0] for picture in command[2])

        async def sent():
            reply = self.session.send(
                command, command[0] in BY_HOST if by_host is None else by_host
            )
            self.effects += reply["effects"]
            await self._settle()
            return reply

        return self.loop.run_until_complete(sent())

    async def _settle(self):
        while True:
            await asyncio.gather(*self.app.tasks.running)
            frame = self.paint()
            if not (frame["again"] or self.app.tasks.running):
                return
            await asyncio.sleep(0)

    def paint(self, hurried=False):
        frame = json.loads(json.dumps(self.session.frame(hurried)))
        aftermath = json.loads(json.dumps(self.session.aftermath(hurried)))
        frame["effects"] += aftermath["effects"]
        frame["again"] |= aftermath["again"]
        if taken := aftermath["checkpoint"]:
            texts = self.checkpoint.get("texts", {}) | taken["texts"]
            self.checkpoint = self.checkpoint | taken | {"texts": texts}
        self.regions |= frame["regions"]
        self.effects += frame["effects"]
        for name, key, *change in frame["layers"]:
            layer = self.layers[name]
            if not change:
                del layer[key]
            else:
                layer[key] = (layer[key][0] if change[0] is None else change[0], change[1])
        return frame

    @property
    def scene(self):
        return self.app.document.scene

    def load(self, **fields):
        reply = self.send("load", json.dumps({"format": "defilade", "version": 3, **fields}))
        assert "error" not in reply, reply
        return self

    def tap(self, x, y, shift=False):
        self.send("down", x, y, 0.02, False, shift)
        self.send("up", x, y, 0.02, False, shift)

    def drag(self, start, *path, shift=False):
        if not self.send("down", *start, 0.02, False, shift)["result"]:
            return self.send("release")
        for point in path:
            self.send("move", *point, 0.02, False, shift)
        return self.send("up", *path[-1], 0.02, False, shift)

    def keys(self, *keys):
        for key in keys:
            self.send("key", key)

    def _usable_regions(self):
        """An open dialog shuts out the rest."""
        return [self.regions["dialog"]] if self.regions["dialog"] else self.regions.values()

    def usable_elements(self):
        return [element for region in self._usable_regions() for element in _elements_of(region)]

    def control(self, name, kind="fields"):
        controls = getattr(Parsed("".join(self._usable_regions())), kind)
        assert name in controls, f"{name!r} is not among {list(controls)}"
        return controls[name]

    def press(self, *names):
        for name in names:
            control = self.control(name, "buttons")
            assert "disabled" not in control, f"{name} is disabled"
            self.send(*json.loads(control["data-do"]))

    def enter(self, name, value):
        return self.send(*json.loads(self.control(name)["data-set"]), value)

    def text(self, *regions):
        markup = " ".join(self.regions[name] for name in regions or self.regions)
        return " ".join(Parsed(markup).text.split())

    def drawn(self, *layers):
        names = layers or self.layers
        return "".join(f"{m}{at}" for name in names for m, at in self.layers.get(name, {}).values())

    def asked(self, name):
        """The arguments of the latest effect of this name."""
        return next(rest for first, *rest in reversed(self.effects) if first == name)

    def outlines(self, kind=None):
        return [list(o.points) for o in self.scene.obstacles if kind in (None, o.kind)]

    def token(self, token_id):
        return next(token for token in self.scene.tokens if token.id == token_id)


def token(token_id, x, y, **more):
    return {"id": token_id, "x": x, "y": y, **more}


def wall(*points, **more):
    return {"points": list(points), **more}


DUEL = {
    "party": "Blue",
    "tokens": [
        token("a", 0.5, 0.5, name="Ash", team="Blue"),
        token("t", 6.5, 0.5, name="Thorn", team="Red"),
    ],
    "focus": {"source": "a", "target": "t"},
}
