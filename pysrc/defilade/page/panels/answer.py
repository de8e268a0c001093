"""The parts of the answer that wait for a drag to rest: the reason, the picture and a roll."""

from defilade.fight import turns
from defilade.page.app import App
from defilade.page.panels.result import result
from defilade.page.panels.widgets import button
from defilade.page.state.card import CardState
from defilade.render.eye_view import glimpse
from defilade.render.markup import Content, Markup, joined, tag
from defilade.render.names import telling_names
from defilade.render.tokens import team_colors
from defilade.rules.explain import listed
from defilade.world.distance import length_text
from defilade.world.figures import Figure


def reason(app: App) -> Markup:
    return joined([_turn(app), _reason(app), _refusal(app), result(app.card), _way_to_a_shot(app)])


def corner(app: App) -> Markup:
    """Swap, the sheet's handle, and what the attacker sees."""
    viewer, attempt, is_open = app.viewer, app.card.attempt, app.layout.expanded
    aimed = attempt is not None and attempt.chosen is not None
    swap = (
        aimed
        and not viewer.area
        and button("Swap", ["swap"], "swap", id="swap", title="Swap attacker and target")
    )
    handle = (is_open or not app.host.embedded) and button(
        "Less" if is_open else "More",
        ["sheet", not is_open],
        "lower" if is_open else "higher",
        id="handle",
        aria_expanded=str(is_open).lower(),
    )
    picture = None
    if attempt and attempt.chosen:
        drawn = glimpse(attempt.shot, color_of(app.card, attempt.chosen))
        picture = tag("div", drawn, id="glimpse", title="What the attacker sees")
    return joined([swap, handle, picture])


def color_of(card: CardState, figure: Figure) -> int:
    return team_colors(card.viewer.scene)[figure.token.team if figure.token else None]


def _turn(app: App) -> Content:
    """Whose it is, how far it has moved, and who is next."""
    viewer, scene = app.viewer, app.viewer.scene
    if viewer.acting is None:
        return None
    # Imported here, so that the page starts without the searches.
    from defilade.analysis.walking import speed_of, spent_by

    names, mover = telling_names(scene, 12), viewer.context.figures[viewer.acting]
    moved, ahead = spent_by(viewer.context, mover), turns.coming(scene)
    speed = length_text(speed_of(viewer.context, mover), scene.grid)
    parts = [
        tag("b", tag("bdi", names[mover.id]), "'s turn"),
        bool(moved) and tag("span", f"{round(moved, 1):g} of {speed}"),
        bool(ahead) and tag("span", "Next: ", tag("bdi", names[ahead[-1][0]])),
    ]
    return tag("p", parts, id="whose-turn")


def _reason(app: App) -> Content:
    attempt, verdict = app.card.attempt, app.card.verdict
    if verdict:
        words, tab = verdict.reasons[0].text, "shot"
    elif attempt and attempt.area and not app.host.embedded:
        caught = [shot.target.label for shot in attempt.in_the_area if shot.targetable]
        words, tab = f"It catches {listed(caught) or 'nobody'}.", "attack"
    else:
        return None
    is_open = app.layout.is_open(tab)
    return button(
        tag("bdi", words, dir="ltr"), ["tab", tab], id="reason", aria_expanded=str(is_open).lower()
    )


def _refusal(app: App) -> Content:
    """Why there is no attack, where the reason for the grade does not say."""
    if app.viewer.area:
        found = app.viewer.whose_turn and not app.layout.expanded and app.card.origin_in_reach
        return found and not found[0] and tag("p", found[1], id="refusal")
    verdict = app.card.verdict
    if not (verdict and verdict.contact and app.viewer.acting):
        return None
    if app.card.result or app.layout.expanded:
        return None
    return [tag("p", words, id="refusal") for words in verdict.attack.refusals[:1]]


def _way_to_a_shot(app: App) -> Content:
    attempt = app.card.attempt
    if app.is_read or app.layout.expanded or not (attempt and attempt.chosen):
        return None
    mover = attempt.actor.token
    if attempt.shot.targetable or not mover or mover.fallen or not app.viewer.may_move(mover):
        return None
    return button("Where should I stand?", ["where-to-stand"], "stand", id="find-a-shot")
