"""A Foundry token's senses, and those of its statuses that change who sees whom."""

from typing import Any

from defilade.formats.foundry.document import Token
from defilade.formats.imported import Report

# Farther than any map is wide, and still within the limits after a change of units.
_UNLIMITED = 100_000.0
# By the ids of Foundry itself, dnd5e, Vision 5e and PF2E Visioner.
_SENSES = {
    "basicsight": "darkvision",
    "darkvision": "darkvision",
    "blindsight": "blindsight",
    "devilssight": "devils_sight",
    "greaterdarkvision": "devils_sight",
    "seeinvisibility": "see_invisible",
    "senseinvisibility": "see_invisible",
    "seeall": "truesight",
    "senseall": "truesight",
}
_UNREAD = {"feeltremor": "tremorsense~", "hearing": "range~ of hearing"}
_STATUSES: dict[str, dict[str, Any]] = {
    "invisible": {"invisible": True},
    "blind": {"blinded": True},
    "blinded": {"blinded": True},
    "prone": {"stance": "prone"},
    "dead": {"fallen": True},
}


def senses_of(token: Token, scale: float, report: Report) -> dict[str, float]:
    def reach(written: float | None) -> float:
        return _UNLIMITED if written is None else max(0, min(written * scale, _UNLIMITED))

    modes = {mode.id.casefold(): mode for mode in token.modes}
    # A token that was never given vision has no range either.
    own = 0 if token.sees is False and token.sight_range is None else reach(token.sight_range)
    own = max(own, reach(token.dim_sight or 0), reach(token.bright_sight or 0))
    senses = {"darkvision": 0 if "basicsight" in modes else own}
    by_light = modes.pop("lightperception", None)
    for key, mode in modes.items():
        far = reach(mode.range) * mode.enabled
        if name := _SENSES.get(key):
            senses[name] = max(far, senses.get(name, 0))
            report.guessed("sense~ made to stop at walls", far > 0 and key.startswith("sense"))
        else:
            report.left_out(_UNREAD.get(key, "other sense~"), far > 0)
    report.guessed("token vision range~ read as darkvision", senses["darkvision"] > 0)
    report.guessed("cone~ of vision read as all round", 0 < (token.sight_angle or 0) < 360)
    senses = {name: far for name, far in senses.items() if far > 0}
    if by_light and not by_light.enabled:
        senses["sight"] = 0
    elif by_light and "range" in by_light.model_fields_set and by_light.range is not None:
        senses["sight"] = reach(by_light.range)
    return senses


def statuses_of(token: Token, report: Report) -> dict[str, Any]:
    """The fields of a token that follow from them."""
    effects = [*token.effects, *(item for item in token.items if item.type == "condition")]
    names = {n for e in effects if not e.disabled for n in (*e.statuses, e.status) if n}
    report.left_out("other condition~", len(names - _STATUSES.keys()))
    report.left_out("linked actor~, with any senses and conditions", token.linked)
    return {key: value for name in sorted(names) for key, value in _STATUSES.get(name, {}).items()}
