"""The row about what is in hand: the tool, the selection, or whose view this is."""

from defilade.page.app import App
from defilade.page.panels.selection_bar import selection_bar
from defilade.page.panels.snapshot import snapshot_words
from defilade.page.panels.tool_options import tool_options
from defilade.page.panels.welcome import welcome
from defilade.page.panels.widgets import button, icon_button
from defilade.render.markup import NOTHING, Markup, joined, tag


def hint(app: App) -> Markup:
    viewer = app.viewer
    if app.hand.tool.hint:
        return tool_options(app)
    if app.layout.step is not None:
        # Imported here, so that the editor starts without it.
        from defilade.page.panels.steps import pager

        return pager(app)
    if app.host.embedded:
        return NOTHING
    if app.device:
        return selection_bar(app)
    if viewer.guest:
        return joined([_for_guests(app), selection_bar(app)])
    if viewer.team is not None:
        words = tag("p", tag("b", "Player view: ", viewer.team))
        leave = tag("div", words, button("Back to GM view", ["gm-view"]), cls="island")
        return joined([leave, selection_bar(app)])
    return selection_bar(app) or welcome(app)


def _for_guests(app: App) -> Markup:
    return tag(
        "div",
        tag("p", snapshot_words(app.viewer.scene)),
        bool(app.viewer.scene.steps)
        and icon_button("Page through its steps", ["page-to", 0], "steps"),
        button("Where should I stand?", ["where-to-stand"]),
        cls="island",
        id="guest",
    )
