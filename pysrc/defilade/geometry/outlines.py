"""From a drawn outline to its shapes."""

from collections.abc import Sequence
from math import dist

from defilade.geometry.kernel import Body, Face, Hole, Point, Prism, Shapes, Span, sides


def extrude(points: Sequence[Point], body: Body) -> Shapes:
    faces = sides(points, body)
    if body.hole:
        faces = _pierce(faces, body.hole)
    inside = [Prism(points, body.bottom, body.top, body)] if body.volume and faces else []
    return Shapes(faces, inside)


def hole_spans(faces: Sequence[Face], width: float) -> list[Span]:
    """For each face of an outline, the span that a centered opening takes from it."""
    lengths = [dist(face.a, face.b) for face in faces]
    start = (sum(lengths) - width) / 2
    spans = []
    for length in lengths:
        spans.append((max(0.0, start / length), min(1.0, (start + width) / length)))
        start -= length
    return spans


def _pierce(faces: Sequence[Face], hole: Hole) -> list[Face]:
    pierced = []
    for face, span in zip(faces, hole_spans(faces, hole.width), strict=True):
        pierced += face.without(span)
        if span[0] < span[1]:
            gap = face.part(*span)
            sill = gap.at_heights(face.bottom, min(face.top, hole.bottom))
            lintel = gap.at_heights(max(face.bottom, hole.top), face.top)
            pierced += [piece for piece in (sill, lintel) if piece.top > piece.bottom]
    return pierced
