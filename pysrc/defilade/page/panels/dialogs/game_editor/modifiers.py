"""The modifiers, each folded away with its numbers and its conditions."""

from typing import Any

from defilade.page.fields import FormField
from defilade.page.game_edits.modifiers import as_list, bounds_of, described, offered, values_of
from defilade.page.game_edits.values import Json
from defilade.page.panels.dialogs.game_editor.controls import live_control, live_field
from defilade.page.panels.widgets import aside, button, icon_button, row, section
from defilade.page.state.host import Command
from defilade.render.markup import Content, Markup, shortened, tag
from defilade.rules.facts import PLACEHOLDER, facts_of
from defilade.rules.game import Game
from defilade.scene import limits

_NUMBERS = (
    FormField("roll", "To the roll", "number", signed=True),
    FormField("defense", "To the number needed", "number", signed=True),
    FormField("advantage", "Advantage", "number", hint="-1 is disadvantage.", signed=True),
)
_STAND_INS = {"attacker": "the attacker", "target": "the target"}
_BRACES = "The card fills in what is in braces."
_MOST_CONDITIONS = 10


def listed(game: Game, file: Json, added: int | None, trying: Markup) -> Markup:
    """`trying` has the fields that change the example."""
    found = file.get("modifiers", [])
    is_full = len(found) >= limits.GAME_ENTRIES
    return section(
        "Modifiers",
        tag("div", (_modifier(game, i, one, i == added) for i, one in enumerate(found))),
        row(button("Add a modifier", ["add-modifier"], "new", disabled=is_full)),
        bool(found) and trying,
        id="game-modifiers",
    )


def _modifier(game: Game, index: int, modifier: Json, is_new: bool) -> Markup:
    who, facts, usual = f"Modifier {index + 1}", facts_of(game), offered(game)
    units = [
        (name, f"For each: {fact.label}")
        for name, fact in facts.items()
        if fact.type == "number" and (name in usual or name == modifier.get("per"))
    ]
    entries = [
        FormField("label", "Name", hint=_BRACES if PLACEHOLDER.search(modifier["label"]) else ""),
        *_NUMBERS,
        FormField("per", "It counts", "choice", [("", "Once"), *units]),
    ]
    controls = [
        live_field(
            entry,
            modifier.get(entry.name),
            ["modifier", index, entry.name],
            aria_label=f"{who}: {entry.label.lower()}",
        )
        for entry in entries
    ]
    conditions = [
        _condition(game, f"{who}: {side} {number}", [index, side, name], test)
        for side in ("when", "unless")
        for number, (name, test) in enumerate(modifier.get(side, {}).items(), 1)
    ]
    buttons = row(
        len(conditions) < _MOST_CONDITIONS
        and button("Add a condition", ["add-condition", index], "new"),
        button(
            "Remove",
            ["remove-modifier", index],
            "delete",
            aria_label=f"Remove {who.lower()}",
        ),
    )
    return tag(
        "details",
        tag(
            "summary",
            tag("bdi", shortened(_title(game, modifier), 80)),
            tag("b", _amount(game, modifier)),
        ),
        tag("div", conditions, controls, buttons),
        id=f"modifier-{index}",
        open=is_new,
    )


def _title(game: Game, modifier: Json) -> str:
    """The label, with plain words where the card would fill in a name or a number."""
    title = PLACEHOLDER.sub(
        lambda found: f"{found[2]} ft" if found[2] else _STAND_INS.get(found[1], "\u2026"),
        modifier["label"],
    )
    if not any(map(str.isalpha, title)):
        return described(game, modifier)
    kinds = as_list(modifier.get("when", {}).get("attack.kind", []))
    if len(kinds) == 1 and kinds[0] not in title.lower():
        title += f" ({kinds[0]})"
    return title[0].upper() + title[1:]


def _amount(game: Game, modifier: Json) -> str:
    defense = (game.roll and game.roll.defense) or "needed"
    words = [
        f"{modifier[key]:+d}{of_what}"
        for key, of_what in (("roll", ""), ("defense", f" {defense}"))
        if modifier.get(key)
    ]
    if advantage := modifier.get("advantage"):
        words.append("advantage" if advantage > 0 else "disadvantage")
    if modifier.get("flat_check") or modifier.get("miss_chance"):
        words.append("may miss")
    return ", ".join(words)


def _condition(game: Game, who: str, place: list[Any], test: Any) -> Markup:
    """`place` is the modifier's index, "when" or "unless", and the fact's name."""
    _, side, name = place
    facts = {**offered(game), name: facts_of(game)[name]}
    which = FormField("fact", who, "choice", [(key, fact.label) for key, fact in facts.items()])
    remove = ["set-condition", *place, "remove", ""]
    return tag(
        "div",
        tag(
            "div",
            tag("span", side.capitalize()),
            live_control(which, name, ["condition", *place, "fact"]),
            icon_button(f"Remove {who.lower()}", remove, "close"),
        ),
        _test(game, who, place, test),
        cls="condition",
    )


def _test(game: Game, who: str, place: list[Any], test: Any) -> Content:
    fact = facts_of(game)[place[-1]]
    press: Command = ["set-condition", *place]
    if isinstance(test, bool):
        answers = (("Yes", "true", test), ("No", "false", not test))
        return row(button(words, [*press, "is", key], pressed=on) for words, key, on in answers)
    if fact.type == "number":
        return row(
            tag(
                "label",
                words,
                live_control(entry, bounds_of(test).get(key), ["condition", *place, key]),
            )
            for key, words in (("over", "Over"), ("up_to", "Up to"))
            for entry in [FormField(key, f"{who}, {words.lower()}", "number", signed=True)]
        )
    if fact.type == "text":
        return aside(" or ".join(as_list(test)))
    return row(
        button(
            tag("bdi", shortened(words, 30)), [*press, "word", key], pressed=key in as_list(test)
        )
        for key, words in values_of(game, fact).items()
    )
