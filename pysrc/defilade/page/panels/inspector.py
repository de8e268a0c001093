"""The Edit tab: the properties of what is selected."""

from math import inf
from typing import get_args

from defilade.editor.heights import is_dug, rise_of
from defilade.editor.picking import run_of
from defilade.editor.viewer import Viewer
from defilade.page.fields import FormField, worded
from defilade.page.panels.forms import NAME, SECRET, form, glow, length
from defilade.page.panels.selection_bar import title_of
from defilade.page.panels.switcher import storeys
from defilade.page.panels.token_form import beam, posture, start_turn, token_form
from defilade.page.panels.widgets import (
    aside,
    button,
    field,
    fold,
    icon_button,
    row,
    section,
    segments,
)
from defilade.render.markup import Content, Markup, joined, shortened, tag
from defilade.render.names import short_names
from defilade.render.ruling import name_of
from defilade.rules.areas.shapes import CYLINDER_HEIGHT, cone_angle, tilts
from defilade.scene.kinds import KINDS, OBSTACLE_KINDS, REGION_KINDS
from defilade.scene.model import (
    Area,
    Floor,
    Grid,
    Light,
    Marking,
    Obstacle,
    Region,
    Shape,
    Terrace,
    Token,
)

_MOST_AT_ONCE = 2000
_ONE_WAY = [("", "No"), ("right", "From its right"), ("left", "From its left")]
_DIRECTION = FormField(
    "direction", "Direction", "number", hint="Degrees clockwise from east.", signed=True
)
_PRIORITY = FormField(
    "priority", "Priority", "number", hint="A light of a higher one drives it back.", signed=True
)
_STOPS_LIGHT = [("", "As usual"), ("true", "Yes"), ("false", "No")]


def inspector(viewer: Viewer, can_paste: bool) -> Markup:
    names = short_names(viewer.shown.scene, 16)
    parties = [
        (key, names.get(key) or shortened(name_of(viewer.shown.scene, key), 16))
        for key in (viewer.source, viewer.target)
        if key
    ]
    current = viewer.selection[0] if len(viewer.selection) == 1 else None
    switch = len(parties) == 2 and segments("Whom to edit", parties, current, ["select"])
    more = viewer.is_gm and row(
        button("Select several", ["tool", "marquee"], "marquee"),
        can_paste and button("Paste", ["paste"], "paste"),
    )
    return joined([switch, _selected(viewer), more])


def _selected(viewer: Viewer) -> Markup:
    chosen = viewer.chosen
    if not chosen:
        return tag("section", aside("Tap a token, a wall or anything else on the map to edit it."))
    thing = chosen[0]
    if not viewer.may_move(thing):
        return tag("section", aside("Only this team's tokens can be changed in its view."))
    tokens = [one for one in chosen if isinstance(one, Token)]
    if not viewer.is_gm and tokens:
        own = posture(viewer, list(filter(viewer.may_move, tokens)))
        return section(tokens[0].label, own, row(start_turn(viewer, tokens[0])))
    grid = viewer.scene.grid
    run = [one for one in chosen if isinstance(one, Terrace)]
    if run and len(run) == len(chosen) and len({one.run or one.id for one in run}) == 1:
        run = run_of(viewer.scene, run[0])
        entry = length("height", "Depth" if is_dug(run) else "Height", grid, signed=not is_dug(run))
        height = field(entry, rise_of(viewer.scene, run), ["height"])
        return _titled(viewer, height, form(run, [NAME, SECRET]))
    hint = len(chosen) > 1 and aside("Drag any of them to move them all.")
    if len(tokens) == len(chosen):
        return _titled(viewer, hint, token_form(viewer, tokens))
    if hint or isinstance(thing, Token | Terrace):
        walls = all(isinstance(one, Obstacle) for one in chosen) and len(chosen) <= _MOST_AT_ONCE
        heights = [length(name, name.capitalize(), grid, 0, True) for name in ("bottom", "top")]
        shared = walls and form(chosen, [heights[0], heights[1]._replace(placeholder="")])
        return _titled(viewer, hint, _grade(viewer), shared)
    if isinstance(thing, Obstacle | Region):
        whole = isinstance(thing, Obstacle) and row(
            button("Select all that is joined to it", ["select-joined"])
        )
        return _titled(viewer, _standing(thing, grid, _grade(viewer)), whole)
    if isinstance(thing, Floor):
        return _titled(viewer, form([thing], [NAME, SECRET]))
    if isinstance(thing, Marking):
        every = FormField("every_step", "Show it in every step", "flag")
        return _titled(
            viewer,
            form([thing], [FormField("text", "Words")], id="words"),
            form([thing], [SECRET, *[every] * bool(viewer.scene.steps)]),
        )
    if isinstance(thing, Light):
        cone, priority = beam("")
        entries = [
            NAME,
            *glow("", grid),
            cone,
            *([_DIRECTION] if thing.angle else []),
            length("elevation", "Elevation", grid, 6, True),
            priority,
            SECRET,
        ]
        return _titled(viewer, form([thing], entries))
    return _titled(viewer, _area(viewer, thing))


def _titled(viewer: Viewer, *content: Content) -> Markup:
    tools = (
        viewer.is_gm and icon_button("Copy", ["copy-things"], "copy"),
        icon_button("Duplicate", ["duplicate"], "duplicate"),
        icon_button("Delete", ["delete"], "delete"),
    )
    where = FormField("storey", "Storey", "choice", storeys(viewer.scene))
    storey = bool(viewer.scene.storeys) and form(viewer.chosen, [where])
    title = title_of(viewer.chosen)
    return tag("section", tag("div", tag("h3", title), tools, cls="selected"), storey, *content)


def _grade(viewer: Viewer) -> Content:
    rules, chosen = viewer.shown.rules, viewer.chosen
    given = {o.overrides.get(rules.game.id, "") for o in chosen if isinstance(o, Obstacle)}
    if not viewer.is_gm or not all(isinstance(thing, Obstacle) for thing in chosen):
        return None
    choices = [("", "By the rules"), *((grade.id, grade.label) for grade in rules.grades)]
    hint = f"Shots pass it at any grade but {rules.called(rules.last)}."
    entry = FormField("grade", "Gives", "choice", choices, hint)
    return field(entry, given.pop() if len(given) == 1 else "", ["grade"])


def _standing(thing: Obstacle | Region, grid: Grid, grade: Content) -> Content:
    kinds = OBSTACLE_KINDS if isinstance(thing, Obstacle) else REGION_KINDS
    usual = KINDS[thing.kind]
    entries = [
        FormField(
            "kind",
            "Kind",
            "choice",
            [(key, kind.label.capitalize()) for key, kind in kinds.items()],
        ),
        NAME,
        length("bottom", "Bottom", grid, signed=True),
        length("top", "Top", grid, usual.height + grid.to_feet(thing.bottom), True),
    ]
    if isinstance(thing, Region):
        return form([thing], [*entries, *([_PRIORITY] if thing.kind == "darkness" else []), SECRET])
    opened = [FormField("open", "Open", "flag")]
    swings = thing.kind in ("door", "window")
    entries += [
        *opened * (not swings),
        FormField(
            "secret", "Secret", "flag", hint="Players get a shut door as a wall, and nothing else."
        ),
        FormField("one_way", "One-way", "choice", _ONE_WAY, "Lines pass the way its arrows point."),
    ]
    width, sill, lintel = usual.opening or (0, 0, inf)
    opening = [
        length("opening.width", "Width", grid, width),
        length("opening.bottom", "From height", grid, sill),
        length("opening.top", "To height", grid, lintel),
    ]
    passing = {"barrier": "Sight and shots pass", "shade": "Light passes"}
    stopped = passing.get(thing.kind, "Sight passes")
    more = [
        FormField("filled", "Solid inside", "flag"),
        FormField("limited", "Limited", "flag", hint=f"{stopped} one such line, but not two."),
        FormField("stops_light", "Stops light", "choice", _STOPS_LIGHT),
        length("see_within", "Clear from within", grid)._replace(placeholder=""),
        length("see_beyond", "Clear from beyond", grid)._replace(placeholder=""),
        FormField("hardness", "Hardness", "number"),
        FormField("hit_points", "Hit points", "number"),
    ]
    return [
        form([thing], opened * swings + entries[:1]),
        thing.kind != "shade" and grade,
        form([thing], entries[1:]),
        not thing.filled and fold("Opening", form([thing], opening), key="opening"),
        fold("Strength and more", form([thing], more), key="strength"),
    ]


def _area(viewer: Viewer, area: Area) -> Content:
    grid = viewer.scene.grid
    shapes = [(shape, worded(shape)) for shape in get_args(Shape)]
    makers = [(token.id, token.label) for token in filter(viewer.may_move, viewer.scene.tokens)]
    hint = "Degrees up, or down with a minus sign."
    pitch = FormField("pitch", "Tilt", "number", hint=hint, placeholder="automatic", signed=True)
    own: dict[str, list[FormField]] = {
        "burst": [FormField("wraps", "Wraps round corners", "flag", hint="And over walls.")],
        "cube": [_DIRECTION],
        "cylinder": [length("height", "Height", grid, CYLINDER_HEIGHT)],
        "emanation": [],
        "cone": [_DIRECTION, FormField("angle", "Width, in degrees", "number")],
        "line": [_DIRECTION, length("width", "Width", grid, grid.feet_per_square)],
    }
    size = {"burst": "Radius", "cylinder": "Radius", "cube": "Side", "emanation": "Reach"}
    entries = [
        FormField("shape", "Shape", "choice", shapes),
        NAME,
        FormField("source", "Made by", "choice", [("", "Nobody")] * viewer.is_gm + makers),
        length("length", size.get(area.shape, "Length"), grid),
        *own[area.shape],
        *([pitch] if tilts(viewer.shown, area) else []),
        length("elevation", "Elevation", grid, 3, True),
        *[SECRET] * viewer.is_gm,
    ]
    by_game = {"angle": cone_angle(viewer.shown, area), "wraps": viewer.shown.rules.wraps(area)}
    return form([area.model_copy(update=by_game)], entries)
