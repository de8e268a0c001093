"""Next turn, and Roll or else Hit and Miss. They stay in their corner whatever the card holds."""

from defilade.fight import turns
from defilade.page.panels.widgets import button, noted_button
from defilade.page.state.card import CardState
from defilade.render.markup import NOTHING, Markup, joined, tag
from defilade.rules.explain import percent


def play_bar(state: CardState) -> Markup:
    next_turn = turns.is_running(state.viewer.scene) and _next_turn(state)
    if state.dice_on_the_bar == "real":
        return joined([next_turn, hit_or_miss(state)])
    if state.dice_on_the_bar == "ours":
        return joined([next_turn, roll(state)])
    if not next_turn:
        return NOTHING
    ask = button(
        "Attack", ["tab", "attack"], "dice", id="roll", cls="primary", disabled=not state.is_aimed
    )
    return joined([next_turn, ask])


def hit_or_miss(state: CardState) -> Markup:
    """An area hits all that it catches. The damage of those who save is then halved."""
    waits = not state.can_attack("hit")
    rule, notes = state.viewer.context.rules.game.roll, ("", _needed(state))
    if state.rolls_for_all and rule and rule.save:
        notes = "all save", "all fail"
    miss = noted_button("Miss", notes[0], ["act", "miss"], None, id="miss", disabled=waits)
    hit = noted_button(
        "Hit", notes[1], ["act", "hit"], None, id="hit", cls="primary", disabled=waits
    )
    return joined([miss, hit])


def roll(state: CardState) -> Markup:
    attempt, verdict, words, terms = state.attempt, state.verdict, "Roll", ""
    if attempt and state.rolls_for_all:
        caught = sum(shot.targetable for shot in attempt.in_the_area)
        words = f"Roll for all {caught}" if caught > 1 else words
    elif verdict and verdict.attack.odds is not None:
        terms = ", ".join(filter(None, [_needed(state), percent(verdict.attack.odds)]))
    elif verdict and not verdict.targetable:
        terms = "No shot"
    waits = not state.can_attack("roll")
    return noted_button(
        words,
        terms,
        ["act", "roll"],
        "dice",
        id="roll",
        cls="primary",
        disabled=waits,
    )


def _needed(state: CardState) -> str:
    """For a pool, "1+" would be read as what each die needs."""
    verdict, rule = state.verdict, state.viewer.context.rules.game.roll
    if verdict is None or rule is None or rule.successes is not None or state.rolls_for_all:
        return ""
    return "" if verdict.attack.needed is None else f"{verdict.attack.needed}+"


def _next_turn(state: CardState) -> Markup:
    viewer, now = state.viewer, f"Round {turns.turns_of(state.viewer.scene).round}"
    if not viewer.may_end_turn:
        return tag("p", now if viewer.whose_turn else f"{now}: the GM's turn", id="next-turn")
    words = "Next turn" if viewer.is_gm else "End turn"
    return noted_button(words, now, ["next-turn"], "next", id="next-turn")
