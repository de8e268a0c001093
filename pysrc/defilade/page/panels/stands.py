"""The best squares to stand on, and why each is good."""

from defilade.page.app import App
from defilade.page.panels.widgets import aside, button
from defilade.render.markup import Content, Markup, tag
from defilade.rules.play.actions import Attempt
from defilade.studies.stands import Stand, farthest_searched
from defilade.studies.walking import speed_of
from defilade.world.distance import length_text


def best_squares(app: App) -> Content:
    attempt, best = app.card.attempt, app.studies.best_stands
    if attempt is None or attempt.chosen is None or attempt.area:
        return aside("Tap a foe to aim at it.")
    field, mover, target = attempt.field, attempt.actor, attempt.target
    if not best:
        far = length_text(farthest_searched(field, mover), field.grid)
        words = f"No square within a {far} walk has a shot at {target.label}."
    else:
        left = speed_of(field, mover) - app.viewer.walked(mover.id)
        words = f"These have a shot at {target.label}. Tap one to move {mover.label} there."
        if min(stand.cost for stand in best) > left + 1e-6:
            words += " All are beyond its speed."
    rows = [_square(app, attempt, number, stand) for number, stand in enumerate(best, 1)]
    return [
        tag("p", words, cls="aside", id="study-done"),
        tag("div", rows, cls="list", id="stands"),
    ]


def _square(app: App, attempt: Attempt, number: int, stand: Stand) -> Markup:
    table = attempt.field.table
    ours = f"{table.grades[stand.rank].label} from every foe" if stand.rank else "In the open"
    theirs = f"{attempt.target.label} has {table.called(stand.target_rank)}"
    return button(
        [
            tag("b", str(number)),
            tag("span", ours, tag("small", theirs)),
            tag("small", length_text(stand.cost, attempt.field.grid) if stand.cost else "Here"),
        ],
        ["stand", *stand.center],
        disabled=not app.viewer.may_move(attempt.actor.token),
    )
