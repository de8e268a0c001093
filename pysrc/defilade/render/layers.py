"""The map as layers of keyed pieces. A piece is drawn again only if its inputs change."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from defilade.analysis.badges import Badge, shows_from_afar
from defilade.geometry.plane import Box, bounds
from defilade.players.exploring import remembered
from defilade.players.sight import on
from defilade.remembered import Remembered, Same
from defilade.render import (
    backdrop,
    chips,
    fog,
    icon_shapes,
    labels,
    light,
    markings,
    names,
    overlays,
    signs,
    tokens,
)
from defilade.render.labels import Label
from defilade.render.markup import Markup, Piece, joined, line, path, tag
from defilade.render.spread import Spread
from defilade.rules import conditions
from defilade.rules.active import ActiveRules
from defilade.rules.areas.aim import aimed
from defilade.rules.areas.shapes import origin_of
from defilade.rules.areas.squares import flyers_near
from defilade.rules.context import Context
from defilade.rules.darkness import driven_back
from defilade.rules.light import is_all_bright
from defilade.rules.senses import IN_THE_DARK, reach, sight_limit
from defilade.rules.sightlines import sightlines
from defilade.scene.model import Scene
from defilade.scene.storeys import pictures_of
from defilade.slices import ENDLESS, Slice
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp
from defilade.world.stacks import Placement, Placements

if TYPE_CHECKING:
    from defilade.players.copies import Copy

Layer = dict[str, Piece]

_MOST_GLOWS = 120


class _Drawn(NamedTuple):
    figure: Figure
    placement: Placement | None
    looks: object
    disc: Piece
    trimmings: Piece


class Layers:
    """`prefix` starts every id, so that several maps can share a page. Only one is `live`."""

    def __init__(self, prefix: str, pixel: float, live: bool = False) -> None:
        self._prefix, self._pixel, self._live = prefix, pixel, live
        self._kept = Remembered()
        self._rested: dict[str, object] = {}
        self._tokens: dict[str, _Drawn] = {}
        self._common: object = None
        self.area_progress = 1.0
        # The one in view.
        self.storey: str | None = None
        # Of the tokens that are not drawn as they stand.
        self.placements: Placements = {}

    def regions(self, context: Context, scene: Scene) -> Layer:
        """With the lamps. The `scene` has those of the storey in view."""
        whole, left = context.terrain, driven_back(context).terrain

        def draw() -> Markup:
            regions = (
                light.region(one, whole, left, f"{self._prefix}left{i}", scene.audience is not None)
                for i, one in enumerate(scene.regions)
            )
            return joined([regions, map(backdrop.lamp, scene.lights)])

        inputs = Same(scene.regions), Same(scene.lights), scene.audience, left is whole or left
        return {"regions": Piece(self._kept("regions", inputs, draw))}

    def markings(self, scene: Scene) -> tuple[Layer, Layer]:
        """The arrows, and the words."""

        def draw() -> tuple[Layer, Layer]:
            return markings.arrows(scene.markings), markings.words(scene.markings, self._pixel)

        return self._kept("markings", Same(scene.markings), draw)

    def fog(self, copy: "Copy | None") -> tuple[Layer, Layer]:
        """Over what a team has not explored, and over all that it does not now see."""
        if copy is None:
            return {}, {}
        scene, storey = copy.scene, self.storey

        def draw() -> Layer:
            return fog.unexplored(on(remembered(scene, scene.audience), storey), self._prefix)

        seen = on(copy.in_view, storey)
        return (
            self._kept("unexplored", (scene.explored, storey), draw),
            self._kept("gloom", seen, fog.out_of_view, seen),
        )

    def light(self, context: Context, watcher: str | None, hurried: bool = False) -> Layer:
        """A carried light that is on the move is drawn roughly, and in full when it rests."""
        if is_all_bright(context):
            return {}
        ambient, seer, layer = context.scene.ambient, context.figures.get(watcher or ""), {}

        def night(level: str) -> Markup:
            senses = (*IN_THE_DARK, "low-light") if level == "dim" else IN_THE_DARK
            sees = context.grid.to_squares(reach(seer, *senses)) if seer else 0
            return light.night(level, seer.center if seer else None, sees)

        if ambient != "bright":
            layer["night"] = Piece(night(ambient))
        if ambient != "dark" and context.terrain.unlit:
            how = context.terrain, self.storey, f"{self._prefix}unlit"
            clip = self._kept("unlit", how, light.unlit_clip, *how)
            layer["unlit"] = Piece(joined([clip, self._where_unlit(night("dark"))]))
        lamps = context.world.lamps[-_MOST_GLOWS:]
        inputs = lamps, context.terrain, context.rules, self.storey, hurried, ambient
        return layer | self._kept("glows", inputs, self._glows, context, lamps, hurried)

    def sight(
        self,
        context: Context,
        watcher: str | None,
        center_only: bool = False,
        view: Box | None = None,
    ) -> Layer:
        """With a `view`, the shadows are right only within it."""
        figure = context.figures.get(watcher or "")
        if figure is None:
            return {}
        inputs = figure.token, context.terrain, context.rules, context.scene.picture
        how = center_only, view, self.storey
        return {"shadows": self._kept("sight", (inputs, how), self._shadows, context, figure, *how)}

    def areas(self, context: Context, hurried: bool = False, time: Slice = ENDLESS) -> Layer:
        """An area that is on the move shows its fill, and gets its squares when it rests.

        Work stops when the `time` is up, and `area_progress` says how far it has got.
        """
        layer, self.area_progress = {}, 1.0
        for i, stored in enumerate(context.scene.areas):
            area = aimed(context, stored)
            name, maker = f"{self._prefix}area{i}", context.figures.get(area.source or "")
            # Its maker's steps matter only to an emanation, and to an origin that lies on a wall.
            origin = origin_of(context, area)
            inputs = (
                area,
                context.terrain,
                context.rules,
                origin.head,
                origin.feet,
                [one.token for one in flyers_near(context, area)],
                maker and maker.size,
                self.storey,
            )
            exact = not self._is_moving(name, inputs, hurried)
            spread = self._kept(
                name, (inputs, exact), Spread, context, area, name, exact, self.storey
            )
            layer[name] = Piece(spread.work(time))
            self.area_progress = min(self.area_progress, spread.progress)
        return layer

    def shown(
        self, context: Context, pair: Collection[str | None], found: Mapping[str, Badge]
    ) -> list[Figure]:
        """Those of the storey in view, after those of others that can be seen."""
        figures = list(context.figures.values())
        if not context.scene.storeys:
            return figures
        afar = [
            one
            for one in figures
            if one.storey != self.storey
            and (one.id in pair or shows_from_afar(context, self.storey, one, found.get(one.id)))
        ]
        return afar + [one for one in figures if one.storey == self.storey]

    def tokens(
        self,
        context: Context,
        shown: Sequence[Figure],
        roles: Mapping[str, str],
        colors: Mapping[str | None, int],
    ) -> tuple[Layer, Layer]:
        """The discs, and their trimmings."""
        scene, discs, trimmings = context.scene, {}, {}
        letters, known, self._tokens = names.initials(scene), self._tokens, {}
        level = context.terrain.relief.levels[self.storey]
        icons = icon_shapes.are_loaded() and [(token.team, token.icon) for token in scene.tokens]
        now = (
            letters,
            list(letters),
            roles,
            colors,
            scene.assets,
            self.storey,
            level,
            icons,
            context.rules,
        )
        alike, self._common = self._common == now, now
        twins = self._kept("twins", (letters, icons), tokens.twins, scene, letters)
        for figure in shown:
            drawn, token = known.get(figure.id), figure.token
            placement = self.placements.get(figure.id)
            stays = alike and drawn and drawn.figure is figure and drawn.placement == placement
            if token and not stays:
                height = signs.height_text(scene.grid.from_feet(figure.feet - level))
                looks = letters[token.id], colors.get(token.team, 0), roles.get(token.id, "")
                drawn = self._token(drawn, context, figure, *looks, height, token.id in twins)
            assert drawn
            self._tokens[figure.id], discs[figure.id] = drawn, drawn.disc
            if drawn.trimmings.markup:
                trimmings[figure.id] = drawn.trimmings
        return discs, trimmings

    def badges(self, context: Context, source: str | None, found: Mapping[str, Badge]) -> Layer:
        layer, figures = {}, context.figures
        for key, badge in found.items():
            figure = figures[key]
            ruled = bool(context.pairs) and context.ruled_rank(source or "", key) is not None
            layer[key] = _badge(badge, ruled, self._placement(figure), context.rules)
        return layer

    def labels(
        self, wanted: Iterable[Label], taken: Sequence[Box], pixel: float, stage: Box | None = None
    ) -> tuple[Layer, Markup]:
        """The plates, and the lines that lead from them to their tokens."""
        layer, leaders = {}, []
        if self.placements:
            wanted = map(self._by_its_disc, wanted)
            taken = [*taken, *(bounds([one.at], one.size / 2) for one in self.placements.values())]
        for label, box in labels.placed(wanted, taken, pixel, stage):
            drawn = self._kept(("label", label.key), (label.lines, label.cls), self._plate, label)
            layer[label.key] = Piece(drawn, middle := labels.middle(box))
            if label.leader:
                leaders.append(line([label.at, middle]))
        data = "".join(leaders)
        return layer, joined([path(data, "leader-edge"), path(data, "leader")])

    def _placement(self, figure: Figure) -> Placement:
        return self.placements.get(figure.id) or Placement(figure.center, figure.size)

    def _by_its_disc(self, label: Label) -> Label:
        """A line leads to a token that shares its space, to say whose label it is."""
        if placement := self.placements.get(label.key):
            return label._replace(at=placement.at, size=placement.size, leader=True)
        return label

    def _glows(self, context: Context, lamps: Sequence[Lamp], hurried: bool) -> Layer:
        layer, is_day = {}, context.scene.ambient == "bright"
        for i, lamp in enumerate(lamps):
            name = f"{self._prefix}glow{i}"
            met = driven_back(context, lamp.priority)
            inputs = lamp, met.terrain, context.rules, self.storey
            rough = lamp.bearer is not None and self._is_moving(name, inputs, hurried)
            glow = self._kept(
                name, (inputs, rough), light.glow, met, lamp, name, self.storey, rough
            )
            layer[name] = Piece(self._where_unlit(glow) if is_day else glow)
        return layer

    def _where_unlit(self, content: Markup) -> Markup:
        return tag("g", content, clip_path=f"url(#{self._prefix}unlit)")

    def _is_moving(self, name: str, inputs: object, hurried: bool) -> bool:
        """Whether this is a frame of a drag, and what is drawn has changed since it last rested."""
        if not hurried:
            self._rested[name] = inputs
        return self._rested.get(name) != inputs

    def _shadows(
        self,
        context: Context,
        figure: Figure,
        center_only: bool,
        view: Box | None,
        storey: str | None,
    ) -> Piece:
        lines = sightlines(context, figure, center_only, view, storey)
        on_art = any(picture.hash in context.scene.assets for picture in pictures_of(context.scene))
        # With a team's gloom over them too, deep ones would black out what it remembers.
        deep = on_art and context.scene.audience is None
        shadows = overlays.shadows(lines, figure.center, self._prefix, deep)
        if (limit := sight_limit(figure)) is not None:
            radius = figure.size / 2 + context.grid.to_squares(limit)
            shadows = overlays.beyond(shadows, figure.center, radius, f"{self._prefix}range", deep)
        return Piece(shadows)

    def _token(
        self,
        old: _Drawn | None,
        context: Context,
        figure: Figure,
        letters: str,
        color: int,
        role: str,
        height: str,
        has_twin: bool,
    ) -> _Drawn:
        scene, token, afar = context.scene, figure.token, figure.storey != self.storey
        assert token
        name = token.portrait and f"{self._prefix}face{[*names.initials(scene)].index(token.id)}"
        face = name and (name, scene.assets.get(token.portrait or ""))
        face_or_icon = face, icon_shapes.worn_by(token, scene.assets), has_twin
        at, size, zoom = self._placement(figure)
        # One that has only moved looks the same.
        own = {**vars(token), "x": 0, "y": 0, "size": size}
        looks = own, letters, color, role, face_or_icon, height, afar, zoom, context.rules
        if old and old.looks == looks:
            disc, around = old.disc.markup, old.trimmings.markup
        else:
            if size != token.size:
                token = token.model_copy(update={"size": size})
            disc = tokens.disc(token, letters, color, scene.assets, name, self._live, has_twin)
            disc = tokens.from_afar(disc, token.size) if afar else disc
            borne = conditions.shown(context.rules.game, token)
            around = tokens.trimmings(token, borne, role, height, zoom)
        placement = self.placements.get(figure.id)
        return _Drawn(figure, placement, looks, Piece(disc, at), Piece(around, at))

    def _plate(self, label: Label) -> Markup:
        return chips.chip(labels.plate(label), self._pixel)


_signs = lru_cache(maxsize=256)(signs.of_badge)


@lru_cache(maxsize=256)
def _badge(badge: Badge, ruled: bool, placement: Placement, rules: ActiveRules) -> Piece:
    return Piece(_signs(badge, ruled, placement.size, rules, placement.zoom), placement.at)
