"""Fitting a body into the room that it has, so that no part of it pokes into another."""

from collections.abc import Sequence
from dataclasses import replace

from defilade.geometry.kernel import HEIGHT_GAP, Index, Prism, faces_met
from defilade.world.figures import Figure

_CLEARANCE = 0.01


def fitted(figure: Figure, index: Index) -> Figure:
    return under_ceiling(figure, index.near(figure.center, figure.center, 0).prisms)


def under_ceiling(figure: Figure, prisms: Sequence[Prism]) -> Figure:
    """A creature stoops under what is over its feet, and stands on what is a hair above them."""
    feet = figure.feet
    over = [
        prism.bottom
        for prism in prisms
        if prism.bottom > feet and prism.body.solid and prism.spreads_over(figure.center)
    ]
    if not over or figure.token is None:
        return figure
    lift = max((level - feet for level in over if level < feet + HEIGHT_GAP), default=0.0)
    feet += lift
    ceiling = min((z - _CLEARANCE for z in over if z >= feet + HEIGHT_GAP), default=figure.ceiling)

    def lowered(z: float, top: float) -> float:
        return feet + (z - figure.feet) * min(1.0, (ceiling - feet) / (top - figure.feet))

    return replace(
        figure,
        feet=feet,
        top=lowered(figure.top, figure.top),
        eye=lowered(figure.eye, figure.top),
        standing_eye=lowered(figure.standing_eye, figure.standing_eye),
        ceiling=ceiling,
    )


def squares_reached(figure: Figure, index: Index) -> list[Figure]:
    """The squares of a big creature's space that no wall parts from its middle."""
    if figure.size < 1.5:
        return [figure]
    near = index.near(figure.center, figure.center, figure.size)
    figure = under_ceiling(figure, near.prisms)
    walls = [
        f for f in near.faces if f.body.solid and f.top > figure.feet and f.bottom < figure.top
    ]
    squares = [s for s in figure.squares() if not faces_met(figure.center, s.center, walls)]
    return squares or [figure]
