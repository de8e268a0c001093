"""What a player at a live table is told of their turn, their tries and their connection."""

from defilade.fight import turns
from defilade.page.app import App
from defilade.page.live.viewer import RemoteViewer
from defilade.page.panels.notices import standing_notice
from defilade.page.panels.widgets import button
from defilade.page.state.device import Device
from defilade.render.markup import Content, Markup, tag
from defilade.render.names import telling_names

_WHY = {
    "calling": "Looking for the GM's page.",
    "connected": "Waiting for the GM to admit you.",
    "no-relay": "No relay answers. Check this device's connection. It keeps trying.",
    "no-gm": "The GM's page does not answer. She may have closed it, or changed the invitation. "
    "This page keeps trying.",
    "no-route": "The GM's page is there, but this network cannot reach hers. Join her Wi-Fi or "
    "hotspot, turn off any VPN, or ask her to name a TURN server.",
    "unpaired": "There is no connection to the GM's page. Be on her Wi-Fi or hotspot, and ask her "
    "for a new code.",
    "insecure": "Invitations need a page on HTTPS. Ask the GM to pair with no internet.",
    "damaged": "This invitation is cut short or damaged. Ask the GM for it again.",
    "removed": "The GM has removed you from the table.",
    "refused": "The GM did not admit you.",
    "ended": "The GM has ended the table.",
    "elsewhere": "You have joined from another tab, so this one has stopped.",
    "full": "Too many are waiting to join. Try again in a moment.",
    "version": "The GM has another version of Defilade. Both of you should update.",
}


def connection_words(device: Device) -> str:
    if device.is_seated:
        return "The GM is getting a scene ready." if device.is_paused else "You are at the table."
    return _WHY.get(device.farewell or device.reach, "")


def title(app: App, device: Device) -> Markup:
    """In the place of the scene's name."""
    viewer, scene = app.viewer, app.viewer.scene
    names = telling_names(scene, 14)
    own = [names[token.id] for token in scene.tokens if viewer.may_move(token)]
    whose = names.get(viewer.whose_turn or "")
    words: Content = "Move freely" if own else "Watching"
    if not device.is_playing:
        words = "Paused" if device.is_seated else "Not connected"
    elif viewer.acting:
        words = ["Your turn: ", tag("bdi", whose)]
    elif turns.is_running(scene):
        words = [tag("bdi", whose), "'s turn"] if whose else "The GM's turn"
    playing = f"You play {', '.join(own)}" if own else "You have no token yet"
    is_due = device.is_playing and viewer.acting
    return tag(
        "h1",
        tag("span", words, id="seat-turn", role="status"),
        tag("small", playing),
        cls="due" if is_due else None,
    )


def try_button(app: App) -> Markup:
    assert isinstance(app.viewer, RemoteViewer)
    return button("Try", ["try"], "hide", app.viewer.is_trying, cls="bare", id="try")


def seat_notices(app: App, device: Device) -> Content:
    viewer, notices = app.viewer, list[Content]()
    assert isinstance(viewer, RemoteViewer)
    if device.is_seated and device.is_paused:
        notices.append(standing_notice("notice-away", [connection_words(device)], None))
    elif not device.is_seated:
        lead = connection_words(device) if device.farewell else "No connection to the GM."
        lines = [lead, "This is the map as it last was, and it still answers."]
        notices.append(standing_notice("notice-away", lines, button("Why?", ["dialog", "join"])))
    if viewer.is_trying:
        real = viewer.may_do_the_try and button("Make it real", ["do-the-try"], cls="primary")
        answers = [real, button("Go back", ["try"])]
        notices.append(standing_notice("notice-try", ["Only you see this."], answers))
    return notices
