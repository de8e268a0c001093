"""The keys that stand for a tool or a command."""

from defilade.page.state.host import Command

TOOL_KEYS = {
    "v": "select",
    "t": "token",
    "w": "wall",
    "d": "door",
    "n": "window",
    "l": "low-wall",
    "s": "smoke",
    "e": "erase",
    "r": "ruler",
    "b": "marquee",
}
# The keys, what they do, and the command.
SHORTCUTS: tuple[tuple[tuple[str, ...], str, Command], ...] = (
    (("m",), "Add something", ["dialog", "palette"]),
    (("a",), "Next attacker", ["cycle", "source"]),
    (("z",), "Next target", ["cycle", "target"]),
    (("x",), "Swap attacker and target", ["swap"]),
    (("o",), "Roll", ["act", "roll"]),
    (("h",), "Hit, with real dice", ["act", "hit"]),
    (("j",), "Miss, with real dice", ["act", "miss"]),
    (("]",), "Next turn", ["next-turn"]),
    (("PageUp",), "Storey above", ["next-storey", 1]),
    (("PageDown",), "Storey below", ["next-storey", -1]),
    (("c",), "Copy the ruling", ["copy-ruling"]),
    (("g",), "Snapping on or off", ["snapping"]),
    (("f", "0"), "Fit the map", ["fit"]),
    (("1",), "Fit the fight", ["fit-fight"]),
    (("+", "="), "Zoom in", ["zoom", 1.3]),
    (("-",), "Zoom out", ["zoom", 1 / 1.3]),
    (("Ctrl+z",), "Undo", ["undo"]),
    (("Ctrl+y", "Ctrl+Shift+z"), "Redo", ["redo"]),
    (("Ctrl+c",), "Copy, to paste with Ctrl+V", ["copy-things"]),
    (("Ctrl+d",), "Duplicate", ["duplicate"]),
    (("Ctrl+a",), "Select everything", ["select-all"]),
    (("Delete", "Backspace"), "Delete", ["delete"]),
    (("Ctrl+o",), "Open a file", ["pick-file", "map"]),
    (("Ctrl+s",), "Download the scene", ["download", "scene"]),
    (("Escape",), "Stop, then let go of the selection", ["escape"]),
    (("?",), "This list", ["dialog", "help"]),
)
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_PRESSES = ("Enter", "Shift+Enter", " ")
_EMBEDDED = (
    "cycle",
    "swap",
    "fit",
    "fit-fight",
    "zoom",
    "escape",
    "arrow",
    "press",
    "hold",
    "next-storey",
)


def bound_keys(embedded: bool) -> list[str]:
    """Return the keys that the page takes from the browser."""
    arrows = [f"{shift}{arrow}" for arrow in _ARROWS for shift in ("", "Shift+")]
    keys = [*TOOL_KEYS, *(key for keys, *_ in SHORTCUTS for key in keys), *arrows, *_PRESSES]
    return [key for key in keys if command_for(key, embedded)]


def command_for(key: str, embedded: bool) -> Command | None:
    command: Command | None = next((sent for keys, _, sent in SHORTCUTS if key in keys), None)
    if key in TOOL_KEYS:
        command = ["tool", TOOL_KEYS[key]]
    elif (arrow := key.removeprefix("Shift+")) in _ARROWS:
        command = ["arrow", *_ARROWS[arrow], arrow != key]
    elif key in _PRESSES:
        command = ["hold"] if key == " " else ["press", key != "Enter"]
    if command and embedded and command[0] not in _EMBEDDED:
        return None
    return command
