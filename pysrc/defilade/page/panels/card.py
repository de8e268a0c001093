"""The Shot tab: why the verdict is what it is, and what the attacker can do about it."""

from defilade.page.panels.attack import attack
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import aside, button, fold, icon_button, row, section, select
from defilade.page.state.card import CardState
from defilade.render import ruling
from defilade.render.chips import grade_icon, grade_word
from defilade.render.eye_view import eye_view
from defilade.render.markup import NOTHING, Markup, joined, tag
from defilade.render.names import telling_names
from defilade.render.side_view import side_view
from defilade.render.tokens import team_colors
from defilade.rules.areas.reach import maker_has_contact
from defilade.rules.areas.squares import is_over_or_under
from defilade.rules.explain import listed
from defilade.rules.play.actions import Attempt
from defilade.rules.play.card import card_for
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
    ruled = state.viewer.is_gm and any(reason.rule == "override" for reason in verdict.reasons)
    clear = ruled and row(button("Clear the override", ["override", None], "close"))
    rest = bool(items[1:]) and tag("ul", items[1:])
    more = fold(f"{len(items) - 1} more about this ruling", rest, key="more-reasons")
    return joined([tag("div", tag("ul", items[0]), more, id="reasons"), warnings, clear])


def card(state: CardState) -> Markup:
    attempt = state.attempt
    parts = [_parties(state)]
    if attempt and attempt.area:
        parts.append(_caught(state, attempt))
    if attempt and attempt.chosen:
        shot = attempt.shot
        side = _from_the_side(state, shot)
        # Among hills and floors it is the reason, so it comes before the attack.
        early, late = (NOTHING, side) if attempt.field.terrain.relief.flat else (side, NOTHING)
        parts += [_return_shot(attempt), early and tag("section", early), attack(state, attempt)]
        parts += [tag("section", _from_the_eye(state, shot), late), _gm(state, shot)]
    elif attempt:
        parts.append(attack(state, attempt))
    return joined(parts)


def _return_shot(attempt: Attempt) -> Markup:
    if attempt.area:
        return NOTHING
    back, table = attempt.shot.back, attempt.field.table
    stage = table.set.stages[back.perception.stage].label.lower()
    # "Unobscured" beside "Total cover" is news, but beside a lesser grade it is only noise.
    told = back.perception.stage or not back.found.contact
    words = tag(
        "span", tag("small", "Return shot"), f" {back.grade.label}" + f", {stage}" * bool(told)
    )
    swap = icon_button("Swap attacker and target", ["swap"], "swap")
    return tag("div", grade_icon(back.found.rank, table), words, swap, id="return-shot")


def _color(state: CardState, figure: Figure) -> int:
    return team_colors(state.viewer.scene)[figure.token.team if figure.token else None]


def _from_the_eye(state: CardState, shot: Shot) -> Markup:
    unseen = shot.stage == UNSEEN and shot.found.contact
    return tag(
        "figure",
        tag("figcaption", "What the attacker would see" if unseen else "What the attacker sees"),
        eye_view(shot, _color(state, shot.target)),
        id="eye-view",
        cls="faint" if unseen else None,
    )


def _from_the_side(state: CardState, shot: Shot) -> Markup:
    side = side_view(shot, (_color(state, shot.attacker), _color(state, shot.target)))
    return side and tag("figure", tag("figcaption", "From the side"), side, id="side-view")


def _caught(state: CardState, attempt: Attempt) -> Markup:
    assert attempt.area
    field = attempt.field
    maker = field.figures.get(attempt.area.source or "")
    reach = NOTHING
    if maker and attempt.area.shape != "emanation":
        can = maker_has_contact(field, maker, attempt.actor)
        words = f"{maker.label} {'can' if can else 'cannot'} reach the origin."
        reach = tag("p", words, cls=None if can else "refusal")
    missed = [
        one.label
        for one in field.figures.values()
        if is_over_or_under(field, attempt.area, attempt.actor, one)
    ]
    rows = [
        button(
            [
                grade_icon(shot.found.rank, field.table),
                tag("span", tag("bdi", shot.target.label), tag("small", _cover_words(shot))),
                tag("small", check.brief) if (check := card_for(shot).check) else None,
            ],
            ["aim", "target", shot.target.id],
            pressed=shot.target.id == state.viewer.target,
        )
        for shot in attempt.in_the_area
    ]
    return section(
        f"In the {length_text(attempt.area.length, field.grid)} {attempt.area.shape}",
        reach,
        tag("div", rows, cls="list") if rows else aside("Nobody is in it."),
        bool(missed)
        and aside(f"Above or below it: {listed(missed)}. Its elevation is under Edit."),
        state.viewer.may_move(attempt.area)
        and row(button("Remove the area", ["remove-area"], "delete")),
        id="caught",
    )


def _cover_words(shot: Shot) -> str:
    words = shot.grade.label + ", ignored" * bool(shot.moot) if shot.targetable else "Not caught"
    return words + ", fallen" * bool(shot.target.token and shot.target.token.fallen)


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
    tokens = list(telling_names(scene, 12).items())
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
