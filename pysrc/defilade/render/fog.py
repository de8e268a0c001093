"""A team's fog: thick over ground that it has never seen, and a gloom over what it remembers."""

from defilade.geometry.cells import Cells
from defilade.render.markup import Markup, Piece, joined, line, tag
from defilade.render.overlays import EVERYWHERE

_PAINT = "url(#weave-clouds)"
# The width and opacity of each stroke along the fog's edge. The first hides the cells' corners.
_FRAYS = ((0.24, 1.0), (0.5, 0.45), (0.85, 0.2))


def unexplored(known: Cells) -> dict[str, Piece]:
    """It goes under the walls. A copy has only those that the team knows."""
    rings = _rings(known)
    bank = tag("path", cls="fog", d=EVERYWHERE + rings, fill=_PAINT, fill_rule="evenodd")
    frays = (
        tag("path", d=rings, fill="none", stroke=_PAINT, stroke_width=width, stroke_opacity=opacity)
        for width, opacity in _FRAYS
        if rings
    )
    return {"unexplored": Piece(joined([bank, frays]))}


def see_through(known: Cells) -> dict[str, Piece]:
    """For the GM, who must see what lies under it."""
    data = EVERYWHERE + _rings(known)
    return {
        "gloom": Piece(tag("path", d=data, fill=_PAINT, fill_rule="evenodd", fill_opacity=0.72))
    }


def out_of_view(seen: Cells) -> dict[str, Piece]:
    return {"gloom": Piece(Markup(f'<path class="gloom" d="{EVERYWHERE}{_rings(seen)}"/>'))}


def _rings(cells: Cells) -> str:
    return "".join(line(ring, True) for ring in cells.outlines())
