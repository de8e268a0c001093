"""A scene's steps, with a picture of one."""

from itertools import starmap

from defilade.page.app import App
from defilade.page.panels.steps import caption_field, recorder
from defilade.page.panels.widgets import aside, button, icon_button, row
from defilade.remembered import Same
from defilade.render.markup import Content, Markup, tag
from defilade.render.picture import Cropping, picture_of


def body(app: App) -> Content:
    scene = app.viewer.scene
    count, rows = len(scene.steps), app.sharing.step_rows
    if not count:
        return recorder(scene, listed=True)
    at = min(max(0, app.layout.previewed), count - 1)

    def line(row_number: int, number: int | None) -> Markup:
        key = f"step-row-{row_number}"
        if number is None:
            undo = row_number == rows.last_emptied and button("Undo", ["undo"], "undo")
            return tag("li", undo, aside("Deleted"), id=key, cls="deleted")
        name = f"Step {number + 1}"
        return tag(
            "li",
            button(str(number + 1), ["preview-step", number], None, number == at, aria_label=name),
            caption_field(scene, number),
            icon_button(f"Delete step {number + 1}", ["delete-step", number], "delete"),
            id=key,
        )

    def draw() -> Markup:
        return picture_of(scene, inline="step-", cropping=Cropping("fight", 600, at)).svg

    changes = row(
        button("Earlier", ["move-step", at, -1], "higher", disabled=at == 0),
        button("Later", ["move-step", at, 1], "lower", disabled=at == count - 1),
        button("Set the map to it", ["go-back-to", at]),
        button("Replace it with the map", ["replace-step", at]),
    )
    listing = [
        recorder(scene, listed=True),
        tag("ol", starmap(line, enumerate(rows.of(scene))), id="steps"),
        aside("Readers get the captions as they are. Share makes the pictures and the embed."),
    ]
    preview = tag("div", app.sharing.kept("step", (Same(scene), at), draw), id="preview")
    return tag("div", tag("div", listing), tag("div", changes, preview), cls="sharing")
