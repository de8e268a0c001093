"""The Tactics tab: studies of the whole fight, and the players' view of it."""

from defilade.editor.viewer import Viewer
from defilade.formats.imported import counted
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, row, section
from defilade.page.state.card import CardState
from defilade.page.state.layout import Layout
from defilade.page.state.party import present_party
from defilade.page.state.studies import Studies
from defilade.players.secrets import secret_terrain
from defilade.render import chips, shading
from defilade.render.markup import Content, Markup, joined, shortened, tag
from defilade.rules.table import Table
from defilade.scene.model import Scene, teams
from defilade.world.distance import length_text

_ALL_GRADES = FormField("all", "Grades on allies and the fallen", "flag")


def tactics(card: CardState, studies: Studies, layout: Layout) -> Markup:
    viewer, attempt, table = card.viewer, card.attempt, card.viewer.field.table
    mode = studies.mode
    sources = [
        (None, "From the attacker"),
        *((team, f"From all of {team}") for team in teams(viewer.shown.scene)),
    ]
    covers = row(
        button(
            words,
            ["study", "cover", team],
            pressed=(mode, studies.team) == ("cover", team),
            disabled=not (team or attempt),
        )
        for team, words in sources
    )
    aimed = bool(attempt and attempt.chosen and not attempt.area)
    sections = [
        section(
            "Cover map",
            covers,
            mode == "cover" and [_legend(table), _progress(studies, "square~")],
        ),
        section(
            "Moving",
            row(
                button(
                    "Where should I stand?",
                    ["study", "stands"],
                    "stand",
                    mode == "stands",
                    disabled=not aimed,
                )
            ),
            _stands(viewer, studies)
            if mode == "stands" and aimed
            else not aimed and aside("Pick an attacker and a target first."),
        ),
        section(
            "The whole fight",
            row(button("Who sees whom", ["dialog", "sightings"], "eye")),
            field(_ALL_GRADES, layout.all_grades, ["all-grades"]),
        ),
        viewer.is_gm and _players(viewer.scene),
        viewer.is_gm
        and section(
            "The map",
            row(
                button("Find leaks", ["study", "leaks"], "leak", mode == "leaks"),
                button("Find gaps", ["find-gaps"], "door"),
            ),
            mode == "leaks" and _leaks(studies),
        ),
    ]
    # A player has asked for it by a button of its own, and must not have to look for the answer.
    return joined([sections.pop(1), sections] if viewer.guest else sections)


def _players(scene: Scene) -> Markup:
    party = present_party(scene)
    others = [(team, team) for team in teams(scene) if team != party]
    another = FormField("team", "View as", "choice", [("", "Another team"), *others])
    return section(
        "What the players know",
        row(
            button(f"View as {shortened(party or 'the party', 20)}", ["for-party", "view-as"]),
            button("Explored ground", ["for-party", "explored-for"], "grid"),
        ),
        bool(others) and field(another, None, ["view-as"]),
        bool(secret_terrain(scene))
        and aside("A view lacks secret walls and clouds, so its answers may differ from yours."),
    )


def _progress(studies: Studies, noun: str) -> Markup:
    found = counted(len(studies.results), noun)
    if not studies.working:
        return _done(f"{found}.")
    return tag(
        "div", aside(f"Working: {found} so far."), button("Stop", ["stop-study"]), cls="row spread"
    )


def _done(words: str) -> Markup:
    return tag("p", words, cls="aside", id="study-done")


def _legend(table: Table) -> Markup:
    swatches = (
        tag(
            "li",
            tag(
                "svg",
                shading.shaded([(0, 0)], chips.heat(rank, table)),
                cls="defilade",
                viewBox="-.5 -.5 1 1",
                aria_hidden="true",
            ),
            chips.grade_word(rank, table),
        )
        for rank in range(len(table.grades))
    )
    return tag("ul", swatches, cls="legend")


def _stands(viewer: Viewer, studies: Studies) -> Content:
    table = viewer.field.table
    if studies.working:
        return _progress(studies, "place~")
    if not studies.results:
        return _done("No place within its speed has a clear shot.")
    places = [
        button(
            [
                tag("b", str(number)),
                tag(
                    "span",
                    f"{table.grades[stand.rank].label} for you",
                    tag("small", f"Target: {table.grades[stand.target_rank].label.lower()}"),
                ),
                tag("small", length_text(stand.cost, viewer.scene.grid)),
            ],
            ["stand", *stand.center],
            disabled=not viewer.may_move(viewer.world.find(viewer.source)),
        )
        for number, stand in enumerate(studies.best_stands, 1)
    ]
    hint = _done("Squares with a clear shot, shaded by your own cover. Tap one below to move.")
    return [_legend(table), hint, tag("div", places, cls="list", id="stands")]


def _leaks(studies: Studies) -> Content:
    if studies.working:
        return _progress(studies, "leak~")
    if not studies.results:
        return _done("No wall ends nearly meet.")
    close = button(
        f"Close {counted(len(studies.results), 'leak~')}", ["close-leaks"], cls="primary"
    )
    return [
        _done("The rings mark wall ends that nearly meet."),
        row(close),
    ]
