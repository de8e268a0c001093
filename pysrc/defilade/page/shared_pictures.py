"""The pictures that Share previews and downloads, as its form asks for them."""

from functools import partial
from typing import Literal, NamedTuple

from defilade.formats.native import used_assets
from defilade.geometry.plane import Box
from defilade.page.app import App
from defilade.page.snippets import file_name
from defilade.page.state.sharing import GM
from defilade.remembered import Same
from defilade.render.picture import Cropping, Drawing, Sheet, drawing_of, sheet_of
from defilade.scene import edits
from defilade.scene.model import Scene


class Shared(NamedTuple):
    """A picture of a `scene`. Its `sheet` has the part that it carries. `file` lacks a suffix."""

    scene: Scene
    file: str
    sheet: Sheet

    def drawn(self, inline: str | None = None) -> Drawing:
        return drawing_of(self.sheet, "light", inline)


def pictures(app: App) -> list[Shared]:
    """One for each step that is asked for."""
    sharing, form = app.sharing, app.sharing.form
    left, top, right, bottom = stage = app.layout.stage
    # In a window that the controls fill, nothing is in view.
    in_view: Box | Literal["map"] = stage if left < right and top < bottom else "map"
    whole = Cropping(in_view if form.part == "view" else form.part, form.width)
    scene, steps, storey = sharing.scene, sharing.steps, app.viewer.storey
    inputs = Same(scene), whole, steps, storey
    return sharing.kept("pictures", inputs, _exports, app, scene, whole, steps)


def of_the_link(app: App) -> Shared:
    """Only a preview, of where the reader's page starts."""
    cropping = Cropping("map" if app.sharing.audience == GM else "fight")
    return _whole(app, edits.amend(app.sharing.scene, assets={}), cropping)


def of_the_embed(app: App) -> Shared:
    """With art, this picture is also the file that the frame loads, and so shows all of it."""
    scene = app.sharing.scene if embeds_art(app) else edits.amend(app.sharing.scene, assets={})
    return _whole(app, scene, Cropping("map", step=0 if scene.steps else None))


def embeds_art(app: App) -> bool:
    return app.sharing.form.with_art and bool(used_assets(app.sharing.scene))


def _whole(app: App, scene: Scene, cropping: Cropping) -> Shared:
    storey = app.viewer.storey if cropping.step is None else None
    sheet = sheet_of(scene, storey, cropping)
    return Shared(scene, file_name(scene.name, ""), sheet)


def _exports(app: App, scene: Scene, whole: Cropping, steps: list[int | None]) -> list[Shared]:
    # Imported here, so that the page starts without them.
    from defilade.page.state.cut_art import art_for_export
    from defilade.render.exports import export_of

    made = []
    for step in steps:
        cropping, storey = whole._replace(step=step), app.viewer.storey if step is None else None
        sheet = export_of(scene, storey, cropping, partial(art_for_export, app.host))
        file = file_name(scene.name, "" if step is None else f"-{step + 1}")
        made.append(Shared(scene, file, sheet))
    return made
