"""The Tactics tab: studies of the whole fight, and the players' view of it."""

from defilade.formats.imported import counted
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, row, section
from defilade.render import chips, shading
from defilade.render.markup import Content, Markup, joined, tag
from defilade.rules.redact import teams
from defilade.world.distance import length_text


def tactics(app: App) -> Markup:
    editor, studies, attempt = app.editor, app.studies, app.attempt
    mode = studies.mode
    sources = [
        (None, "From the attacker"),
        *((team, f"From all of {team}") for team in teams(editor.shown)),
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
    views = [
        ("", "The GM"),
        *((team, team) for team in teams(editor.scene) if editor.team in (None, team)),
    ]
    return joined(
        [
            section(
                "Cover map", covers, mode == "cover" and [_legend(app), _progress(app, "square~")]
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
                _stands(app)
                if mode == "stands" and aimed
                else not aimed and aside("Pick an attacker and a target first."),
            ),
            section(
                "The whole fight",
                row(button("Who sees whom", ["dialog", "sightings"], "eye")),
                field(
                    FormField("team", "View as", "choice", views, "Only what a team perceives."),
                    editor.team,
                    ["view-as"],
                ),
            ),
            not editor.locked
            and section(
                "The map",
                row(button("Find leaks", ["study", "leaks"], "leak", mode == "leaks")),
                mode == "leaks" and _leaks(app),
            ),
        ]
    )


def _progress(app: App, noun: str) -> Markup:
    studies = app.studies
    found = counted(len(studies.results), noun)
    if not studies.working:
        return _done(f"{found}.")
    return tag(
        "div", aside(f"Working: {found} so far."), button("Stop", ["stop-study"]), cls="row spread"
    )


def _done(words: str) -> Markup:
    return tag("p", words, cls="aside", id="study-done")


def _legend(app: App) -> Markup:
    table = app.field.table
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


def _stands(app: App) -> Content:
    from defilade.studies.stands import ranked

    studies, table = app.studies, app.field.table
    if studies.working:
        return _progress(app, "place~")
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
                tag("small", length_text(stand.cost, app.field.grid)),
            ],
            ["stand", *stand.center],
        )
        for number, stand in enumerate(ranked(studies.results)[: shading.BEST_STANDS], 1)
    ]
    hint = _done("Squares with a clear shot, shaded by your own cover. Tap one below to move.")
    return [_legend(app), hint, tag("div", places, cls="list", id="stands")]


def _leaks(app: App) -> Content:
    studies = app.studies
    if studies.working:
        return _progress(app, "leak~")
    if not studies.results:
        return _done("No wall ends nearly meet.")
    close = button(
        f"Close {counted(len(studies.results), 'leak~')}", ["close-leaks"], cls="primary"
    )
    return [
        _done("The rings mark wall ends that nearly meet."),
        row(close),
    ]
