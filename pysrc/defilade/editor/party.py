"""Tokens made ready for another fight."""

from collections.abc import Sequence

from defilade.editor.pasting import clipping
from defilade.rules.catalog import LABELS, rule_set
from defilade.rules.play.attacks import without_passing
from defilade.rules.ruleset import marked
from defilade.scene import edits
from defilade.scene.model import Scene, Token

_OF_THE_MOMENT = ("stance", "lean", "ducked", "fallen", "elevation", "facing")


def party_of(scene: Scene, tokens: Sequence[Token], name: str) -> Scene:
    """They are all in one place, so that they gather wherever they are set down."""
    return edits.amend(clipping(scene, map(_rested, tokens)), name=name)


def _rested(token: Token) -> Token:
    stats = dict(token.stats)
    for rules in map(rule_set, LABELS.keys() & {*stats, *_armed_under(token)}):
        gone = {*marked(rules.stats, "state"), *marked(rules.stats, "passing"), *rules.timed}
        gone.add(rules.hiding_stat or "")
        stats[rules.id] = {k: v for k, v in stats.get(rules.id, {}).items() if k not in gone}
        token = without_passing(rules, token)
    kept = {key: numbers for key, numbers in stats.items() if numbers}
    return edits.revise(token, x=0.5, y=0.5, stats=kept, **dict.fromkeys(_OF_THE_MOMENT))


def _armed_under(token: Token) -> set[str]:
    return {key for attack in token.attacks for key in attack.choices}
