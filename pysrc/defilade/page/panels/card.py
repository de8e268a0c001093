"""The Shot tab: why the verdict is what it is, and what the attacker can do about it."""

from defilade.page.panels.attack import attack
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import aside, button, icon_button, row, section, select
from defilade.page.state.card import CardState
from defilade.render import ruling
from defilade.render.chips import grade_icon, grade_word
from defilade.render.eye_view import eye_view
from defilade.render.markup import NOTHING, Markup, joined, tag
from defilade.render.side_view import side_view
from defilade.render.tokens import team_colors
from defilade.rules.judge import judge_area
from defilade.rules.play.actions import Attempt
from defilade.rules.ruleset import UNSEEN
from defilade.rules.shot import Shot
from defilade.world.distance import length_text
from defilade.world.figures import Figure


def reasons(state: CardState) -> Markup:
    verdict = state.verdict
    if verdict is None:
        return NOTHING
    items = [
        tag("li", reason.text, " ", tag("small", ruling.ORIGINS[reason.origin], cls=reason.origin))
        for reason in verdict.reasons
    ]
    if verdict.contact and state.attempt and state.attempt.shot.perception.stage:
        items.append(tag("li", f"{verdict.visibility_label}: {verdict.visibility_effect}."))
    warnings = [
        tag("p", icon("warning"), tag("span", words), cls="warning") for words in verdict.warnings
    ]
    ruled = state.viewer.is_gm and any(reason.origin == "gm" for reason in verdict.reasons)
    clear = ruled and row(button("Clear the override", ["override", None], "close"))
    return joined([tag("ul", items, id="reasons"), warnings, clear])


def card(state: CardState) -> Markup:
    attempt = state.attempt
    parts = [_parties(state)]
    if attempt and attempt.area:
        parts.append(_caught(state, attempt))
    if attempt and attempt.chosen:
        parts.append(_return_shot(attempt))
    if attempt:
        parts.append(attack(state, attempt))
    if attempt and attempt.chosen:
        parts += [tag("section", _pictures(state, attempt.shot)), _gm(state, attempt.shot)]
    return joined(parts)


def _return_shot(attempt: Attempt) -> Markup:
    if attempt.area:
        return NOTHING
    back, table = attempt.shot.back, attempt.field.table
    stage = table.set.stages[back.perception.stage].label.lower()
    words = tag("span", tag("small", "Return shot"), f" {back.grade.label}, {stage}")
    swap = icon_button("Swap attacker and target", ["swap"], "swap")
    return tag("div", grade_icon(back.found.rank, table), words, swap, id="return-shot")


def _pictures(state: CardState, shot: Shot) -> Markup:
    colors = team_colors(state.viewer.scene)

    def color(figure: Figure) -> int:
        return colors[figure.token.team if figure.token else None]

    unseen = shot.stage == UNSEEN and shot.found.contact
    seen = tag(
        "figure",
        tag("figcaption", "What the attacker would see" if unseen else "What the attacker sees"),
        eye_view(shot, color(shot.target)),
        id="eye-view",
        cls="faint" if unseen else None,
    )
    side = side_view(shot, (color(shot.attacker), color(shot.target)))
    return joined(
        [seen, side and tag("figure", tag("figcaption", "From the side"), side, id="side-view")]
    )


def _caught(state: CardState, attempt: Attempt) -> Markup:
    assert attempt.area
    scene, table = state.viewer.shown.scene, attempt.field.table
    report = judge_area(attempt.field, attempt.area.id, state.viewer.attack)
    maker = ruling.name_of(scene, attempt.area.source or "")
    reach = {True: f"{maker} can reach the origin.", False: f"{maker} cannot reach the origin."}
    rows = [
        button(
            [
                grade_icon(table.rank(verdict.cover), table),
                tag("bdi", ruling.name_of(scene, verdict.target)),
                tag("small", verdict.cover_label if verdict.targetable else "Not caught"),
            ],
            ["aim", "target", verdict.target],
            pressed=verdict.target == state.viewer.target,
        )
        for verdict in report.verdicts
    ]
    return section(
        f"In the {length_text(attempt.area.length, scene.grid)} {attempt.area.shape}",
        report.reachable is not None
        and tag("p", reach[report.reachable], cls=None if report.reachable else "refusal"),
        tag("div", rows, cls="list") if rows else aside("Nobody is in it."),
        state.viewer.may_move(attempt.area)
        and row(button("Remove the area", ["remove-area"], "delete")),
        id="caught",
    )


def _gm(state: CardState, shot: Shot) -> Markup:
    table = shot.field.table
    tools = row(
        button("Copy ruling", ["copy-ruling"], "copy"),
        button("Compare", ["dialog", "compare"], "compare"),
    )
    if not state.viewer.is_gm:
        return tag("section", tools)
    ruled = shot.ruled_rank
    grades = [
        button(
            grade_word(rank, table),
            ["override", None if rank == ruled else grade.id],
            pressed=rank == ruled,
            title=grade.label,
        )
        for rank, grade in enumerate(table.grades)
    ]
    choice = tag("div", grades, cls="segments", role="group", aria_label="GM override")
    return section(
        "GM override",
        choice,
        ruled is not None and aside("It holds wherever the two move, until it is cleared."),
        tools,
    )


def _parties(state: CardState) -> Markup:
    viewer, scene = state.viewer, state.viewer.shown.scene
    if not scene.tokens:
        return NOTHING
    tokens = [(token.id, token.label) for token in scene.tokens]
    areas = [
        (a.id, f"{a.name or a.shape.title()}, {length_text(a.length, scene.grid)}")
        for a in scene.areas
    ]
    targets = [choice for choice in tokens if choice[0] != viewer.source]
    nobody = [("", "Nobody")]
    source = select(
        nobody + tokens + areas, viewer.source, ["aim", "source"], aria_label="Attacker"
    )
    target = select(
        nobody + targets,
        viewer.target,
        ["aim", "target"],
        aria_label="Target",
        disabled=not viewer.source,
    )
    return tag("div", source, icon("arrow"), target, id="pickers")
