"""The tokens and teams that are kept for any map."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.dialogs.library import deleted_row
from defilade.page.panels.widgets import aside, button, control, face, icon_button, row
from defilade.render.markup import Content, Markup, tag
from defilade.render.names import initials
from defilade.render.tokens import team_colors
from defilade.scene.model import teams
from defilade.storage.roster import Party

_MOST_FACES = 12


def body(app: App) -> Content:
    if app.scenes is None:
        return None
    if not app.scenes.party_rows.is_current:
        return aside("Reading the roster.")
    rows = list(app.scenes.party_rows)
    # With the open scene's tokens, so that a team has the color that it would have there.
    scene = app.viewer.scene
    kept = (token for party, _ in rows if party.scene for token in party.scene.tokens)
    colors = team_colors(scene.model_copy(update={"tokens": (*scene.tokens, *kept)}))
    return [
        tag("ul", (_party(party, is_gone, colors) for party, is_gone in rows), id="roster")
        if rows
        else aside("Nobody is in it yet."),
        row(
            button(["Keep all of ", tag("bdi", team)], ["keep-team", team], "party")
            for team in teams(app.viewer.scene)
        ),
        aside(
            "To keep one token, select it and look under Edit. The roster has each one's numbers, "
            "attacks and portrait, and goes into your backups."
        ),
    ]


def _party(party: Party, is_gone: bool, colors: dict[str | None, int]) -> Markup:
    name, faces = party.name, []
    if scene := party.scene:
        letters = initials(scene)
        faces = [
            face(token, letters[token.id], colors[token.team], scene.assets)
            for token in scene.tokens[:_MOST_FACES]
        ]
    if is_gone:
        return deleted_row(name, row(faces), "Place", "delete")
    rename = ["rename-party", party.key]
    return tag(
        "li",
        tag(
            "div",
            control(FormField("name", ""), name, rename, aria_label=f"Name of {name}"),
            row(faces),
        ),
        button("Place", ["place-party", party.key], aria_label=f"Place {name}"),
        icon_button(f"Delete {name}", ["drop-party", party.key], "delete"),
        id=party.key.replace(":", "-"),
    )
