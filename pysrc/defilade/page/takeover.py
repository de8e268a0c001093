"""How a new worker takes up the page: from its address, or from where another worker left off."""

from collections.abc import Callable

from defilade.page.checkpoints import restore
from defilade.page.commands.viewing import enter_view
from defilade.page.messages import Begin, Start, Unsent
from defilade.page.session import Session
from defilade.page.start import begin
from defilade.page.view_state import is_view_of, restore_view
from defilade.storage.records import id_in
from defilade.storage.store import Write


async def take_over(session: Session, message: Begin, mark: Callable[[str], object]) -> None:
    """`mark` tells the page that a scene is being opened."""
    app, checkpoint = session.app, message["checkpoint"]
    if app.device:
        # The page hands it the GM's last copy again.
        return
    if app.scenes:
        app.scenes.openings.connect(message["stalled"], mark)
        writes = [Write(*write) for write in message["unfinished"]]
        # The checkpoint has the open scene, and the page sends again what came after it.
        open_id = checkpoint and checkpoint["sceneId"]
        await app.scenes.recover([write for write in writes if id_in(write.guard) != open_id])
    if checkpoint:
        await app.games.read()
        session.taking = restore(app, checkpoint, message["written"])
    elif not message["start"]["awaitsFile"]:
        await _start(session, message["start"])


async def _start(session: Session, start: Start) -> None:
    await begin(session.app, start["link"], start["held"], start["lastScene"], start["lastView"])
    if (unsent := start["unsent"]) and is_view_of(session.app, unsent["view"]):
        _send_again(session, unsent)


def _send_again(session: Session, unsent: Unsent) -> None:
    """Make the edits that the last page closed on, and leave the page as a start has it."""
    app, team = session.app, session.app.viewer.team
    effects, notices = app.host.take_effects(), dict(app.notices.shown)
    restore_view(app, unsent["view"])
    for command in unsent["commands"]:
        # Nobody is waiting any more for its download or its window.
        effects += (
            one for one in session.send(command)["effects"] if one[0].startswith("remember")
        )
    # A view that the players may be looking at is never left unasked.
    enter_view(app, team or app.viewer.team)
    app.host.take_effects()
    app.notices.shown, app.layout.expanded = notices, False
    for effect in effects:
        app.host.ask(*effect)
