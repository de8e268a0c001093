"""Tools, undo, selecting, turning and deleting."""

from defilade.editor import picking, placing, reshaping
from defilade.editor.hand import PLAYERS_TOOLS
from defilade.editor.moving import taken_up
from defilade.editor.parting import parted
from defilade.editor.rights import Right
from defilade.editor.tools.draw import DrawTool
from defilade.editor.tools.marking import MarkingTool
from defilade.editor.tools.select import swing
from defilade.editor.tools.surface import SurfaceTool
from defilade.editor.tools.token import TokenTool
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Entered, Handler, needing
from defilade.page.commands.keys import settle_cursor
from defilade.page.commands.pointing import tell_of_blocked_doors
from defilade.page.commands.viewing import fit, frame
from defilade.page.fields import blank_to_none
from defilade.page.state.my_games import own_game
from defilade.page.state.recent import ALWAYS_AT_HAND, remember
from defilade.scene import edits
from defilade.scene.model import Area, Obstacle, Scene, Storey, Token

_TURN_DEGREES = 45


def take_tool(app: App, name: str) -> None:
    """Take it in hand, and clear the way to the map."""
    app.hand.take(name)
    if app.layout.dialog == "palette" and name not in ALWAYS_AT_HAND and app.viewer.is_gm:
        remember(app.host, name)
    app.layout.dialog, app.layout.expanded = None, False
    settle_cursor(app)
    if name == "align":
        app.tracing.grid_search.stop()
    if name == "trace":
        app.notices.dismiss("note")
        fit(app)
    if name in ("align", "token", "trace"):
        # An import's report would lie over the very ground that these are about to tap.
        app.notices.dismiss("report")


def _token_team(app: App, team: str) -> None:
    if isinstance(tool := app.hand.tool, TokenTool):
        tool.chosen_team = edits.make(Token, id="new", x=0, y=0, team=team.strip()).team


def _tool_height(app: App, height: Entered) -> None:
    if isinstance(tool := app.hand.tool, SurfaceTool):
        typed = blank_to_none(height)
        tool.height = (
            None if typed is None else edits.make(Storey, id="new", elevation=typed).elevation
        )


def _tool_secret(app: App, secret: bool) -> None:
    if isinstance(tool := app.hand.tool, MarkingTool):
        tool.secret = secret


def _tool_right(_: App, name: str) -> Right:
    return Right.PLAY if name in PLAYERS_TOOLS else Right.EDIT


def _finish(app: App) -> None:
    app.hand.cancel()


def _shape(app: App, shape: str) -> None:
    if isinstance(tool := app.hand.tool, DrawTool) and shape in tool.shapes:
        app.hand.cancel()
        tool.shape = shape
        settle_cursor(app)


def _snapping(app: App) -> None:
    app.viewer.snapping = not app.viewer.snapping


def _undo(app: App) -> None:
    _travel(app, back=True)


def _redo(app: App) -> None:
    _travel(app, back=False)


def _travel(app: App, back: bool) -> None:
    opening, picture, tool = app.document.now.opening, app.viewer.here.picture, app.hand.tool
    before = app.document.scene
    if back and tool.can_take_back:
        tool.take_back()
    else:
        app.hand.travel(back)
    if app.viewer.here.picture != picture:
        # What was said of its grid is no longer so.
        app.notices.dismiss("report")
    if app.document.now.opening is not opening:
        if tool.reads_the_art:
            app.hand.take()
        frame(app)
        name = app.viewer.scene.name or "an untitled scene"
        way_back = "Redo" if back else "Undo"
        app.notices.tell(f"You are now in {name}. {way_back} returns to the other scene.")
    elif _is_game_edit(before, app.document.scene) and app.layout.dialog != "game_editor":
        # Nothing on the map need show it.
        game = app.viewer.context.rules.game
        app.notices.tell(f"A change to the game {game.name} is {'undone' if back else 'redone'}.")
    elif tool.subject:
        app.host.ask("reveal", *tool.subject)


def _is_game_edit(before: Scene, after: Scene) -> bool:
    game_id = after.rules.id
    return before.rules.id == game_id and own_game(before, game_id) != own_game(after, game_id)


def _delete(app: App, thing_id: str | None = None) -> None:
    """That thing, or else the selection."""
    viewer = app.viewer
    chosen = viewer.chosen
    if thing_id:
        chosen = picking.whole_of(viewer.scene, one) if (one := viewer.world.find(thing_id)) else []
    if things := [thing for thing in chosen if viewer.is_gm or isinstance(thing, Area)]:
        world, going = parted(viewer.world, things)
        viewer.commit(edits.remove(world.scene, *going))
        app.layout.close("edit")


def _turn(app: App) -> None:
    viewer = app.viewer
    app.hand.cancel()
    if not (things := viewer.chosen):
        return
    before, (world, going) = viewer.scene, taken_up(viewer.world, things)
    turned = reshaping.turned(going, _TURN_DEGREES)
    scene = edits.put(world.scene, *turned)
    tokens = [thing for thing in turned if isinstance(thing, Token)]
    if tokens and len(turned) > 1 and viewer.snapping:
        scene = placing.on_the_grid(viewer.context.at(scene), tokens)
    viewer.commit(scene)
    tell_of_blocked_doors(app, before)


def _swing(app: App, door_id: str) -> None:
    swing(app.viewer, door_id)


def _select(app: App, thing_id: str) -> None:
    thing = app.viewer.world.find(thing_id)
    if thing and (app.viewer.is_gm or isinstance(thing, Token | Area)):
        app.viewer.select([thing_id])


def _select_joined(app: App) -> None:
    for thing in app.viewer.chosen[:1]:
        if isinstance(thing, Obstacle):
            app.viewer.select(picking.joined_to(app.viewer.world, thing), picked=True)


def _select_all(app: App) -> None:
    app.hand.take()
    app.viewer.select((thing.id for thing in edits.things(app.viewer.here)), picked=True)


COMMANDS: Commands = {
    **needing(Right.LOOK, {"snapping": _snapping, "finish": _finish, "select": _select}),
    # What these may touch for a player is checked when the change is committed.
    **needing(
        Right.PLAY,
        {"undo": _undo, "redo": _redo, "delete": _delete, "swing": _swing},
    ),
    **needing(
        Right.EDIT,
        {
            "shape": _shape,
            "turn": _turn,
            "tool-height": _tool_height,
            "tool-secret": _tool_secret,
            "token-team": _token_team,
            "select-joined": _select_joined,
            "select-all": _select_all,
        },
    ),
    "tool": Handler(_tool_right, take_tool),
}
