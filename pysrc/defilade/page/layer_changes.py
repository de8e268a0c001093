"""What differs in a map's layers from one frame to the next."""

from collections.abc import Mapping
from typing import Any

from defilade.render.markup import Piece
from defilade.render.tiles import Tiles
from defilade.scene.model import Scene


class LayerChanges:
    def __init__(self) -> None:
        self._tiles = Tiles()
        self._layers: dict[str, Mapping[str, Piece]] = {}

    def __call__(self, here: Scene, layers: Mapping[str, Mapping[str, Piece]]) -> list[list[Any]]:
        """Each is a layer, a key, then new markup and a new place, or None for what is the same.

        With only a layer and a key, the piece goes.
        """
        changes: list[list[Any]] = []
        for key, tile in self._tiles.changes(here).items():
            for i, name in enumerate(("casings", "walls")):
                changes.append([name, key, tile[i], None] if tile else [name, key])
        for name, layer in layers.items():
            old, self._layers[name] = self._layers.get(name, {}), layer
            if layer is old or layer == old:
                continue
            changes += [[name, key] for key in old if key not in layer]
            for key, piece in layer.items():
                if piece is not (was := old.get(key)) and piece != was:
                    markup = None if was and was.markup == piece.markup else piece.markup
                    changes.append([name, key, markup, piece.shift])
        return changes
