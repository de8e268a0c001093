"""A verdict in plain words, for the clipboard, a terminal, a caption and a screen reader."""

from defilade.rules.explain import percent, sentence
from defilade.rules.table import Table, under_rules
from defilade.rules.verdict import AttackCard, Reason, Verdict
from defilade.scene.model import Scene

ORIGINS = {
    "text": "rule text",
    "ruling": "our ruling",
    "option": "table option",
    "house": "house rule",
    "gm": "GM",
}


def ruling_text(scene: Scene, verdict: Verdict) -> str:
    rules = Table(under_rules(scene, verdict.rules).rules).label
    lines = [
        f"{headline(scene, verdict)} ({verdict.cover_effect})",
        f"{facts(verdict)}. Rules: {rules}.",
        *(f"- {_reason(reason)}" for reason in verdict.reasons),
        *(f"! {warning}" for warning in verdict.warnings),
        *_attack(verdict.attack),
    ]
    return "\n".join(lines)


def headline(scene: Scene, verdict: Verdict) -> str:
    source, target = (name_of(scene, party) for party in (verdict.source, verdict.target))
    return f"{source} to {target}: {verdict.cover_label}"


def facts(verdict: Verdict) -> str:
    contact = "Contact" if verdict.contact else "No contact"
    seen = verdict.visibility_label.lower() + (" and undetected" if verdict.hidden else "")
    share = share_words(verdict.contact, verdict.blocked, verdict.cover != "none")
    return f"{contact}, {seen}, {share}"


def share_words(contact: bool, blocked: float, covered: bool = False) -> str:
    """A target that leans out or fights from cover has contact, though all of it is hidden."""
    if covered and blocked < 0.05:
        # Then a creature, a line or a rule gives the cover, and a bare 0% would seem to deny it.
        return f"{percent(blocked)} hidden by terrain"
    return "100% hidden until it acts" if contact and blocked == 1 else f"{percent(blocked)} hidden"


def spoken(scene: Scene, verdict: Verdict) -> str:
    first = verdict.reasons[0].text if verdict.reasons else ""
    return f"{headline(scene, verdict)}. {verdict.cover_effect}. {facts(verdict)}. {first}"


def name_of(scene: Scene, party: str) -> str:
    names = {token.id: token.label for token in scene.tokens}
    names |= {area.id: sentence(area.name or f"the {area.shape}") for area in scene.areas}
    return names.get(party, "The point")


def distance_text(card: AttackCard) -> str:
    return f"{round(card.distance, 1):g} {card.units}"


def odds_text(odds: float) -> str:
    return f"{odds * 100:.4g}%"


def _reason(reason: Reason) -> str:
    return f"{reason.text} [{ORIGINS[reason.origin]}]"


def _attack(card: AttackCard) -> list[str]:
    lines = [f"{card.kind.capitalize()} attack at {distance_text(card)}"]
    lines += [f"- {refusal}" for refusal in card.refusals]
    lines += [f"- {modifier.source}: {modifier.effect}" for modifier in card.modifiers]
    if card.roll and card.odds is not None:
        lines.append(f"- {card.roll}. Needs {card.needed}: {odds_text(card.odds)}")
    return lines + [f"- {note}" for note in card.notes]
