"""The live map's layers, from the page's state."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import Any

from defilade.analysis.badges import Badge
from defilade.editor.belonging import with_parts
from defilade.editor.gesture import Sketch
from defilade.editor.picking import obstacles_along
from defilade.editor.tools.explored import ExploredTool
from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import TraceTool
from defilade.geometry.kernel import boxes_of
from defilade.geometry.plane import Box, bounds
from defilade.page.app import App
from defilade.page.layer_changes import MapFrame
from defilade.page.map_badges import MapBadges
from defilade.players.exploring import remembered
from defilade.players.sight import on
from defilade.remembered import Remembered, Same
from defilade.render import captions, chips, drafts, fog, markings, overlays, shading, tokens
from defilade.render.labels import Label
from defilade.render.layers import Layer, Layers
from defilade.render.markup import NOTHING, Markup, Piece, circle, line, path, tag
from defilade.render.plan import Plan
from defilade.rules.play.actions import ActionContext
from defilade.scene.model import Area, Light, Marking, Obstacle, Outlined, Thing, Token
from defilade.scene.steps import moves_to
from defilade.slices import Slice
from defilade.world.figures import Figure
from defilade.world.stacks import Placements, enlarged, placement_of, unstacked

_PIXEL = 0.02
_HANDLE = chips.chip(tag("circle", cls="handle", r=7), _PIXEL)
# Each new batch of cells has the browser paint all of them again.
_CELLS_PER_BATCH = 1200
# Widths of a pixel, in squares. Past the first, labels shrink with the map, as the camera has it.
_LARGEST_CHIP, _SMALLEST_NAMED = 1 / 26, 1 / 15
# In pixels, how wide the attacker and the target stay while the sheet is open.
_LEAST_OF_THE_PAIR = 32
_MOST_WITH_PARTS = 200
_selected = lru_cache(maxsize=16)(tokens.selected)


class MapView:
    def __init__(self, app: App) -> None:
        self._app, self._card, self._viewer = app, app.card, app.viewer
        self._hand, self._studies, self._layout = app.hand, app.studies, app.layout
        self._layers = Layers("", _PIXEL, live=True)
        self._kept, self._plan = Remembered(), Plan("")
        self._badges = MapBadges()
        self._areas: Layer = {}
        self._cells: Layer = {}
        self._cells_drawn = (0, 0)

    @property
    def progress(self) -> float:
        """Below 1 while later frames have more to add."""
        return min(self._layers.area_progress, self._badges.progress)

    def spread_areas(self, hurried: bool, time: Slice) -> bool:
        """Whether they are done. Until then no shot is judged, which would do the rest at once."""
        self._layers.storey = self._viewer.storey
        self._areas = self._layers.areas(self._viewer.shown, hurried, time)
        return self._layers.area_progress == 1

    def layers(self, hurried: bool, time: Slice) -> MapFrame:
        """`hurried` is for the frames of a drag, and leaves out what can wait."""
        viewer, draw, sketch = self._viewer, self._layers, self._hand.tool.sketch
        context, scene = viewer.shown, viewer.shown.scene
        roles = {viewer.source or "": "attacker", viewer.target or "": "target"}
        colors = self._kept("colors", Same(viewer.scene), tokens.team_colors, viewer.scene)
        chosen = [thing for thing in viewer.chosen if isinstance(thing, Token)]
        attempt = self._card.attempt if self._layers.area_progress == 1 else None
        found = self._badges_now(attempt, time)
        shown = draw.shown(context, (viewer.source, viewer.target), found)
        viewer.placements = draw.placements = placements = self._placements(shown)
        discs, trimmings = draw.tokens(context, shown, roles, colors)
        on_top = {key: discs.pop(key) for key in placements}
        discs |= on_top
        self._to_the_finger(discs)
        if scene.storeys:
            found = {key: found[key] for key in self._badges.graded & found.keys() & discs.keys()}
        words, leaders = self._labels(chosen, shown, found)
        is_bare = self._hand.tool.reads_the_art
        is_studied = self._studies.mode in ("cover", "stands") and not viewer.preview
        watcher = None if is_bare or is_studied else viewer.source
        low = (t for t in scene.tokens if t.fallen or t.storey != viewer.storey)
        rings = {token.id: placement_of(token, placements) for token in chosen}
        view = self._layout.viewport if hurried else None
        unexplored, gloom = self._fog()
        arrows, notes = draw.markings(viewer.here)
        layers = {
            "backdrop": self._plan.layer(context.world, viewer.storey),
            "regions": draw.regions(context, viewer.here),
            "light": {} if is_bare else draw.light(context, viewer.source, hurried),
            "unexplored": unexplored,
            "fog": gloom,
            "sight": draw.sight(context, watcher, viewer.preview is not None, view),
            "heights": self._plan.heights(context.world, viewer.storey, hurried),
            "cells": self._study(),
            "areas": self._areas,
            "selection": {key: Piece(_selected(one.size), one.at) for key, one in rings.items()},
            "marks": {
                "marks": Piece(self._marks(attempt, hurried)),
                "chosen": Piece(self._chosen()),
                "leaders": Piece(leaders),
                "route": Piece(_sketch(sketch) if sketch.lag else NOTHING),
            },
            "trails": self._trails(),
            "arrows": arrows,
            "fallen": {t.id: discs.pop(t.id) for t in low if t.id in discs and t.id not in on_top},
            "tokens": discs,
            "trimmings": trimmings,
            "pointer": {"pointer": Piece(self._pointer(attempt))},
            "badges": draw.badges(context, viewer.source, found),
            "guides": self._guides(),
            "labels": words,
            "notes": notes,
        }
        return MapFrame(layers, self._layout.viewport, list(on_top))

    def _placements(self, shown: list[Figure]) -> Placements:
        """A token that is being carried leaves its stack, and joins none until it is put down."""
        viewer, layout = self._viewer, self._layout
        carried = set(viewer.selection) if self._hand.tool.sketch.lag else ()
        resting = [one for one in shown if one.id not in carried] if carried else shown
        placements = self._kept("stacks", resting, unstacked, resting)
        if not (layout.expanded and layout.is_on_a_phone):
            return placements
        pair = [
            one.token for one in shown if one.token and one.id in (viewer.source, viewer.target)
        ]
        # In steps, so that a pinch seldom draws them again.
        least = ceil(_LEAST_OF_THE_PAIR * layout.pixel * 10) / 10
        return enlarged(pair, placements, least)

    def _to_the_finger(self, discs: Layer) -> None:
        """The rest of a dragged token waits where it will land."""
        if lag := self._hand.tool.sketch.lag:
            for key in discs.keys() & self._viewer.selection:
                markup, at = discs[key]
                discs[key] = Piece(markup, at and (at[0] + lag[0], at[1] + lag[1]))

    def _pointer(self, attempt: ActionContext | None) -> Markup:
        if attempt and attempt.actor.token and attempt.chosen and attempt.chosen.token:
            pair = attempt.actor.token, attempt.chosen.token
            return tokens.pointer(*(placement_of(one, self._layers.placements) for one in pair))
        return NOTHING

    def _labels(
        self, chosen: list[Token], shown: list[Figure], found: dict[str, Badge]
    ) -> tuple[Layer, Markup]:
        viewer, sketch, layout = self._viewer, self._hand.tool.sketch, self._layout
        context, pair = viewer.shown, (viewer.source, viewer.target)
        wanted = list(captions.of_the_pair(context, *pair, found.get(viewer.target or "")))
        if len(chosen) == 1 and chosen[0].id not in pair:
            wanted.append(captions.of_one(context, chosen[0]))
        if viewer.source is None:
            wanted += captions.of_the_rest(context, shown, [label.key for label in wanted])
        if layout.pixel > _SMALLEST_NAMED:
            wanted = [label for label in wanted if label.leader]
        if sketch.words:
            carried = chosen[0] if sketch.lag and chosen else None
            cls = "pill heat-3" if sketch.warns else "pill team-0"
            # A finger comes from below.
            below = sketch.anchor[0], sketch.anchor[1] + 1
            size = carried.size if carried else 0.5
            measure = Label("", sketch.anchor, size, (sketch.words,), cls, below)
            wanted = [
                measure,
                *(label for label in wanted if not carried or label.key != carried.id),
            ]
        taken = boxes_of(
            [one.space for one in shown] if context.scene.storeys else context.world.crowd
        )
        taken += [bounds([stand.center], 0.45) for stand in self._app.stands]
        taken += self._things_by_the_target()
        taken += self._plan.taken(context.world, viewer.storey)
        pixel = min(layout.pixel, _LARGEST_CHIP)
        taken += markings.taken(viewer.here.markings, pixel)
        return self._layers.labels(wanted, taken, pixel, layout.stage)

    def _things_by_the_target(self) -> list[Box]:
        """Its label must not hide what it stands behind."""
        viewer = self._viewer
        target = viewer.shown.figures.get(viewer.target or "")
        if target is None:
            return []
        near = obstacles_along(viewer.world, target.center, target.center, target.size + 1)
        return [bounds(thing.points) for thing in near if thing.look and thing.filled]

    def _fog(self) -> tuple[Layer, Layer]:
        """It lifts where a token is put down, so that a drag is no way to scout."""
        tool = self._hand.tool
        if isinstance(tool, ExploredTool) and tool.team is not None:
            # The GM sees through it.
            known = remembered(self._app.sharing.copy_for(tool.team).scene, tool.team)
            cells = on(known, self._viewer.storey)
            return {}, self._kept("known", cells, fog.see_through, cells)
        return self._layers.fog(self._viewer.fogged)

    def _trails(self) -> Layer:
        scene, step, storey = self._app.arrivals.original, self._layout.step, self._viewer.storey
        if scene is None or step is None or self._viewer.can_undo:
            return {}

        def draw() -> Layer:
            return {"trails": Piece(markings.trails(moves_to(scene, step), storey))}

        return self._kept("trails", (Same(scene), step, storey), draw)

    def _badges_now(self, attempt: ActionContext | None, time: Slice) -> dict[str, Badge]:
        moving = self._viewer.preview is not None
        self._badges.follow(
            attempt, self._app.view, self._layout.all_grades, moving, self._viewer.storey
        )
        self._badges.work(time)
        return self._badges.shown

    def _marks(self, attempt: ActionContext | None, hurried: bool) -> Markup:
        if attempt is None or attempt.chosen is None:
            return NOTHING
        if hurried:
            found = attempt.shot.found
            ray = (found.contact and found.witness) or (attempt.actor.head, attempt.target.middle)
            role = "contact" if found.contact else "no-contact"
            return overlays.mark(role, (ray[0][:2], ray[1][:2]))
        verdict = self._card.verdict
        return overlays.marks(verdict.marks if verdict else ())

    def _parts(self) -> Iterator[Thing]:
        """What belongs to the selection, and would go with it."""
        world, ids = self._viewer.world, self._viewer.selection
        if len(ids) <= _MOST_WITH_PARTS:
            chosen = [thing for key in ids if (thing := world.find(key))]
            parts = self._kept("parts", (Same(world.terrain), ids), with_parts, world, chosen)
            found = (self._viewer.shown.world.find(part.id) for part in parts[len(chosen) :])
            yield from filter(None, found)

    def _chosen(self) -> Markup:
        data = []
        for thing in (*self._viewer.chosen, *self._parts()):
            if isinstance(thing, Outlined):
                data.append(line(thing.points, not isinstance(thing, Obstacle) or thing.filled))
            elif isinstance(thing, Marking):
                data.append(line([thing.points[0], thing.points[-1]]))
                boxes = markings.boxes([thing], min(self._layout.pixel, _LARGEST_CHIP))
                data += [line([b[:2], (b[2], b[1]), b[2:], (b[0], b[3])], True) for b in boxes]
            elif isinstance(thing, Area | Light):
                at = self._viewer.shown.world.placed(thing) if isinstance(thing, Area) else thing
                data.append(circle((at.x, at.y), 0.22))
            if isinstance(thing, Light | Token):
                data += [line([(thing.x, thing.y), tip]) for tip in self._hand.tool.handles]
        return path("".join(data), "chosen")

    def _study(self) -> Layer:
        studies = self._studies
        run, drawn = self._cells_drawn
        if run != studies.run:
            self._cells, drawn = {}, 0
        fresh = studies.results[drawn:]
        if studies.working and len(fresh) < min(drawn, _CELLS_PER_BATCH):
            return self._cells
        if fresh and studies.mode in ("cover", "stands"):
            self._cells = {
                **self._cells,
                str(drawn): Piece(shading.cells(self._in_view(fresh), self._viewer.shown)),
            }
        self._cells_drawn = studies.run, len(studies.results)
        return self._cells

    def _in_view(self, found: list[Any]) -> list[Any]:
        """A walk may lead to places on other storeys, under or over those in view."""
        storey, under = self._viewer.storey, self._viewer.context.terrain.relief.under
        if self._studies.mode != "stands":
            return found
        return [stand for stand in found if stand.storey == under(storey, stand.center)]

    def _guides(self) -> Layer:
        sketch = self._hand.tool.sketch
        # A token's route goes under the faces.
        layer = {"sketch": Piece(NOTHING if sketch.lag else _sketch(sketch))}
        layer |= {f"handle{i}": Piece(_HANDLE, at) for i, at in enumerate(self._hand.tool.handles)}
        layer |= self._drafts()
        for number, (at, storey, name) in self._app.pings.shown.items():
            if storey == self._viewer.storey:
                layer[f"ping{number}"] = Piece(_ping(name), at)
        layer |= shading.numbered(self._app.stands)
        if self._layout.cursor:
            cross = path(circle((0, 0), 0.12) + "M-.35 0h.2m.3 0h.2M0-.35v.2m0 .3v.2", "role")
            layer["cursor"] = Piece(cross, self._layout.cursor)
        return layer

    def _drafts(self) -> Layer:
        tool = self._hand.tool
        if isinstance(tool, GapsTool):
            return {"gaps": Piece(drafts.gaps(tool.gaps, tool.current, tool.loose))}
        if not isinstance(tool, TraceTool):
            return {}
        draft, radius = self._app.tracing.chosen, 6 * self._layout.pixel
        drawn = draft and self._kept("draft", Same(draft), drafts.draft, draft.walls, draft.doors)
        return {
            "region": Piece(drafts.region(tool.region) if tool.region else NOTHING),
            "draft": Piece(drawn or NOTHING),
            "taps": Piece(drafts.taps(tool.tapped("wall"), tool.tapped("floor"), radius)),
        }


def _sketch(sketch: Sketch) -> Markup:
    dots = "".join([circle(dot, 0.07) for dot in sketch.dots])
    drawn = path(line(sketch.line) + dots, "sketch-warns" if sketch.warns else "sketch")
    return Markup(drawn + drafts.region(sketch.box)) if sketch.box else drawn


def _ping(name: str | None) -> Markup:
    rings = [tag("circle", r=30), tag("circle", r=30), tag("circle", r=6)]
    words = tag("text", name or "GM", y=-38)
    return chips.chip(tag("g", rings, words, cls="ping" if name else "ping gm"), _PIXEL)
