"""What the last action came to, with the ways to correct its damage, and what it leaves to ask."""

from defilade.fight import hit_points
from defilade.page.fields import FormField
from defilade.page.panels.notices import standing_notice
from defilade.page.panels.widgets import button, control
from defilade.page.state.card import CardState
from defilade.render.markup import Content, Markup, tag
from defilade.render.names import telling_names
from defilade.scene.model import Scene, Token

_DAMAGE = FormField("damage", "", "number", placeholder="Damage")
_CORRECTIONS = {"half": "Half", "double": "Double", "none": "Take back"}


def result(card: CardState) -> Markup:
    """Under a long list of saves, nobody would find the corrections."""
    lines, rows = [tag("p", line) for line in card.result], _corrections(card)
    return tag("div", [rows, lines] if len(rows) > 1 else [lines, rows], id="log", role="status")


def questions(card: CardState) -> Content:
    """One at a time. Each stays until it is answered."""
    if not (asked := card.questions):
        return None
    token, text, answers = asked[0]
    more = f" {len(asked) - 1} more to come." if len(asked) > 1 else ""
    buttons = [button(label, ["answer", token, key]) for label, key in answers]
    return standing_notice("question", [text + more], buttons)


def correction(scene: Scene, token: Token, name: Content = None) -> Markup | None:
    """For the last damage that the token took, if its hit points are still as that left them."""
    last = hit_points.last_change(scene, token)
    if last is None or last.damage < 0:
        return None
    whose = f"damage to {token.label}"
    command = ["correct-damage", token.id]
    amount = control(_DAMAGE, last.damage or None, command, aria_label=f"Damage to {token.label}")
    buttons = (
        button(words, ["scale-damage", token.id, how], aria_label=f"{words} {whose}")
        for how, words in _CORRECTIONS.items()
        if last.damage
    )
    save = {True: "saved, ", False: "failed, ", None: ""}[last.saved]
    left = tag("small", save, "fallen" if token.fallen else f"{token.hp} left")
    return tag("div", name and tag("span", name, left), amount, buttons, cls="correction")


def _corrections(card: CardState) -> list[Markup]:
    scene = card.viewer.scene
    tokens = [token for token in scene.tokens if token.id in card.struck]
    names = telling_names(scene, 12) if len(tokens) > 1 else {}
    rows = (correction(scene, one, bool(names) and tag("bdi", names[one.id])) for one in tokens)
    return list(filter(None, rows))
