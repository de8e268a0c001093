"""The grades, and what gives one without being measured."""

from collections.abc import Iterator

from defilade.formats.game_checks import takes_a_name
from defilade.page.fields import Choices, FormField, fields_of
from defilade.page.panels.dialogs.game_editor.controls import (
    live_control,
    live_field,
    percent_slider,
)
from defilade.page.panels.widgets import aside, button, fold, icon_button, row, section
from defilade.render.chips import grade_icon
from defilade.render.markup import Content, Markup, tag
from defilade.rules.active import ActiveRules
from defilade.rules.rulebook import grade_starts
from defilade.scene import limits
from defilade.scene.kinds import OBSTACLE_KINDS

_NUMBER_NAMES = {
    "roll": "Penalty",
    "defense": "Bonus",
    "disadvantage": "Disadvantage",
    "own-dice": "Dice",
}


def ladder(rules: ActiveRules) -> Markup:
    is_full = len(rules.game.grades) >= limits.GAME_ENTRIES
    add = button("Add a grade", ["add-grade", rules.last], "new", disabled=is_full)
    rows = [_grade(rules, rank, is_full) for rank in range(rules.last + 1)]
    also = " Some kinds of obstacle give their own, listed at the bottom." if rules.named else ""
    rows.insert(-1, tag("li", row(add), id="add-grade"))
    return section(
        "Grades of cover",
        aside(f"Each starts from how much of the target is covered.{also}"),
        tag("ul", rows, id="ladder"),
    )


def given(rules: ActiveRules) -> Content:
    game = rules.game
    choices = [(grade.id, grade.label) for grade in rules.grades[:-1]]
    usual = (
        ("creature", "A creature in the way gives", rules.creature),
        ("leaning", "Leaning gives", rules.leaning),
        ("bars", "Bars give", rules.bars),
    )
    method = next(entry for entry in fields_of(game.options_form) if entry.name == "method")
    return [
        fold(
            "Creatures, leaning and bars",
            (
                live_field(
                    FormField(key, label, "choice", choices), choices[rank][0], ["given", key]
                )
                for key, label, rank in usual
            ),
            key="given",
        ),
        fold(
            "What each kind of obstacle gives",
            live_field(
                method._replace(choices=method.choices[1:]), game.measure.method, ["method"]
            ),
            (_named(rules, kind, choices) for kind in OBSTACLE_KINDS if takes_a_name(kind)),
            key="named",
        ),
    ]


def _named(rules: ActiveRules, kind: str, grades: Choices) -> Iterator[Markup]:
    """A field for the kind, or one for each stance if the game tells them apart."""
    label, listed = OBSTACLE_KINDS[kind].label.capitalize(), rules.named.get(kind)
    for stance, grade in listed.items() if isinstance(listed, dict) else [("", listed)]:
        name = f"{label}, {stance}" if stance else label
        entry = FormField(kind, name, "choice", [("", "Measured"), *grades])
        yield live_field(entry, grade, ["named", kind, stance])


def _grade(rules: ActiveRules, rank: int, is_full: bool) -> Markup:
    grade, is_end = rules.grades[rank], rank in (0, rules.last)
    who = {0: "No cover", rules.last: "Total cover"}.get(rank, f"Grade {rank}")
    label = FormField("label", f"{who}: name")
    effect = FormField("effect", f"{who}: effect", placeholder="Its effect, in your words")
    name = [
        grade_icon(rank, rules),
        live_control(label, grade.label, ["grade", rank, "label"], id=f"label-of-{grade.id}"),
    ]
    words = live_control(effect, grade.effect, ["grade", rank, "effect"])
    if is_end:
        return tag("li", tag("div", name, words, cls="end"), id=f"grade-of-{grade.id}")
    below = ["add-grade", rank]
    buttons = [
        icon_button(f"Add a grade before {who.lower()}", below, "new", disabled=is_full),
        icon_button(f"Remove {who.lower()}", ["remove-grade", rank], "delete"),
    ]
    called = _NUMBER_NAMES[rules.game.roll.cover if rules.game.roll else "roll"]
    number = FormField("bonus", f"{who}: {called.lower()}", "number")
    bonus = tag(
        "label", tag("span", called), live_control(number, grade.bonus, ["grade", rank, "bonus"])
    )
    return tag(
        "li",
        tag("div", name, buttons),
        _start(who, rank, grade.share),
        tag("div", bonus, words),
        (rules.method != "share" or not grade.share) and aside(f"{grade_starts(rules, rank)}."),
        id=f"grade-of-{grade.id}",
    )


def _start(who: str, rank: int, share: float | None) -> Markup:
    percent, command = share and round(share * 100, 1), ["grade", rank, "share"]
    typed = FormField("share", f"{who}: from % covered", "number", placeholder="never", unit="%")
    return tag(
        "div",
        tag("label", tag("span", "From"), live_control(typed, percent, command), "%"),
        percent_slider(f"{who}: where it starts", percent or 0, command),
    )
