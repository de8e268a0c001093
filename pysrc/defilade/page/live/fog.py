"""How much of its explored ground a device is sent.

One step in a wood uncovers thousands of slivers between far trees. Those stay under a device's fog
until the team comes near or sees round them. It is never sent more than the team knows.
"""

from defilade.geometry.cells import PER_SQUARE, Cells, union
from defilade.players.sight import Ground, disc, on
from defilade.scene.model import Scene

# The columns at which new ground starts and stops. So many pack into about 2 kB.
_MOST_COLUMNS = 2000
# In squares: how far from the team it is exact, and the side of the blocks beyond that.
_TRIES = ((20, 1), (20, 4), (20, 16), (12, 16), (6, 64))
_MOST_TOKENS = 40


def affordable(sent: Ground, known: Ground, copy: Scene) -> Ground:
    """The `known` ground, or as much of it as can cheaply be added to what has been `sent`."""
    return {key: _on_storey(on(sent, key) & cells, cells, copy) for key, cells in known.items()}


def _on_storey(sent: Cells, known: Cells, copy: Scene) -> Cells:
    ground = known
    for near, side in _TRIES:
        if _columns(ground - sent) <= _MOST_COLUMNS:
            break
        around = union(
            disc((token.x, token.y), token.size + (near if token.team == copy.audience else 0))
            for token in copy.tokens[:_MOST_TOKENS]
        )
        ground = sent | (known & around) | known.whole_blocks(side * PER_SQUARE)
    return ground


def _columns(cells: Cells) -> int:
    return sum(len(row) for y, row in cells.rows.items() if row != cells.rows.get(y - 1))
