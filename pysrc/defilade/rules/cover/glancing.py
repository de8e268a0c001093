"""The grade of a plain pair from one question to the kernel, with nothing to explain it by.

It must always be the grade that measuring in full would give. Badges and studies live on it.
"""

from dataclasses import replace
from functools import lru_cache

from defilade.geometry.kernel import ANSWERING, MEASURED, NAMED, WALLED, Space, Terms
from defilade.geometry.plane import EPSILON
from defilade.rules.battlefield import Battlefield
from defilade.rules.cover.creatures import creature_cover
from defilade.rules.cover.hooks import CoverHooks
from defilade.rules.table import Table
from defilade.world.figures import Figure


def glanced_rank(field: Battlefield, attacker: Figure, space: Space, like: Figure) -> int | None:
    """For a figure `like` this one in that space. Any rank but the last has contact and sight."""
    table = field.table
    glance = field.terrain.lookout.glance(attacker.space, space, field.world.crowd, _terms(table))
    outcome = glance.outcome
    if outcome != MEASURED:
        return table.last if outcome == WALLED else table.last - 1 if outcome == ANSWERING else None
    rank = table.rank_of(glance.share) if glance.share else 0
    for kind in glance.beside if rank else ():
        most = table.named_rank(kind, like)
        if most is not None and most < rank:
            return None
    if glance.bystanders:
        target = like if like.space is space else replace(like, center=space.center)
        for source in creature_cover(field, attacker, target, glance.central, glance.bystanders):
            rank = max(rank, source.rank)
    return rank


@lru_cache(maxsize=8)
def _terms(table: Table) -> Terms:
    shares = table.method == "share" and not table.set.at_hand
    enough = min((start for start, _ in table.thresholds), default=1.0) - EPSILON
    # A rule set that clears obstacles away does so by their kinds.
    clears = CoverHooks.of(table.set).clear_away is not CoverHooks().clear_away
    return Terms(table.alone, shares, enough, NAMED * clears)
