"""The panel's tabs, and what lies under the headline in each."""

from defilade.page.app import App
from defilade.page.panels import card
from defilade.page.panels.next_step import next_step
from defilade.page.panels.widgets import button
from defilade.render.markup import NOTHING, Markup, joined, tag

_TABS = {"shot": "Shot", "turns": "Turns", "edit": "Edit", "tactics": "Tactics"}


def tabs(app: App) -> Markup:
    if app.host.embedded:
        return NOTHING
    return joined(
        button(words, ["tab", name], pressed=name == app.layout.tab)
        for name, words in _TABS.items()
    )


def details(app: App) -> Markup:
    if app.host.embedded:
        return card.reasons(app.card)
    result = tag("div", (tag("p", line) for line in app.card.result), id="log", role="status")
    # It would shift the fields of Edit, and the study of where to stand has numbers of its own.
    wanted = app.layout.tab != "edit" and app.studies.mode != "stands"
    offer = wanted and next_step(app.card, app.next_step)
    return joined([result, offer, _tab(app)])


def _tab(app: App) -> Markup:
    if app.layout.tab == "shot":
        return joined([card.reasons(app.card), card.card(app.card)])
    # Imported here, so that the page starts without them.
    from defilade.page.panels import inspector, tactics, turn_order

    if app.layout.tab == "turns":
        return turn_order.turn_order(app.viewer)
    if app.layout.tab == "edit":
        return inspector.inspector(app.viewer, app.clipboard is not None)
    return tactics.tactics(app.card, app.studies, app.layout)
