"""The map as layers of keyed pieces. A piece is drawn again only if its inputs change."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from defilade.geometry.plane import Box, Point
from defilade.remembered import Remembered, Same
from defilade.render import backdrop, chips, labels, names, overlays, signs, tokens
from defilade.render.labels import Label
from defilade.render.markup import Markup, Piece, joined, line, path
from defilade.render.spread import Spread
from defilade.rules.areas.shapes import origin_of
from defilade.rules.battlefield import Battlefield
from defilade.rules.sightlines import sightlines
from defilade.rules.table import Table
from defilade.scene.model import Scene, Token
from defilade.studies.badges import Badge
from defilade.world.figures import Figure
from defilade.world.lighting import Lamp

Layer = dict[str, Piece]

_MOST_GLOWS = 120


class _Drawn(NamedTuple):
    token: Token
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

    def regions(self, scene: Scene) -> Layer:
        def draw() -> Markup:
            return joined([map(backdrop.region, scene.regions), map(backdrop.lamp, scene.lights)])

        inputs = Same(scene.regions), Same(scene.lights)
        return {"regions": Piece(self._kept("regions", inputs, draw))}

    def light(self, field: Battlefield, watcher: str | None) -> Layer:
        ambient = field.scene.ambient
        if ambient == "bright":
            return {}
        seer = field.figures.get(watcher or "")
        senses = seer and seer.token and seer.token.senses
        sees = max(senses.darkvision, senses.low_light * (ambient == "dim")) if senses else 0
        night = overlays.night(ambient, seer.center if seer else None, sees / field.grid.distance)
        lamps = field.world.lamps[-_MOST_GLOWS:]
        glows = self._kept("glows", (lamps, field.terrain.index), self._glows, field, lamps)
        return {"night": Piece(night), **glows}

    def sight(
        self,
        field: Battlefield,
        watcher: str | None,
        center_only: bool = False,
        view: Box | None = None,
    ) -> Layer:
        """With a `view`, the shadows are right only within it."""
        figure = field.figures.get(watcher or "")
        if figure is None:
            return {}
        inputs = figure.token, field.terrain.index, field.table, field.scene.picture
        how = center_only, view
        return {"shadows": self._kept("sight", (inputs, how), self._shadows, field, figure, *how)}

    def areas(self, field: Battlefield, hurried: bool = False, until: float = inf) -> Layer:
        """An area that is on the move shows its fill, and gets its squares when it rests.

        Work stops at the time `until`, and `area_progress` says how far it has got.
        """
        layer, self.area_progress = {}, 1.0
        for i, area in enumerate(field.scene.areas):
            name, maker = f"{self._prefix}area{i}", field.figures.get(area.source or "")
            # Its maker's steps matter only to an emanation, and to an origin that lies on a wall.
            origin = origin_of(field, area)
            inputs = area, field.terrain.index, field.table, origin.head, maker and maker.size
            exact = not hurried or self._rested.get(name) == inputs
            if exact:
                self._rested[name] = inputs
            spread = self._kept(name, (inputs, exact), Spread, field, area, name, exact)
            layer[name] = Piece(spread.work(until))
            self.area_progress = min(self.area_progress, spread.progress)
        return layer

    def tokens(
        self, scene: Scene, roles: Mapping[str, str], colors: Mapping[str | None, int]
    ) -> tuple[Layer, Layer]:
        """The discs, and their trimmings."""
        discs, trimmings = {}, {}
        letters, known, self._tokens = names.initials(scene), self._tokens, {}
        common, self._common = self._common, (letters, list(letters), roles, colors, scene.assets)
        alike = common == self._common
        for i, token in enumerate(scene.tokens):
            drawn = known.get(token.id)
            if drawn is None or drawn.token is not token or not alike:
                looks = letters[token.id], colors.get(token.team, 0), roles.get(token.id, "")
                drawn = self._token(drawn, scene, f"{self._prefix}face{i}", token, *looks)
            self._tokens[token.id] = drawn
            discs[token.id] = drawn.disc
            if drawn.trimmings.markup:
                trimmings[token.id] = drawn.trimmings
        return discs, trimmings

    def badges(self, field: Battlefield, source: str | None, found: Mapping[str, Badge]) -> Layer:
        layer, figures = {}, field.figures
        for key, badge in found.items():
            figure = figures[key]
            ruled = bool(field.pairs) and field.ruled_rank(source or "", key) is not None
            layer[key] = _badge(badge, ruled, figure.size, figure.center, field.table)
        return layer

    def labels(
        self, wanted: Iterable[Label], taken: Sequence[Box], pixel: float, stage: Box | None = None
    ) -> tuple[Layer, Markup]:
        """The plates, and the lines that lead from them to their tokens."""
        layer, leaders = {}, []
        for label, box in labels.placed(wanted, taken, pixel, stage):
            drawn = self._kept(("label", label.key), (label.lines, label.cls), self._plate, label)
            layer[label.key] = Piece(drawn, middle := labels.middle(box))
            if label.leader:
                leaders.append(line([label.at, middle]))
        data = "".join(leaders)
        return layer, joined([path(data, "leader-edge"), path(data, "leader")])

    def _glows(self, field: Battlefield, lamps: Sequence[Lamp]) -> Layer:
        names, index = (f"{self._prefix}glow{i}" for i in range(len(lamps))), field.terrain.index
        return {
            name: Piece(self._kept(name, (lamp, index), overlays.glow, field, lamp, name))
            for name, lamp in zip(names, lamps, strict=True)
        }

    def _shadows(
        self, field: Battlefield, figure: Figure, center_only: bool, view: Box | None
    ) -> Piece:
        lines = sightlines(field, figure, center_only, view)
        on_art = field.scene.picture is not None and field.scene.picture.hash in field.scene.assets
        return Piece(overlays.shadows(lines, figure.center, self._prefix, on_art))

    def _token(
        self,
        old: _Drawn | None,
        scene: Scene,
        name: str,
        token: Token,
        letters: str,
        color: int,
        role: str,
    ) -> _Drawn:
        face = token.portrait and (name, scene.assets.get(token.portrait))
        # One that has only moved looks the same.
        looks = {**vars(token), "x": 0, "y": 0}, letters, color, role, face
        if old and old.looks == looks:
            disc, around = old.disc.markup, old.trimmings.markup
        else:
            disc = tokens.disc(token, letters, color, scene.assets, name, self._live)
            around = tokens.trimmings(token, role)
        return _Drawn(
            token, looks, Piece(disc, (token.x, token.y)), Piece(around, (token.x, token.y))
        )

    def _plate(self, label: Label) -> Markup:
        return chips.chip(labels.plate(label), self._pixel)


_signs = lru_cache(maxsize=256)(signs.of_badge)


@lru_cache(maxsize=256)
def _badge(badge: Badge, ruled: bool, size: float, at: Point, table: Table) -> Piece:
    return Piece(_signs(badge, ruled, size, table), at)
