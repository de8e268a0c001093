"""Tokens' icons."""

from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.scene import edits
from defilade.scene.model import Token


def _wear(app: App, icon: str) -> None:
    """Give the selected tokens an icon, and close the picker."""
    viewer = app.viewer
    tokens = [thing for thing in viewer.chosen if isinstance(thing, Token)]
    if changed := [edits.revise(token, icon=icon) for token in tokens if token.icon != icon]:
        viewer.commit(edits.put(viewer.scene, *changed))
    app.layout.dialog = None


COMMANDS: Commands = needing(Right.EDIT, {"wear-icon": _wear})
