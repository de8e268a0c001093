"""The pictures that Share previews and downloads, as its form asks for them."""

from typing import Literal, NamedTuple

from defilade.formats.native import used_assets
from defilade.geometry.plane import Box
from defilade.page.app import App
from defilade.page.snippets import file_name
from defilade.page.state.sharing import GM
from defilade.render.picture import Cropping, Drawing, picture_of
from defilade.scene import edits
from defilade.scene.model import Scene


class Shared(NamedTuple):
    """`file` is its name without a suffix."""

    scene: Scene
    storey: str | None
    cropping: Cropping
    file: str

    def drawn(self, inline: str | None = None) -> Drawing:
        return picture_of(self.scene, "light", inline, self.storey, self.cropping)


def pictures(app: App) -> list[Shared]:
    """One for each step that is asked for."""
    sharing, form = app.sharing, app.sharing.form
    left, top, right, bottom = stage = app.layout.stage
    # In a window that the controls fill, nothing is in view.
    in_view: Box | Literal["map"] = stage if left < right and top < bottom else "map"
    whole = Cropping(in_view if form.part == "view" else form.part, form.width)
    return [_of(app, sharing.scene, whole._replace(step=step)) for step in sharing.steps]


def of_the_link(app: App) -> Shared:
    cropping = Cropping("map" if app.sharing.audience == GM else "fight")
    return _of(app, edits.amend(app.sharing.scene, assets={}), cropping)


def of_the_embed(app: App) -> Shared:
    """With art, this picture is also the file that the frame loads."""
    scene = app.sharing.scene
    scene = scene if embeds_art(app) else edits.amend(scene, assets={})
    shared = _of(app, scene, Cropping("fight", step=0 if scene.steps else None))
    return shared._replace(file=file_name(scene.name, ""))


def embeds_art(app: App) -> bool:
    return app.sharing.form.with_art and bool(used_assets(app.sharing.scene))


def _of(app: App, scene: Scene, cropping: Cropping) -> Shared:
    number = "" if cropping.step is None else f"-{cropping.step + 1}"
    storey = app.viewer.storey if cropping.step is None else None
    return Shared(scene, storey, cropping, file_name(scene.name, number))
