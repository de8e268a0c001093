"""The Edit tab for tokens. What changes most in a fight comes first."""

from collections.abc import Sequence
from math import inf

from defilade.editor.viewer import Viewer
from defilade.fight import turns
from defilade.page.fields import FormField, fields_of
from defilade.page.panels import stances, status
from defilade.page.panels.forms import NAME, SECRET, form, glow, length, of_all, setter
from defilade.page.panels.token_bar import SIZE_NAMES
from defilade.page.panels.widgets import button, field, fold, row, shown
from defilade.render.markup import Content, shortened, tag
from defilade.scene.model import Grid, Scene, Token, teams

_MOST_TEAMS = 6
_HIT_POINTS = [
    FormField("max_hp", "Hit points", "number", placeholder="none"),
    FormField("hp", "Hit points left", "number"),
]
_SENSES = {
    "low_light": "Low-light vision",
    "darkvision": "Darkvision",
    "blindsight": "Blindsight",
    "devils_sight": "Devil's Sight",
    "see_invisible": "Sees the invisible",
    "truesight": "Truesight",
}
_COPIES = FormField("copies", "Add copies", "number", hint="So many more like it, numbered.")


def posture(viewer: Viewer, tokens: Sequence[Token]) -> Content:
    if not tokens:
        return None
    choices = stances.buttons(viewer, tokens, every=True)
    return [
        tag("div", choices, cls="choices", role="group", aria_label="Stance"),
        status.condition_buttons(viewer, tokens),
        len(tokens) == 1 and status.borne_rows(viewer, tokens[0]),
    ]


def token_form(viewer: Viewer, tokens: Sequence[Token]) -> Content:
    grid, first, alone = viewer.scene.grid, tokens[0], len(tokens) == 1
    sizes = {token.size: f"{token.size:g} squares" for token in tokens} | SIZE_NAMES
    size = FormField(
        "size", "Size", "choice", [(shown(key), words) for key, words in sorted(sizes.items())]
    )
    body = [
        length("speed", "Speed", grid, 30),
        FormField("initiative_bonus", "Initiative bonus", "number", signed=True),
        FormField("facing", "Facing", "number", hint="Degrees clockwise from east.", signed=True),
        length("height", "Height", grid, 6 * first.size),
    ]
    portrait = alone and row(
        button("Choose a portrait", ["pick-file", f"portrait:{first.id}"], "picture"),
        first.portrait and button("Remove it", ["set", first.id, "portrait", ""]),
    )
    secrets = [SECRET, *[FormField("notes", "GM notes", "notes")] * alone]
    return [
        form(tokens, [NAME] * alone),
        row(
            button("Choose an icon", ["dialog", "icon"], "token"),
            alone and start_turn(viewer, first),
        ),
        form(tokens, [FormField("team", "Team")]),
        row(_joining(tokens, team) for team in _teams_on_offer(viewer.scene)),
        form(tokens, [size, length("elevation", "Elevation", grid, signed=True)]),
        form(tokens, _HIT_POINTS[: 1 + any(token.hp is not None for token in tokens)]),
        _stats(viewer, tokens, rare=False),
        posture(viewer, tokens),
        alone and field(_COPIES, None, ["add-copies", first.id]),
        _senses(tokens, grid),
        fold("More numbers", form(tokens, body), _stats(viewer, tokens, True), key="more-numbers"),
        fold("Portrait and secrets", portrait, form(tokens, secrets), key="secrets"),
        row(
            button("Keep in the roster", ["keep-chosen"], "party"),
            alone
            and first.team
            and button(["Keep all of ", tag("bdi", first.team)], ["keep-team", first.team]),
        ),
    ]


def _senses(tokens: Sequence[Token], grid: Grid) -> Content:
    ranges = [length(f"senses.{name}", label, grid) for name, label in _SENSES.items()]
    # Here 0 is not the same as nothing entered.
    limits = [token.senses and token.senses.sight for token in tokens]
    sight = of_all(length("senses.sight", "Sees by light to", grid, inf), limits, setter(tokens))
    more = beam("light.") if any(token.light for token in tokens) else []
    return [
        fold(
            "Senses and light",
            form(tokens, [*ranges[:3], *glow("light.", grid), *more]),
            key="senses",
        ),
        fold("Rarer senses", form(tokens, ranges[3:]), sight, key="rarer-senses"),
    ]


def beam(prefix: str) -> list[FormField]:
    """The width and the priority of a light."""
    hint = "It drives back magical darkness of a lower one."
    return [
        FormField(f"{prefix}angle", "Cone, in degrees", "number", placeholder="all round"),
        FormField(f"{prefix}priority", "Priority", "number", (), hint, "0", signed=True),
    ]


def _teams_on_offer(scene: Scene) -> list[str]:
    """At least two, so that a map with one side can be given another."""
    known = teams(scene)
    return known[:_MOST_TEAMS] if len(known) > 1 else [*dict.fromkeys([*known, "Blue", "Red"])]


def _joining(tokens: Sequence[Token], team: str) -> Content:
    if all(token.team == team for token in tokens):
        return None
    return button(["Join ", tag("bdi", shortened(team, 20))], [*setter(tokens), "team", team])


def start_turn(viewer: Viewer, token: Token) -> Content:
    """For one who has no place in a turn order."""
    scene = viewer.scene
    if turns.is_running(scene) and any(t.token == token.id for t in turns.turns_of(scene).order):
        return None
    return button("Start turn", ["token-act", token.id, "start-turn"], "aim")


def _stats(viewer: Viewer, tokens: Sequence[Token], rare: bool) -> Content:
    context = viewer.shown
    stats = [context.stats(context.figures[token.id]) for token in tokens]
    command = ["stat", tokens[0].id] if len(tokens) == 1 else ["stat-chosen"]
    return [
        of_all(entry, [getattr(one, entry.name) for one in stats], command)
        for entry in fields_of(context.rules.game.stats_form, context.grid.units)
        if entry.rare == rare
    ]
