"""What is worked out and laid over the ground: shadows and a verdict's marks."""

from collections.abc import Iterable, Sequence

from defilade.geometry.plane import Point
from defilade.render.markup import NOTHING, Markup, circle, joined, line, path, tag
from defilade.rules.sightlines import Polygon, Sightlines
from defilade.rules.verdict import Mark
from defilade.scene import limits

_FAR = 2000
# Browsers limit how deep elements go, and each nested clip costs a pass.
_MOST_CLIPS = 32
_EDGE = limits.COORDINATE
EVERYWHERE = f"M-{_EDGE} -{_EDGE}H{_EDGE}V{_EDGE}H-{_EDGE}Z"


def shadows(lines: Sightlines, center: Point, prefix: str, on_art: bool) -> Markup:
    """The ground that is out of sight, and the ground that is seen but cannot be touched."""
    everywhere = _square(center, _FAR)
    others, first = lines.seen[:-1], lines.seen[-1] if lines.seen else ()
    cls = _unseen(on_art)
    unseen = Markup(
        f'<path class="{cls}" fill-rule="evenodd" d="{everywhere}{line(first, True)}"/>'
    )
    if not others and lines.touched is None:
        return unseen
    layers = [_outside(others, unseen, everywhere, f"{prefix}seen")]
    if lines.touched is not None and lines.seen:
        seen = "".join(line(polygon, True) for polygon in lines.seen)
        hatched = Markup(f'<path class="seen-only" d="{seen}" fill="url(#weave-untouched)"/>')
        layers.append(_outside(lines.touched, hatched, everywhere, f"{prefix}touched"))
    return joined(layers)


def beyond(shadows: Markup, center: Point, radius: float, name: str, on_art: bool) -> Markup:
    """The shadows within a radius, and all that is farther."""
    ring = circle(center, radius)
    far = tag("path", cls=_unseen(on_art), fill_rule="evenodd", d=EVERYWHERE + ring)
    return joined([inside(ring, [shadows], name), far])


def _unseen(on_art: bool) -> str:
    return "unseen deep" if on_art else "unseen"


def marks(found: Iterable[Mark]) -> Markup:
    return joined(mark(one.role, one.points) for one in found)


def mark(role: str, points: Sequence[Point]) -> Markup:
    """A dot marks the viewpoint that a line starts from, which is often a corner of the space."""
    return path(line(points) + (circle(points[0], 0.035) if role == "contact" else ""), role)


def _square(center: Point, reach: float) -> str:
    return f"M{center[0] - reach:.0f} {center[1] - reach:.0f}h{2 * reach}v{2 * reach}h{-2 * reach}Z"


def inside(data: str, content: Sequence[Markup], name: str) -> Markup:
    if not data:
        return NOTHING
    clip = tag("clipPath", tag("path", d=data), id=name)
    return joined([clip, tag("g", content, clip_path=f"url(#{name})")])


def _outside(polygons: Sequence[Polygon], content: Markup, everywhere: str, name: str) -> Markup:
    """Nested clips where they can be, since a mask this large is slow and some browsers blur it."""
    if len(polygons) > _MOST_CLIPS:
        # They all turn the same way, so one path is their union.
        union = path("".join([line(polygon, True) for polygon in polygons]), "union")
        mask = tag("mask", tag("path", d=everywhere, fill="#fff"), union, id=name)
        return joined([mask, tag("g", content, mask=f"url(#{name})")])
    return without([line(polygon, True) for polygon in polygons], content, everywhere, name)


def without(holes: Sequence[str], content: Markup, everywhere: str, name: str) -> Markup:
    """The content, clipped to what is outside each hole's path data."""
    clips = []
    for i, data in enumerate(holes):
        hole = Markup(f'<path clip-rule="evenodd" d="{everywhere}{data}"></path>')
        clips.append(tag("clipPath", hole, id=f"{name}{i}"))
        content = tag("g", content, clip_path=f"url(#{name}{i})")
    return joined([*clips, content])
