"""The Edit tab for tokens. What changes most in a fight comes first."""

from collections.abc import Sequence

from defilade.editor.viewer import Viewer
from defilade.page.fields import FormField, fields_of, worded
from defilade.page.panels.forms import NAME, SECRET, form, glow, length, of_all, setter
from defilade.page.panels.widgets import button, fold, row, segments, shown
from defilade.render.markup import Content, tag
from defilade.scene.model import Token, teams
from defilade.scene.words import SIZES

_SIZES = {size: word.capitalize() for word, size in SIZES.items()}
_STANCES = [(stance, worded(stance)) for stance in ("standing", "crouched", "prone")]
_FALLEN = FormField("fallen", "Fallen", "flag")
_PEERING = (
    FormField("lean", "Leaning", "flag", hint="Peers round a corner."),
    FormField("ducked", "Ducked", "flag", hint="Only hides, and cannot fight from its cover."),
)


def posture(tokens: Sequence[Token], peering: bool = True) -> Content:
    if not tokens:
        return None
    stance = tokens[0].stance if len({token.stance for token in tokens}) == 1 else None
    choice = segments("Stance", _STANCES, stance, [*setter(tokens), "stance"])
    return choice, form(tokens, [_FALLEN, *_PEERING * peering])


def token_form(viewer: Viewer, tokens: Sequence[Token]) -> Content:
    grid, first, alone = viewer.scene.grid, tokens[0], len(tokens) == 1
    sizes = {token.size: f"{token.size:g} squares" for token in tokens} | _SIZES
    size = FormField(
        "size", "Size", "choice", [(shown(key), words) for key, words in sorted(sizes.items())]
    )
    senses = [
        length("senses.low_light", "Low-light vision", grid),
        length("senses.darkvision", "Darkvision", grid),
        length("senses.blindsight", "Blindsight", grid),
        *glow("light.", grid),
        FormField("invisible", "Invisible", "flag"),
        FormField("blinded", "Blinded", "flag"),
    ]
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
        posture(tokens, peering=False),
        _stats(viewer, tokens, rare=False),
        form(tokens, [NAME] * alone),
        form(tokens, [FormField("team", "Team")], list="teams"),
        tag("datalist", (tag("option", value=name) for name in teams(viewer.scene)), id="teams"),
        form(tokens, [size, length("elevation", "Elevation", grid, signed=True), *_PEERING]),
        fold("Senses and light", form(tokens, senses), key="senses"),
        fold("More numbers", form(tokens, body), _stats(viewer, tokens, True), key="more-numbers"),
        fold("Portrait and secrets", portrait, form(tokens, secrets), key="secrets"),
        row(
            button("Keep in the roster", ["keep-chosen"], "party"),
            alone
            and first.team
            and button(["Keep all of ", tag("bdi", first.team)], ["keep-team", first.team]),
        ),
    ]


def _stats(viewer: Viewer, tokens: Sequence[Token], rare: bool) -> Content:
    field = viewer.shown
    stats = [field.stats(field.figures[token.id]) for token in tokens]
    command = ["stat", tokens[0].id] if len(tokens) == 1 else ["stat-chosen"]
    return [
        of_all(entry, [getattr(one, entry.name) for one in stats], command)
        for entry in fields_of(field.table.set.stats, field.grid.units)
        if entry.rare == rare
    ]
