"""What differs in a map's layers from one frame to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from defilade.geometry.plane import Box
from defilade.render.dashes import cut_dashes, has_long_dashes, window_for
from defilade.render.markup import Markup, Piece
from defilade.render.tiles import Tiles
from defilade.scene.model import Scene


class MapFrame(NamedTuple):
    """A map's layers by name, and the part of the map that is on screen.

    The tokens `on_top` lie over the others, in that order.
    """

    layers: Mapping[str, Mapping[str, Piece]]
    viewport: Box
    on_top: Sequence[str] = ()


class LayerChanges:
    def __init__(self) -> None:
        self._tiles = Tiles()
        self._layers: dict[str, Mapping[str, Piece]] = {}
        self._window: Box | None = None
        self._on_top: Sequence[str] = ()
        # The whole markup of each piece that was sent with its dashes cut.
        self._uncut: dict[tuple[str, str], Markup] = {}

    def __call__(self, here: Scene, frame: MapFrame) -> list[list[Any]]:
        """Each is a layer, a key, then new markup and a new place, or None for what is the same.

        With only a layer and a key, the piece goes.
        """
        changes: list[list[Any]] = []
        for key, tile in self._tiles.changes(here).items():
            for i, name in enumerate(("casings", "walls")):
                changes.append([name, key, tile[i], None] if tile else [name, key])
        changes += self._lifted(frame)
        for name, layer in frame.layers.items():
            old, self._layers[name] = self._layers.get(name, {}), layer
            if layer is old or layer == old:
                continue
            changes += [[name, key] for key in old if key not in layer]
            for key, piece in layer.items():
                if piece is not (was := old.get(key)) and piece != was:
                    markup = None if was and was.markup == piece.markup else piece.markup
                    changes.append([name, key, markup, piece.shift])
        return self._with_dashes_cut(changes, frame.viewport)

    def _lifted(self, frame: MapFrame) -> list[list[Any]]:
        """Take away the tokens that must be sent again. The page puts a new piece over the old."""
        was, self._on_top = self._on_top, frame.on_top
        old = self._layers.get("tokens", {})
        if not frame.on_top or (
            was == frame.on_top and frame.layers["tokens"].keys() <= old.keys()
        ):
            return []
        lifted = set(frame.on_top)
        self._layers["tokens"] = {key: piece for key, piece in old.items() if key not in lifted}
        return [["tokens", key] for key in frame.on_top if key in old]

    def _with_dashes_cut(self, changes: list[list[Any]], viewport: Box) -> list[list[Any]]:
        """Cut long dashed outlines to the view, and send them again when it has moved far."""
        last, window = self._window, window_for(viewport, self._window)
        self._window = window
        stale = set() if window == last else set(self._uncut)
        for change in changes:
            piece, markup = (change[0], change[1]), change[2] if change[2:] else Markup()
            if markup is None:
                continue
            stale.discard(piece)
            self._uncut.pop(piece, None)
            if has_long_dashes(markup):
                self._uncut[piece], change[2] = markup, cut_dashes(markup, window)
        again = (piece for piece in self._uncut if piece in stale)
        return changes + [[*piece, cut_dashes(self._uncut[piece], window), None] for piece in again]
