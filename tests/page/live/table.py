"""A live table without browsers: pages whose messages are carried by hand, when a test says so."""

import json
from itertools import count

from defilade import dumps
from defilade.page.live.turn_taking import turn_name
from defilade.players.art import with_art_cut
from defilade.players.copies import Copier
from tests.page.driver import MemoryStore, Page, token, wall

INVITATION = "table=secret.gm"
SKIRMISH = {
    "party": "Blue",
    "rules": {"id": "dnd5e"},
    "tokens": [
        token("a", 1.5, 1.5, name="Ash", team="Blue", max_hp=20, stats={"dnd5e": {"attack": 30}}),
        token("b", 1.5, 3.5, name="Birch", team="Blue", max_hp=20),
        token("t", 4.5, 1.5, name="Thorn", team="Red", max_hp=500),
        token("lurker", 9.5, 2.5, name="Lurker", team="Red"),
    ],
    "obstacles": [
        wall((6, 2), (6, 0), (0, 0), (0, 6), (6, 6), (6, 3)),
        wall((6, 2), (6, 3), kind="door", id="door"),
        wall((6, 0), (12, 0), (12, 6), (6, 6)),
    ],
}
SKIRMISH["tokens"][0]["attacks"] = [{"name": "Bow", "choices": {"dnd5e": {"damage": "1d20"}}}]
FIGHT = {**SKIRMISH, "turns": {"order": [{"token": key} for key in "abt"], "round": 1}}
FIGHT["turns"]["current"] = "a"


class Device(Page):
    """`heard` and `said` have every message to it and from it."""

    def __init__(self, loop, key):
        self.key, self.wire, self.heard, self.said = key, None, [], []
        super().__init__(loop, MemoryStore(), invited=True)
        self.send("view", -5, -5, 25, 15, 0.02)
        self.send("invited", key, "", False, "", "", False, by_host=True)

    async def begin(self, *start):
        """It opens no scene."""

    @property
    def copy(self):
        return self.app.device.copy


class Table:
    def __init__(self, gm):
        self.gm, self.devices, self._wires, self._numbers = gm, [], count(1), count(1000)
        gm.send("view", -5, -5, 25, 15, 0.02)
        gm.send("table-opened", "", INVITATION, by_host=True)

    def knock(self, name, as_screen=False):
        device = Device(self.gm.loop, f"key-{len(self.devices):022}")
        self.devices.append(device)
        device.enter("Your name", name)
        device.press("Join as a screen" if as_screen else "Join")
        return self.connect(device)

    def seat(self, name, *tokens, as_screen=False):
        device = self.knock(name, as_screen)
        number = self.seat_of(device).number
        for command in (["admit", number], *(["give-token", number, key] for key in tokens)):
            assert "error" not in self.gm.send(*command)
        self.gm.send("dialog")
        self.carry()
        return device

    def seat_of(self, device):
        return next(seat for seat in self.gm.app.table.seats if seat.key == device.key)

    def connect(self, device):
        device.wire = next(self._wires)
        device.send("reached", "connected", by_host=True)
        self.carry()
        return device

    def cut(self, device):
        wire, device.wire = device.wire, None
        self.gm.send("device-left", wire)
        device.send("reached", "calling", by_host=True)

    def carry(self):
        """Until nobody has more to say."""
        while sum(map(self.carry_from, self.devices)) + self.carry_from_the_gm():
            pass

    def carry_from(self, device):
        texts = [text for _, text in _taken(device, "to-gm")]
        for text in texts if device.wire else ():
            device.said.append(text)
            self.gm.send("from-device", text.encode(), device.wire)
        return len(texts)

    def carry_from_the_gm(self):
        effects = _taken(self.gm, "to-device", "hang-up", "art-to-device")
        for name, wire, *rest in effects:
            for device in (one for one in self.devices if one.wire == wire):
                device.heard += rest
                if rest and name != "art-to-device":
                    device.send("from-gm", rest[0].encode())
                if name == "hang-up":
                    self.cut(device)
        return len(effects)

    def forge(self, device, name, *arguments, turn=None, **envelope):
        """Send a request that no page made, and return the error in its answer."""
        turn = turn_name(device.copy) if turn is None else turn
        request = {"type": "request", "number": next(self._numbers), "command": [name, turn]}
        request["command"] += arguments
        request |= {"scene": device.app.device.scene, **envelope}
        before = len(device.heard)
        self.gm.send("from-device", json.dumps(request).encode(), device.wire)
        self.carry()
        texts = (json.loads(one) for one in device.heard[before:] if isinstance(one, str))
        answers = [answer for text in texts for answer in text.get("answers", ())]
        return answers[0].get("error") if answers else "no answer"

    def true_copy(self, team="Blue"):
        """Made afresh from the GM's scene, as text."""
        copy = Copier(live=True).copy(self.gm.app.document.context, team).scene
        return as_text(with_art_cut(copy, lambda cut: None).model_copy(update={"focus": None}))


def as_text(scene):
    """Without its empty lists, which one way of making it spells out and another does not."""
    return {key: part for key, part in json.loads(dumps(scene)).items() if part != []}


def _taken(page, *names):
    taken = [effect for effect in page.effects if effect[0] in names]
    page.effects[:] = [effect for effect in page.effects if effect[0] not in names]
    return taken
