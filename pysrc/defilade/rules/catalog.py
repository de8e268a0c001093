"""The rule sets on offer. Each is imported when first used, to keep start-up short.

The rule sets build on everything else in `rules`, so they are reached only by name, from here.
"""

from importlib import import_module

from defilade.rules.ruleset import RuleSet
from defilade.scene.errors import SceneError, quote

NAMES = {
    "dnd5e": "D&D 5e",
    "pf2e": "Pathfinder 2e",
    "guardian": "Guardian",
    "operator": "Operator",
    "tide": "Tide of Battle",
    "saga": "Saga Edition house rules",
    "cold-dice": "Cold dice",
}
LABELS = NAMES | {
    "guardian": "Guardian (Dungeons & Destiny style)",
    "operator": "Operator (modern military d20)",
}


def rule_set(rules_id: str, where: str = "rules.id") -> RuleSet:
    if rules_id not in LABELS:
        known = ", ".join(LABELS)
        raise SceneError(f"{where}: unknown rule set {quote(rules_id)} (choose from {known})")
    found: RuleSet = import_module(f"defilade.rules.sets.{rules_id.replace('-', '_')}").RULE_SET
    return found
