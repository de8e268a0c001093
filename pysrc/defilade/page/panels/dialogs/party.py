"""Asking for the party, on the way to something that needs it."""

from defilade.page.app import App
from defilade.page.panels.party import question
from defilade.render.markup import Content


def body(app: App) -> Content:
    return question(app.viewer.scene, app.layout.needs_party)
