"""Which scene the page starts on."""

from defilade.page.app import App
from defilade.page.commands.dispatch import run
from defilade.page.commands.opening import open_example, open_link, show
from defilade.page.commands.viewing import enter_view, frame
from defilade.page.state.my_scenes import MyScenes
from defilade.scene.errors import SceneError
from defilade.scene.model import teams
from defilade.storage.library import MissingSceneError
from defilade.storage.store import StorageError


async def begin(
    app: App, link: str | None, held: str | None, last: str | None, team: str | None = None
) -> None:
    """A link comes first, then the scene that was last open, then one that the page holds."""
    document, blank = app.document, app.document.scene
    if link:
        open_link(app, link)
    if document.scene is not blank and team not in teams(document.scene):
        # Not a reload, but another link in the same tab.
        team = None
    if app.viewer.guest:
        team = None
    notices = dict(app.notices.shown)
    if document.scene is blank and app.scenes and (last or not held):
        await _resume(app, app.scenes, last, only_last=bool(team and last))
        notices |= app.notices.shown
    if document.scene is blank and held:
        run(app, ["open", held], by_host=True)
        app.notices.keep_only("error")
        notices |= app.notices.shown
        if app.scenes:
            app.scenes.settle()
    if document.scene is blank and not (team or (app.host.embedded and notices)):
        open_example(app)
    if notices:
        app.notices.dismiss("tip")
    app.notices.shown |= notices
    # A reload in front of the players must not show them the GM's view.
    if team:
        enter_view(app, team)
        frame(app)
    document.forget()
    if app.scenes:
        app.scenes.remind()


async def _resume(app: App, scenes: MyScenes, last: str | None, only_last: bool) -> None:
    """Players must not be shown another scene in place of the one that they had."""
    try:
        await scenes.refresh(with_bin=False)
        if stored := [one.id for one in scenes.listings if one.id == last or not only_last]:
            show(app, *await scenes.library.load(last if last in stored else stored[0]))
            await scenes.library.store.drop_unused_pictures()
    except (StorageError, MissingSceneError):
        # The first save says so, when there is something to lose.
        pass
    except SceneError as error:
        lead = "Your last scene could not be opened. It is kept as it was, in My scenes."
        app.notices.complain(error, lead)
