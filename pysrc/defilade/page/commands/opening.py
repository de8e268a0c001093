"""Putting another scene on the screen. It never replaces the open one in storage."""

from defilade.editor.rights import Right
from defilade.formats import links, loader, pictures
from defilade.formats.imported import Imported
from defilade.page.app import App
from defilade.page.commands.handler import Commands, Handler, needing
from defilade.page.commands.viewing import enter_view, frame
from defilade.page.examples import GALLERY, example
from defilade.page.state.host import Command
from defilade.page.state.party import named_party
from defilade.render.markup import shortened
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene, blank_scene
from defilade.scene.steps import at_step, only_step
from defilade.scene.storeys import label_of, pictures_of
from defilade.storage.library import new_home
from defilade.storage.records import Home

_MOST_ASKED = 6
FOR_BARE_ART: list[tuple[str, Command]] = [
    ("Trace walls", ["tool", "trace"]),
    ("Align picture", ["tool", "align"]),
]


def show(
    app: App, scene: Scene, home: Home | None = None, keep: bool = False, is_copy: bool = False
) -> None:
    """Open a scene. Unless `keep` is set, it is stored only once it has been changed.

    An embed opens a players' copy of it, unless it `is_copy` already.
    """
    document, viewer, layout, whole = app.document, app.viewer, app.layout, scene
    if app.host.embedded and not app.host.secrets:
        scene = _for_embed(app, scene, is_copy)
    if app.scenes:
        scene = app.scenes.library.without_lost_pictures(scene)
    if layout.dialog:
        app.host.ask("focus")
    was_players, viewer.guest = viewer.team is not None or viewer.guest, False
    if was_players:
        enter_view(app, None)
    app.hand.take()
    document.open(scene, home or new_home(), (viewer.source, viewer.target))
    if was_players:
        # Undo would show the players the scene that they had only a view of.
        document.forget()
    if app.scenes and not keep:
        app.scenes.settle()
    layout.dialog, layout.tab, layout.expanded, layout.cursor = None, "shot", False, None
    app.arrivals.original, layout.step = scene, None
    if app.host.embedded and scene.steps:
        turn_to(app, 0)
    app.notices.dismiss("error")
    if app.scenes and scene is not whole:
        words = "A picture of this scene was never stored, or has been erased. The rest is whole."
        app.notices.tell(words, key="art", actions=art_wanted(scene))
    _tell_caption(app, scene)
    frame(app)


def _tell_caption(app: App, scene: Scene) -> None:
    """Show the caption of a step that came by its picture. An embed has it in its pager."""
    step = only_step(scene)
    if step and step.caption and not app.host.embedded:
        app.notices.tell(step.caption, key="tip", kind="tip")


def _for_embed(app: App, scene: Scene, is_copy: bool) -> Scene:
    # Imported here, so that the editor starts without it.
    from defilade.page import embeds

    if is_copy or scene.audience is not None:
        return embeds.as_it_came(scene)
    copy = embeds.readers_copy(scene, app.host.whole_map)
    return copy if copy.audience is None else app.sharing.cut_art(copy)


def show_to_a_player(app: App, scene: Scene) -> None:
    """As a player's page, which stores nothing."""
    show(app, scene, is_copy=True)
    if not app.host.embedded:
        app.viewer.guest = True
        shot = app.viewer.source, app.viewer.target
        enter_view(app, scene.audience)
        if all(shot):
            app.viewer.aim(*shot)
        app.viewer.select_attacker()
        _tell_caption(app, scene)
        frame(app)


def turn_to(app: App, number: int | None) -> None:
    """For a reader, whose moves so far are dropped. With no step, the scene is as it came."""
    document, first = app.document, app.layout.step is None
    app.hand.take()
    scene = app.arrivals.original or document.scene
    document.open(scene if number is None else at_step(scene, number), document.home)
    document.forget()
    app.layout.step = number
    if first or number is None:
        frame(app)


def _own_copy(app: App) -> None:
    if app.is_snapshot:
        copy = app.viewer.focused(app.document.scene)
        show(app, edits.amend(copy, party=named_party(copy), audience=None), keep=True)
        app.notices.tell("This is now a scene of your own, under My scenes.")


def _leave(app: App) -> None:
    if app.is_snapshot:
        open_example(app)
        app.host.ask("later", 0, ["library"])


def new_scene(app: App) -> None:
    show(app, app.games.with_tables_game(blank_scene()))
    app.hand.take("token")


def open_example(app: App, name: str = GALLERY[0]) -> None:
    show(app, scene := example(name))
    if name != GALLERY[0] and not app.host.embedded:
        app.notices.tell(scene.notes or "", key="tip", kind="tip")


def open_link(app: App, link: str) -> None:
    try:
        imported = loader.choices_in(link)[0].open()
        if links.is_for_players(link):
            show_to_a_player(app, imported.scene)
            return
        show(app, imported.scene)
    except SceneError as error:
        app.notices.complain(error, "Could not open the link:")
        return
    if pictures_of(imported.scene):
        imported.notes.append("Links carry no pictures, so this map is without its art.")
    if imported.notes and not app.host.embedded:
        app.notices.tell(*imported.notes, key="report", actions=follow_ups(imported))


def art_wanted(scene: Scene) -> list[tuple[str, Command]]:
    return [
        (
            f"Add the picture for {shortened(label_of(scene, key), 24)}",
            ["pick-file", f"storey:{key or ''}"],
        )
        if scene.storeys
        else ("Add the picture", ["pick-file", "background"])
        for key in pictures.awaiting_art(scene)[:_MOST_ASKED]
    ]


def follow_ups(imported: Imported) -> list[tuple[str, Command]]:
    scene, offers = imported.scene, list[tuple[str, Command]]()
    if imported.doubtful:
        offers.append(("Make them windows", ["make-windows", imported.doubtful]))
    if wanted := art_wanted(scene):
        offers += wanted
    elif scene.picture and not scene.obstacles:
        offers += FOR_BARE_ART
    return offers


def _visit(app: App, data: bytes | str) -> None:
    visit_scene(app, loader.loads(data))


def visit_scene(app: App, scene: Scene) -> None:
    (show if scene.audience is None else show_to_a_player)(app, scene)


def _reset(app: App) -> None:
    show(app, app.arrivals.original or app.document.scene, is_copy=True)


def _reset_right(app: App) -> Right:
    return Right.PLAY if app.host.embedded else Right.EDIT


COMMANDS: Commands = {
    **needing(
        Right.EDIT, {"new": new_scene, "example": open_example, "link": open_link, "visit": _visit}
    ),
    **needing(Right.LOOK, {"own-copy": _own_copy, "leave": _leave}),
    "reset": Handler(_reset_right, _reset),
}
