"""The panel's tabs, and what lies under the headline in each."""

from defilade.page.app import App
from defilade.page.panels import card
from defilade.page.panels.widgets import button
from defilade.render.markup import NOTHING, Markup, joined

_TABS = {"shot": "Shot", "edit": "Edit", "tactics": "Tactics"}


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
    if app.layout.tab == "shot":
        return joined([card.reasons(app.card), card.card(app.card)])
    # Imported here, so that the page starts without them.
    from defilade.page.panels import inspector, tactics

    if app.layout.tab == "edit":
        return inspector.inspector(app.viewer)
    return tactics.tactics(app.card, app.studies)
