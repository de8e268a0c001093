"""Another game: where a new one starts, and the list of the GM's own."""

from defilade.page.app import App
from defilade.page.panels.widgets import aside, button, icon_button, row, section
from defilade.page.state.my_games import own_game
from defilade.render.markup import Content, Markup, shortened, tag


def body(app: App) -> Content:
    games = app.games.on_offer(app.viewer.scene)
    copies = [button(tag("bdi", name), ["start-game", key]) for key, name in games.names.items()]
    own = [_own(app, key, games.names[key]) for key in games.own]
    return [
        aside("Name your game's grades of cover, say where each starts, and choose its dice."),
        row(
            button("Start from nothing", ["start-game"], "new", cls="primary"),
            button("Open a game file", ["pick-file", "map"], "open"),
        ),
        section("Or start from a copy of", row(copies), id="game-copies"),
        bool(own) and section("Your games", tag("ul", own, id="own-games")),
    ]


def whereabouts(app: App) -> Content:
    """A warning, if the scene's own game is not kept or differs from the one that is."""
    game_id = app.viewer.scene.rules.id
    held, kept = own_game(app.viewer.scene, game_id), app.games.get(game_id)
    if held is None or held == kept:
        return None
    words, buttons = "This game is only in this scene.", [button("Keep it", ["keep-game"])]
    if kept:
        words = "This scene's version of the game differs from the one that you keep."
        buttons = [button("Use mine here", ["use-kept-game"]), button("Keep both", ["keep-game"])]
    return tag("div", tag("p", words), row(buttons), cls="warning", id="whereabouts")


def _own(app: App, game_id: str, name: str) -> Markup:
    where = "Kept in this browser." if app.games.get(game_id) else "Only in this scene."
    if app.games.differs_from(app.viewer.scene, game_id):
        where = "Kept in this browser. This scene has another version."
    return tag(
        "li",
        tag("div", tag("bdi", shortened(name, 60)), tag("small", where)),
        button("Edit", ["edit-game", game_id], aria_label=f"Edit {name}"),
        icon_button(f"Download {name}", ["download-game", game_id], "download"),
        icon_button(f"Delete {name}", ["delete-game", game_id], "delete"),
    )
