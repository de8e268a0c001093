"""The table's options for its rule set, and its house rules."""

from defilade.page.app import App
from defilade.page.fields import Choices, FormField, fields_of
from defilade.page.panels.widgets import aside, button, control, field, fields, fold, row, section
from defilade.render.chips import grade_icon
from defilade.render.markup import Content, Markup, tag
from defilade.rules.catalog import LABELS
from defilade.rules.rulebook import grade_starts
from defilade.rules.table import MEASURED, Table, takes_a_name
from defilade.scene.kinds import OBSTACLE_KINDS
from defilade.scene.model import HouseRules, Scene


def body(app: App) -> Content:
    table = app.viewer.shown.table
    house, options, values = (
        table.rules.house,
        fields_of(table.set.options, app.viewer.scene.grid.units),
        dict(table.options),
    )
    return [
        field(
            FormField(
                "id", "Game", "choice", game_choices(app.viewer.scene), "New scenes take it too."
            ),
            table.set.id,
            ["game"],
        ),
        fields((e for e in options if not e.rare), values, ["option"]),
        fold(
            "Thresholds", fields((e for e in options if e.rare), values, ["option"]), key="shares"
        ),
        _house(table, house)
        if house
        else _as_written(table, app.viewer.scene.grid.type.startswith("hex")),
    ]


def game_choices(scene: Scene) -> Choices:
    houses = {r.id: r.house.name for r in (scene.rules, *scene.other_rules) if r.house}
    return [(key, houses.get(key, label)) for key, label in LABELS.items()]


def _as_written(table: Table, on_hexes: bool) -> Markup:
    grades = [
        tag(
            "li",
            tag("b", grade_icon(rank, table), grade.label),
            tag("p", grade.described),
            aside(grade_starts(table, rank, on_hexes)),
        )
        for rank, grade in enumerate(table.grades)
    ]
    return section(
        "Grades, and what gives each",
        tag("ul", grades, id="grades"),
        row(button("Copy as house rules", ["copy-rules"], "copy")),
        aside("House rules are saved in the scene, and travel with its files and links."),
    )


def _house(table: Table, house: HouseRules) -> Markup:
    grades = [(grade.id, grade.label) for grade in table.grades[: table.last]]
    usual = [("", "As written")]
    named = [
        FormField(key, kind.label.capitalize(), "choice", [*usual, (MEASURED, "Measured"), *grades])
        for key, kind in OBSTACLE_KINDS.items()
        if takes_a_name(key)
    ]
    own = [
        FormField("creature", "A creature in the way gives", "choice", usual + grades),
        FormField("leaning", "Leaning gives", "choice", usual + grades),
    ]
    return section(
        "House rules",
        fields([FormField("name", "Their name")], dict(house), ["house", []]),
        _table(
            ["Grade", "From, % covered", "Bonus"],
            [_grade(table, rank) for rank in range(len(table.grades))],
        ),
        fields(own, dict(house), ["house", []]),
        fold(
            "What each kind of obstacle gives",
            fields(named, house.named, ["house", ["named"]]),
            key="named",
        ),
        row(button("Drop the house rules", ["drop-house"], "delete")),
    )


def _grade(table: Table, rank: int) -> Markup:
    grade, graded = table.grades[rank], 0 < rank < table.last
    share = None if grade.share is None else round(grade.share * 100, 4)
    cells = [
        (FormField("label", "name"), grade.label, True),
        (FormField("share", "threshold", "number"), share, graded),
        (FormField("bonus", "bonus", "number", signed=True), grade.bonus, graded),
    ]
    return tag(
        "tr",
        (
            tag(
                "td",
                editable
                and control(
                    entry,
                    value,
                    ["house", ["grades", grade.id], entry.name],
                    aria_label=f"{table.set.grades[rank].label}: {entry.label}",
                ),
            )
            for entry, value, editable in cells
        ),
    )


def _table(heads: list[str], rows: list[Markup]) -> Markup:
    head = tag("thead", tag("tr", (tag("th", words, scope="col") for words in heads)))
    return tag("table", head, tag("tbody", rows), cls="grades")
