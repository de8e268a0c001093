"""The scene's name, notes, grid, light and picture."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import button, fields, row, section, segments
from defilade.render.markup import Content

_GRIDS = [
    ("square", "Squares"),
    ("hex-pointy", "Hexes in rows"),
    ("hex-flat", "Hexes in columns"),
    ("gridless", "No grid"),
]
_LIGHT = [("bright", "Bright"), ("dim", "Dim"), ("dark", "Dark")]


def body(app: App) -> Content:
    scene = app.viewer.scene
    about = [
        FormField("name", "Name"),
        FormField("notes", "GM notes", "notes", hint="Players never get these."),
    ]
    grid = [
        FormField("type", "Grid", "choice", _GRIDS),
        FormField(
            "units", "Units", "choice", [("ft", "Feet"), ("m", "Meters")], "Lengths are converted."
        ),
        FormField("distance", f"One square, {scene.grid.units}", "number", unit=scene.grid.units),
    ]
    pictured = scene.picture is not None and scene.picture.hash in scene.assets
    return [
        fields(about, {"name": scene.name, "notes": scene.notes}, ["scene-setting"]),
        fields(grid, dict(scene.grid), ["grid"]),
        section(
            "Ambient light",
            segments("Ambient light", _LIGHT, scene.ambient, ["scene-setting", "ambient"]),
        ),
        section(
            "Background picture",
            row(
                button(
                    "Replace it" if pictured else "Choose a picture",
                    ["pick-file", "background"],
                    "picture",
                ),
                pictured and button("Align picture", ["tool", "align"], "grid"),
                pictured and button("Remove it", ["drop-picture"], "delete"),
            ),
        ),
    ]
