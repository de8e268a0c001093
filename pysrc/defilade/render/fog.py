"""A team's fog: thick over ground that it has never seen, and a gloom over what it remembers."""

from itertools import product
from math import sin

from defilade.geometry.cells import Cells
from defilade.render.markup import Markup, Piece, joined, line, path, tag
from defilade.render.overlays import EVERYWHERE

# The side of its tile, in squares.
_TILE = 24
_DRIFTS, _WISPS_IN_A_DRIFT = 22, 6
_PAINT = "url(#weave-clouds)"
# The width and opacity of each stroke along the fog's edge. The first hides the cells' corners.
_FRAYS = ((0.26, 1.0), (0.34, 0.36), (0.43, 0.26), (0.52, 0.18), (0.62, 0.12), (0.74, 0.06))


def clouds() -> Markup:
    """Pale and dark wisps in drifts, spread by irrational steps. A filter would paint slowly."""
    wisps: dict[str, list[Markup]] = {"wisp": [], "hollow": []}
    for n in range(_DRIFTS * _WISPS_IN_A_DRIFT):
        drift, along = divmod(n, _WISPS_IN_A_DRIFT)
        x, y = (drift * step % 1 * _TILE for step in (0.7549, 0.5698))
        x, y = (x + along * 1.2) % _TILE, (y - along * 0.35 + 1.1 * sin(n * 2.1)) % _TILE
        radius = 1.1 + (n * 0.618 % 1) ** 2 * 2.6
        wisps["wisp" if drift % 3 else "hollow"] += [
            tag("circle", cx=round(x + dx, 1), cy=round(y + dy, 1), r=round(radius, 1))
            for dx, dy in product((-_TILE, 0, _TILE), repeat=2)
            if max(abs(x + dx - _TILE / 2), abs(y + dy - _TILE / 2)) < _TILE / 2 + radius
        ]
    bank = tag("rect", cls="bank", x=-1, y=-1, width=_TILE + 2, height=_TILE + 2)
    drifts = (tag("g", circles, fill=f"url(#{name})") for name, circles in wisps.items())
    size = {"width": _TILE, "height": _TILE}
    tile = tag("pattern", bank, drifts, id="weave-clouds", patternUnits="userSpaceOnUse", **size)
    return joined([map(_fading, wisps), tile])


def _fading(name: str) -> Markup:
    stops = (
        tag("stop", cls=name, offset=at, stop_opacity=opacity)
        for at, opacity in ((0, 0.22), (0.35, 0.16), (0.7, 0.05), (1, 0))
    )
    return tag("radialGradient", stops, id=name)


def unexplored(known: Cells, prefix: str) -> dict[str, Piece]:
    """It goes under walls and smoke, since a copy has only those that the team knows.

    With it comes a clip, which keeps shadows and light off it.
    """
    rings = _rings(known)
    bank = tag("path", cls="fog", d=EVERYWHERE + rings, fill=_PAINT, fill_rule="evenodd")
    edge = tag("path", d=rings, clip_rule="evenodd", id=f"{prefix}fog-edge")
    frays = (
        tag("use", href=f"#{prefix}fog-edge", stroke_width=width, stroke_opacity=opacity)
        for width, opacity in _FRAYS
    )
    clip = tag("clipPath", edge, id=f"{prefix}known")
    return {"unexplored": Piece(joined([bank, clip, tag("g", frays, fill="none", stroke=_PAINT)]))}


def see_through(known: Cells) -> dict[str, Piece]:
    """The fog as the GM sees it: thin enough to read the map through, with a line at its edge."""
    rings = _rings(known)
    data = EVERYWHERE + rings
    wisps = tag("path", d=data, fill=_PAINT, fill_rule="evenodd", fill_opacity=0.28)
    return {"gloom": Piece(joined([wisps, path(data, "thin-fog"), path(rings, "fog-edge")]))}


def out_of_view(seen: Cells) -> dict[str, Piece]:
    return {"gloom": Piece(Markup(f'<path class="gloom" d="{EVERYWHERE}{_rings(seen)}"/>'))}


def _rings(cells: Cells) -> str:
    return "".join(line(ring, True) for ring in cells.outlines() if len(ring) > 2)
