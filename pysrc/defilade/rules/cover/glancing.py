"""The grade of a plain pair from one question to the kernel, with nothing to explain it by.

It must always be the grade that measuring in full would give. Badges and studies live on it.
"""

from dataclasses import replace
from functools import lru_cache

from defilade.geometry.kernel import (
    ANSWERING,
    CENTER_LINE,
    CORNER_LINES,
    GLIMPSED,
    MEASURED,
    NAMED,
    NO_LINES,
    WALLED,
    Glance,
    Space,
    Terms,
)
from defilade.geometry.plane import EPSILON
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.creatures import creature_cover
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.table import Table
from defilade.world.figures import Figure


def glanced_rank(field: Battlefield, attacker: Figure, space: Space, like: Figure) -> int | None:
    """For a figure `like` this one in that space. Any rank before the last has contact and sight.

    One past the last stands for no contact, but sight.
    """
    if attacker.earth is not None or like.earth is not None:
        return None
    table, terms = field.table, _terms(field.table)
    glance = field.terrain.lookout.glance(attacker.space, space, field.world.crowd, terms)
    outcome = glance.outcome
    if outcome == GLIMPSED:
        # The kernel takes every pane for clear.
        return None if _has_pane(field, attacker, space) else table.last + 1
    if outcome != MEASURED:
        return table.last if outcome == WALLED else table.last - 1 if outcome == ANSWERING else None
    if terms.lines or table.set.at_hand:
        if (rank := _by_the_book(field, glance)) is None:
            return None
    else:
        rank = table.rank_of(glance.share) if glance.share else 0
    for kind in glance.beside if rank else ():
        most = table.named_rank(kind, like)
        if most is not None and most < rank:
            return None
    # Only a rule set's own say could make a creature give more than its usual grade.
    if glance.bystanders and (rank < table.creature or CoverHooks.of(table.set).revise):
        target = like if like.space is space else replace(like, center=space.center)
        for source in creature_cover(field, attacker, target, glance.central, glance.bystanders):
            rank = max(rank, source.rank)
    return rank


def _has_pane(field: Battlefield, attacker: Figure, space: Space) -> bool:
    reach = max(attacker.space.build.reach, space.build.reach)
    return bool(field.terrain.panes.near(attacker.center, space.center, reach))


def _by_the_book(field: Battlefield, glance: Glance) -> int | None:
    """For tables that draw lines, or that raise the grade of terrain at hand."""
    table, by_corners = field.table, field.table.method == "lines"
    on_hexes = by_corners and field.grid.type.startswith("hex")
    graded = [
        (max(table.rank_of(look.share), table.rank_of_lines(look.lines, on_hexes)), look.share)
        for look in glance.looks
        if not by_corners or look.place == "only" or look.place in table.set.lines_from
    ]
    if not graded:
        return None
    rank, share = min(graded)
    if table.set.at_hand and share >= table.least_cover and rank < table.rank(table.set.at_hand):
        return None
    may_pass_over = table.set.lines_pass_over and table.method != "share" and not glance.upright
    return None if may_pass_over and not rank else rank


@lru_cache(maxsize=8)
def _terms(table: Table) -> Terms:
    lines = {"share": NO_LINES, "center-line": CENTER_LINE, "lines": CORNER_LINES}[table.method]
    starts = [start - EPSILON for start, _ in table.thresholds]
    enough = min(1, *starts, table.least_cover if table.set.at_hand else 1)
    # A rule set that clears obstacles away does so by their kinds.
    loose = NAMED * bool(CoverHooks.of(table.set).clear_away)
    return Terms(
        table.alone, lines, lines == CORNER_LINES and table.set.lines_along_walls, enough, loose
    )
