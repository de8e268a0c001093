"""Buttons and fields. Each names the command that it sends, and a field adds its value."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from defilade.page.fields import Choices, FormField
from defilade.page.panels.icons import icon
from defilade.page.state.host import Command
from defilade.render.markup import NOTHING, Attribute, Content, Markup, joined, tag
from defilade.render.tokens import disc
from defilade.scene.model import Token

# A double tap on one of these acts once. Each adds, removes or moves on, and would do so again.
_ONCE_NAMES = """
    add add-copies duplicate paste delete cut-through accept-draft close-gap rescale-picture
    add-storey delete-storey record-step delete-step new example duplicate-scene delete-scene
    bring-back keep-chosen keep-team place-party drop-party another-attack forget-attack remove-area
    act token-act answer scale-damage next-turn roll-initiative join-turns leave-turns
    add-grade remove-grade add-modifier remove-modifier add-condition set-condition
    start-game delete-game condition ask-to-empty
    start-table admit remove-seat change-invitation end-table pair do-the-try join-table swing
"""
_ONCE = frozenset(_ONCE_NAMES.split())
_COMPACT = json.JSONEncoder(separators=(",", ":"))


def button(
    words: Content,
    command: Command,
    symbol: str | None = None,
    pressed: bool | None = None,
    **attributes: Attribute,
) -> Markup:
    if command[0] in _ONCE:
        attributes["data_once"] = True
    return tag(
        "button",
        icon(symbol) if symbol else None,
        tag("span", words) if words else None,
        type="button",
        data_do=sent(command),
        aria_pressed=None if pressed is None else str(pressed).lower(),
        **attributes,
    )


def icon_button(
    name: str,
    command: Command,
    symbol: str,
    pressed: bool | None = None,
    cls: str = "",
    **more: Attribute,
) -> Markup:
    cls = f"bare {cls}".strip()
    return button(None, command, symbol, pressed, cls=cls, aria_label=name, title=name, **more)


def noted_button(
    name: str, note: str, command: Command, symbol: str | None = None, **more: Attribute
) -> Markup:
    """The styles write the note by the name, which stays the same for voice control."""
    words = [tag("span", name), tag("span", data_note=note)]
    return button(words, command, symbol, None, aria_label=name, aria_description=note, **more)


def segments(name: str, choices: Choices, current: str | None, command: Command) -> Markup:
    buttons = (button(words, [*command, key], pressed=key == current) for key, words in choices)
    return tag("div", buttons, cls="segments", role="group", aria_label=name)


def select(choices: Choices, current: Any, command: Command, **attributes: Attribute) -> Markup:
    now = shown(current)
    options = (tag("option", words, value=key, selected=key == now) for key, words in choices)
    return tag("select", options, data_set=sent(command), **attributes)


def control(entry: FormField, value: Any, command: Command, **more: Attribute) -> Markup:
    number = entry.type == "number"
    command = ["field", more.get("aria_label") or entry.label, entry.type, entry.unit, command]
    if entry.type == "choice":
        return select(entry.choices, value, command, **more)
    if entry.type == "flag":
        return tag("input", type="checkbox", checked=bool(value), data_set=sent(command), **more)
    if entry.type == "notes":
        return tag("textarea", shown(value), rows=3, data_set=sent(command), **more)
    return tag(
        "input",
        type="text",
        value=shown(value),
        placeholder=entry.placeholder or None,
        # A phone's number pad has no minus sign.
        inputmode="decimal" if number and not entry.signed else None,
        autocomplete="off",
        dir=None if number else "auto",
        data_set=sent(command),
        **more,
    )


def search(name: str, typed: str, command: Command) -> Markup:
    """It sends its text at every key."""
    return tag(
        "input",
        type="search",
        value=typed,
        placeholder=name,
        aria_label=name,
        autocomplete="off",
        data_set=sent(command),
    )


def field(entry: FormField, value: Any, command: Command, **more: Attribute) -> Markup:
    words = tag("span", entry.label, entry.hint and tag("small", entry.hint))
    return tag("label", words, control(entry, value, command, **more), cls=f"field {entry.type}")


def fields(entries: Iterable[FormField], values: Mapping[str, Any], command: Command) -> Markup:
    return joined(field(entry, values.get(entry.name), [*command, entry.name]) for entry in entries)


def fold(title: str, *content: Content, key: str) -> Markup:
    """The page leaves it open or shut as the user last had it."""
    inner = joined(content)
    return tag("details", tag("summary", title), tag("div", inner), id=key) if inner else NOTHING


def section(title: str, *content: Content, **attributes: Attribute) -> Markup:
    return tag("section", tag("h3", title), *content, **attributes)


def row(*content: Content) -> Markup:
    return tag("div", *content, cls="row")


def aside(*content: Content) -> Markup:
    return tag("p", *content, cls="aside")


def face(token: Token, letters: str, color: int, assets: Mapping[str, str]) -> Markup:
    """Its disc, to stand in a list."""
    plain = token.model_copy(update={"size": 1.0})
    drawn = disc(plain, letters, color, assets, None, live=False)
    return tag("svg", drawn, cls="defilade face", viewBox="-.52 -.52 1.04 1.04", aria_hidden="true")


def sent(command: Command) -> str:
    return _COMPACT.encode(command)


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
