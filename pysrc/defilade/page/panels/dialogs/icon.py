"""Choosing an icon for the selected tokens."""

from collections.abc import Sequence

from defilade.page.app import App
from defilade.page.panels.widgets import aside, button, face, search, segments
from defilade.render import icon_shapes
from defilade.render.markup import Content, Markup, tag
from defilade.render.tokens import team_colors
from defilade.scene.icons import GROUPS, NO_ICON, icons, search_icons, suggested_icons
from defilade.scene.model import Scene, Token

_MOST_FOUND = 35
_COMMON = """
    swordman swordwoman bowman wizard-face rogue sun-priest barbarian guards goblin-head orc-head
    ogre skeleton shambling-zombie dragon-head wolf-head brodie-helmet robot-golem alien-stare
"""


def body(app: App) -> Content:
    scene, typed = app.viewer.scene, app.layout.search
    tokens = [thing for thing in app.viewer.chosen if isinstance(thing, Token)]
    if not tokens:
        return aside("Select a token first.")
    group = typed.strip().casefold()
    if group in GROUPS:
        names = [name for name, icon in icons().items() if icon.group == group]
    else:
        names = (search_icons(typed) if group else _offered(scene, tokens))[:_MOST_FOUND]
    return [
        search("Search icons", typed, ["search"]),
        segments("Kinds of icon", [(key, key.title()) for key in GROUPS], group, ["search"]),
        any(token.portrait for token in tokens) and aside("A portrait shows instead of an icon."),
        not icon_shapes.are_loaded() and aside("The icons have not arrived yet."),
        not names and aside("No icon goes by that word."),
        _tiles(scene, tokens, [*names, NO_ICON] if group else [NO_ICON, *names]),
        aside(
            "Icons made by ",
            tag("a", "Lorc, Delapouite and others", href="NOTICES.txt", target="_blank"),
            " at ",
            tag("a", "game-icons.net", href=icon_shapes.SOURCE, target="_blank"),
            ", under ",
            tag("a", "CC BY 3.0", href=icon_shapes.LICENSE, target="_blank"),
            ".",
        ),
    ]


def _offered(scene: Scene, tokens: Sequence[Token]) -> list[str]:
    """Those that their names suggest, those that are worn already, and some common ones."""
    suggested = (icon for token in tokens for icon in suggested_icons(token.label))
    worn = (
        token.icon for token in (*tokens, *scene.tokens) if token.icon and token.icon in icons()
    )
    return list(dict.fromkeys([*suggested, *worn, *_COMMON.split()]))


def _tiles(scene: Scene, tokens: Sequence[Token], names: Sequence[str]) -> Markup:
    worn = {token.icon if token.icon in icons() else NO_ICON for token in tokens}
    color = team_colors(scene)[tokens[0].team]

    def tile(name: str) -> Markup:
        sample = Token(id=name, x=0, y=0, icon=name)
        label = "No icon" if name == NO_ICON else icons()[name].label
        drawn = face(sample, "", color, {})
        return button([drawn, label], ["wear-icon", name], pressed=worn == {name}, aria_label=label)

    return tag("div", map(tile, names), cls="icon-tiles")
