"""Bringing a scene in. It never replaces the open one in storage, and it can be undone."""

from collections.abc import Sequence

from defilade.editor import picking, toolbox
from defilade.formats import loader, pictures
from defilade.formats.imported import Choice, Imported, counted
from defilade.formats.native import used_assets
from defilade.page.app import App, Command, Offer
from defilade.page.commands.editing import COPIED, paste
from defilade.page.commands.handler import Commands
from defilade.page.commands.viewing import fit
from defilade.page.examples import GALLERY, example
from defilade.rules.redact import redact
from defilade.scene import edits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Obstacle, Scene, blank_scene
from defilade.storage.library import new_home
from defilade.storage.records import Home


def show(app: App, scene: Scene, home: Home | None = None, keep: bool = False) -> None:
    """Unless `keep` is set, the scene is stored only once it has been changed."""
    editor = app.editor
    if app.embedded and not app.secrets:
        scene = redact(scene)
    editor.open(scene, home or new_home())
    toolbox.take(editor, "select")
    if app.autosave and not keep:
        app.autosave.settle()
    if app.dialog:
        app.effect("focus")
    app.expanded = False
    app.original, app.dialog, app.tab, app.log, app.cursor = scene, None, "shot", (), None
    app.studies.choose(None)
    for key in ("report", "error", "tip"):
        app.dismiss(key)
    fit(app)


def new_scene(app: App) -> None:
    show(app, blank_scene().model_copy(update={"rules": app.editor.scene.rules}))
    toolbox.take(app.editor, "token")


def open_example(app: App, name: str = GALLERY[0]) -> None:
    show(app, scene := example(name))
    if not app.embedded:
        app.notify(scene.notes or "", key="tip", kind="tip")


def open_file(app: App, data: bytes | str, name: str = "") -> None:
    if data == COPIED.encode():
        paste(app)
        return
    try:
        _offer(app, loader.choices_in(data, name.rpartition(".")[0] or name))
    except SceneError as error:
        app.complain(error, f"Could not open {name or 'that'}:")


def open_link(app: App, link: str) -> None:
    try:
        imported = loader.choices_in(link)[0].open()
    except SceneError as error:
        app.complain(error, "Could not open the link:")
        return
    show(app, imported.scene)
    if imported.scene.picture and not app.embedded:
        imported.notes.append("Links carry no pictures, so this map is without its art.")
    if imported.notes and not app.embedded:
        app.notify(*imported.notes, key="report", actions=_follow_ups(imported))


def _picture(
    app: App, use: str, key: str, width: int, height: int, code: str | None, name: str
) -> None:
    """`use` is "map", "background", or "portrait:" and a token's id."""
    editor, scene = app.editor, app.editor.scene
    art, stem = pictures.Art(key, f"{ASSET}{key}", width, height), name.rpartition(".")[0] or name
    if use.startswith("portrait:"):
        if token := picking.thing_with(scene, use.removeprefix("portrait:")):
            scene = edits.put(scene, edits.revise(token, portrait=key))
            editor.commit(edits.amend(scene, assets={**used_assets(scene), key: art.url}))
    elif use == "background" or (pictures.awaits_art(scene) and not code):
        scene, note = pictures.with_art(scene, art, stem)
        editor.commit(scene)
        app.dialog = None
        app.notify(note, key="report", actions=[("Align picture", ["tool", "align"])])
        fit(app)
    else:
        _offer(app, loader.picture_choices(art, code, stem))


def _offer(app: App, choices: Sequence[Choice]) -> None:
    if len(choices) == 1 or app.embedded:
        _report(app, _opened(app, choices[0]))
    else:
        app.offer, app.dialog = Offer(choices, {0}), "offer"


def _opened(app: App, choice: Choice) -> Imported:
    """Another tool's map is played by the rules that this table was just using."""
    imported = choice.open()
    if imported.foreign:
        imported.scene = edits.amend(imported.scene, rules=app.editor.scene.rules)
    return imported


def _pick(app: App, number: int, picked: bool) -> None:
    (app.offer.picked.add if picked else app.offer.picked.discard)(number)


def _open_picked(app: App, everything: bool) -> None:
    offer, opened, problems = app.offer, [], []
    for number, choice in enumerate(offer.choices):
        if everything or number in offer.picked:
            try:
                opened.append(_opened(app, choice))
            except SceneError as error:
                problems.append(f"Could not open {choice.name or 'a scene'}: {error}")
    if not opened:
        raise SceneError("\n".join(problems) or "Tick at least one.")
    first, *others = opened
    if others:
        first.notes.append(f"{counted(len(others), 'more scene~')} went into My scenes.")
        for other in others:
            if news := [note for note in other.notes if note not in first.notes]:
                first.notes.append(f"{other.scene.name}: {' '.join(news)}")
        app.spawn(_shelve(app, [imported.scene for imported in others]))
    first.notes += problems
    app.offer = Offer()
    _report(app, first)


async def _shelve(app: App, scenes: Sequence[Scene]) -> None:
    if app.library:
        for scene in scenes:
            await app.library.save(new_home(), scene)


def _report(app: App, imported: Imported) -> None:
    show(app, imported.scene, keep=True)
    if not app.embedded:
        lead = f"Opened {imported.scene.name or 'the scene'}."
        actions = [*_follow_ups(imported), ("Take it back", ["take-back"])]
        app.notify(lead, *imported.notes, key="report", actions=actions)


def _follow_ups(imported: Imported) -> list[tuple[str, Command]]:
    scene, offers = imported.scene, list[tuple[str, Command]]()
    if imported.doubtful:
        offers.append(("Make them windows", ["make-windows", imported.doubtful]))
    if pictures.awaits_art(scene):
        offers.append(("Add the picture", ["effect", "pick", "background"]))
    elif scene.picture and not scene.obstacles:
        offers.append(("Align picture", ["tool", "align"]))
    return offers


def _make_windows(app: App, ids: Sequence[str]) -> None:
    scene = app.editor.scene
    doors = [door for key in ids if isinstance(door := picking.thing_with(scene, key), Obstacle)]
    app.editor.commit(
        edits.put(scene, *(edits.revise(d, kind="window", open=False) for d in doors))
    )
    app.dismiss("report")


def _take_back(app: App) -> None:
    document, home = app.editor.document, app.editor.document.now.home
    while app.editor.can_undo and document.now.home is home:
        app.editor.undo()
    app.dismiss("report")
    fit(app)


def _drop_picture(app: App) -> None:
    app.editor.commit(edits.amend(app.editor.scene, picture=None))


COMMANDS: Commands = {
    "new": new_scene,
    "example": open_example,
    "open": open_file,
    "link": open_link,
    "picture": _picture,
    "drop-picture": _drop_picture,
    "pick": _pick,
    "open-picked": _open_picked,
    "make-windows": _make_windows,
    "take-back": _take_back,
    "visit": lambda app, data: show(app, loader.loads(data)),
    "reset": lambda app: show(app, app.original),
}
