"""Everything that can be put on the map, each with its symbol."""

from collections.abc import Iterable

from defilade.editor.tools.area import AREAS
from defilade.editor.tools.draw import PRESETS, label_of
from defilade.editor.tools.floor import FLOORS
from defilade.editor.tools.ground import GROUND
from defilade.editor.tools.light import LIGHTS
from defilade.page.app import App
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import button, row, section
from defilade.render import backdrop
from defilade.render.markup import Content, Markup, circle, joined, path, tag
from defilade.render.samples import sample
from defilade.rules.catalog import NAMES
from defilade.scene.kinds import OBSTACLE_KINDS, REGION_KINDS

_BUILT = (
    "wall",
    "door",
    "window",
    *PRESETS,
    "curtain",
    "slit",
    "doorframe",
    "window-frame",
    "bars",
    "barrier",
)
_BY_GENRE = {
    "fantasy": [
        "pillar",
        "furniture",
        "thick-tree",
        "rubble",
        "secret-door",
        "bars",
        "torch",
        "fog",
    ],
    "modern": ["vehicle-door", "engine-block", "barricade", "doorframe", "window-frame", "smoke"],
    "future": ["barricade", "hatch", "large-furniture", "pillar", "fortification", "smoke"],
}
_AREAS = {name: "beam" if name == "line" else name for name in AREAS}


def body(app: App) -> Content:
    current = app.hand.tool.name

    def group(title: str, tools: Iterable[tuple[str, Markup]]) -> Markup:
        buttons = (
            button([symbol, label_of(name)], ["tool", name], pressed=name == current)
            for name, symbol in tools
        )
        return section(title, tag("div", buttons, cls="palette"))

    areas = [(name, icon(symbol)) for name, symbol in _AREAS.items()]
    if not app.viewer.is_gm:
        return group("Area effects", areas)
    rules = app.viewer.field.table.set
    lead = list(dict.fromkeys([*_BY_GENRE[rules.genre], *rules.named]))
    cover = [kind for kind in OBSTACLE_KINDS if kind not in _BUILT]
    groups = {"Building": _BUILT, "Cover": cover, "Haze and light": [*REGION_KINDS, *LIGHTS]}
    return [
        row(
            button("Select several", ["tool", "marquee"], "marquee", current == "marquee"),
            app.clipboard is not None and button("Paste", ["paste"], "paste"),
            button("Roster", ["dialog", "roster"], "party"),
            bool(backdrop.art(app.viewer.here))
            and button("Trace walls", ["tool", "trace"], "wall"),
        ),
        group(f"For {NAMES[rules.id]}", map(_pictured, lead)),
        group("Area effects", areas),
        group("Words and arrows", ((name, icon(name)) for name in ("label", "arrow"))),
        group("Ground and storeys", ((name, icon(name)) for name in (*GROUND, *FLOORS))),
        [
            group(title, map(_pictured, rest))
            for title, names in groups.items()
            if (rest := [name for name in names if name not in lead])
        ],
    ]


def _pictured(name: str) -> tuple[str, Markup]:
    if name in LIGHTS:
        return name, _lamp(name)
    return name, _symbol(sample(**PRESETS.get(name, {"kind": name})))


def _symbol(content: Markup) -> Markup:
    return tag("svg", content, cls="defilade symbol", viewBox="-1 -.7 2 1.4", aria_hidden="true")


def _lamp(name: str) -> Markup:
    glows = [path(circle((0, 0), 0.2 + squares * 0.04), "shine") for squares in LIGHTS[name]]
    return _symbol(joined([glows, glows, path(circle((0, 0), 0.12), "lamp")]))
