"""Which scene the page starts on."""

from defilade.page.app import App
from defilade.page.commands.dispatch import run
from defilade.page.commands.opening import open_link, show
from defilade.page.commands.viewing import enter_view, frame
from defilade.page.commands.welcome import greet
from defilade.page.state.my_scenes import MyScenes
from defilade.scene.errors import SceneError
from defilade.scene.model import teams
from defilade.storage.library import MissingSceneError
from defilade.storage.records import Listing
from defilade.storage.store import StorageError


async def begin(
    app: App, link: str | None, held: str | None, last: str | None, team: str | None = None
) -> None:
    """Open the link, or else the scene that was last open, or else one that the page holds.

    If a link does not open, or a scene hung the page before, no other map takes its place.
    """
    document, blank, notices = app.document, app.document.scene, app.notices

    def is_undecided() -> bool:
        return document.scene is blank and "unopened" not in notices.shown

    await _read_games(app)
    if link and _may_open(app, link):
        _follow_link(app, link)
    if app.viewer.guest or (link and team not in teams(document.scene)):
        # Not a reload, but another link in the same tab.
        team = None
    if is_undecided() and app.scenes and (last or not held):
        await _resume(app, app.scenes, last, team)
    told = dict(notices.shown)
    if is_undecided() and held and _may_open(app, held):
        run(app, ["open", held], by_host=True)
        notices.keep_only("error")
        if app.scenes:
            app.scenes.settle()
    told |= notices.shown
    if is_undecided() and not (team or (app.host.embedded and told)):
        greet(app)
    notices.shown |= told
    # A reload in front of the players must not show them the GM's view.
    if team:
        enter_view(app, team)
        if "unopened" in told:
            notices.shown["unopened"] = told["unopened"]
    if team or document.scene is blank:
        frame(app)
    document.forget()
    if app.scenes and "unopened" not in told:
        app.scenes.remind()


async def _read_games(app: App) -> None:
    """The start waits for the kept games only if the table's game is one of them."""
    if app.host.preferences.get("game") and not app.games.chosen:
        await app.games.read()
    elif app.scenes:
        app.tasks.spawn(app.games.read())


def _may_open(app: App, source: str) -> bool:
    return bool(app.scenes is None or run(app, ["may-open", source]))


def _follow_link(app: App, link: str) -> None:
    """If it does not open, the message stays until another scene does."""
    open_link(app, link)
    if error := app.notices.shown.pop("error", None):
        offers = [("Show my scenes", ["library"])] if app.scenes else []
        app.notices.shown["unopened"] = error._replace(actions=offers)


async def _resume(app: App, scenes: MyScenes, last: str | None, team: str | None) -> None:
    """Open the last scene, or else the newest. Players are shown no other than the one they had."""
    try:
        await scenes.refresh(with_bin=False)
        found = [one for one in scenes.listings if one.id == last]
        if not (found or (team and last)):
            found = scenes.listings
        if found and found[0].id in scenes.openings.stalled:
            _leave_closed(app, found[0], team)
        elif found:
            scenes.openings.begin(found[0].id)
            show(app, *await scenes.load(found[0].id))
            await scenes.library.store.drop_unused_pictures()
    except (StorageError, MissingSceneError):
        # The first save says so, when there is something to lose.
        pass
    except SceneError as error:
        lead = "Your last scene could not be opened. It is kept as it was, in My scenes."
        app.notices.complain(error, lead)


def _leave_closed(app: App, listing: Listing, team: str | None) -> None:
    name = listing.name or "Your last scene"
    offers = [
        ("Open it anyway", ["open-scene", listing.id]),
        ("Download it", ["download-scene", listing.id]),
        ("Delete it", ["delete-scene", listing.id]),
    ]
    if team:
        name, offers = "The GM's scene", []
    words = f"{name} did not finish opening, so it was left closed. It is in My scenes."
    app.notices.tell(words, key="unopened", kind="error", actions=offers)
