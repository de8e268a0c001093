"""Asking what a picture is for, when the open scene lacks one."""

from defilade.formats.bundles import some_of
from defilade.formats.pictures import wanting_art
from defilade.page.app import App
from defilade.page.panels.widgets import aside, button, row
from defilade.render.markup import Content, shortened
from defilade.scene.storeys import label_of


def body(app: App) -> Content:
    scene, undecided = app.viewer.scene, app.arrivals.undecided
    if not undecided:
        return aside("Open a picture from the menu.")
    name = some_of([undecided[0].path]) if undecided[0].path else "this one"
    places = [
        (f"Into {shortened(label_of(scene, key), 24)}" if scene.storeys else "Into this scene", key)
        for key in wanting_art(scene, app.viewer.storey)
    ]
    lack = f"{scene.name or 'This scene'} still lacks a picture. " * bool(places)
    return [
        aside(f"{lack}Where does {name} go?"),
        row(
            [button(words, ["place-picture", key or ""], cls="primary") for words, key in places],
            button("As a new map", ["place-picture", None]),
        ),
    ]
