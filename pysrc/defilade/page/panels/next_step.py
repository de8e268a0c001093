"""What the card offers an attacker who has no shot."""

from defilade.page.panels.widgets import aside, button
from defilade.page.state.card import CardState
from defilade.page.state.next_step import NextStep
from defilade.render.chips import grade_icon, grade_word
from defilade.render.markup import NOTHING, Markup, tag
from defilade.rules.play.card import refusals
from defilade.world.distance import length_text


def next_step(card: CardState, state: NextStep) -> Markup:
    attempt = card.attempt
    if state.stands is None or attempt is None:
        return NOTHING
    from defilade.studies.stands import farthest_searched
    from defilade.studies.walking import speed_of

    field, table, mover = attempt.field, attempt.field.table, attempt.actor
    if not state.stands:
        far = length_text(farthest_searched(field, mover), field.grid)
        words = "Looking for a shot nearby." if state.working else f"No shot within a {far} walk."
        return tag("div", aside(words), id="next-step", aria_busy=str(state.working).lower())
    offers = [
        button(
            [
                tag("span", tag("b", str(number)), " ", length_text(stand.cost, field.grid)),
                tag(
                    "small",
                    grade_icon(stand.target_rank, table),
                    grade_word(stand.target_rank, table),
                ),
            ],
            ["stand", *stand.center],
            title=f"Move to square {number}. Target: {table.grades[stand.target_rank].label}. "
            f"{mover.label}: {table.grades[stand.rank].label}.",
        )
        for number, stand in enumerate(state.stands, 1)
    ]
    left = speed_of(field, mover) - card.viewer.walked(mover.id)
    beyond = min(stand.cost for stand in state.stands) > left + 1e-6
    # Where there is contact, the headline does not say what is wrong.
    why = refusals(attempt.shot)[:1] if attempt.shot.reaches else []
    lead = " ".join(
        [*(why or ["No shot from here."]), "Beyond its speed:" if beyond else "Move to:"]
    )
    return tag("div", tag("h3", lead), tag("div", offers), id="next-step", aria_busy="false")
