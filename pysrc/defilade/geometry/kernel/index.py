"""The spatial index: which shapes are near a line. Gaps are sealed as leaves are first used."""

from typing import Any

from defilade.geometry.kernel.boxtree import (
    Node,
    corridor,
    items_in,
    leaves_in,
    shapes_in,
    tree_of,
    tree_with,
    tree_without,
)
from defilade.geometry.kernel.seals import End, beads_on, seals_from
from defilade.geometry.kernel.segments import Box, Point
from defilade.geometry.kernel.shapes import HEIGHT_GAP, Boxed, Face, Prism, Shapes

# Past this many changed shapes, packing a new tree is quicker and gives a tighter one.
_MOST_EDITS = 200


class Index:
    """Immutable: `changed` returns another index that shares most of this one."""

    root: Node | None
    _prisms: Node | None
    # How many faces do not start at the ground. With none, nothing is stacked.
    _raised: int
    _sealed: dict[Node, Shapes]
    # Only those with many faces near them.
    _ends: dict[Point, End]

    def __init__(
        self, faces: Node | None = None, prisms: Node | None = None, raised: int = 0
    ) -> None:
        self.root, self._prisms, self._raised = faces, prisms, raised
        self._sealed, self._ends = {}, {}

    def changed(self, removed: Shapes, added: Shapes) -> "Index":
        index: Index = Index(
            _edited(self.root, removed.faces, added.faces),
            _edited(self._prisms, removed.prisms, added.prisms),
            self._raised + _count_raised(added) - _count_raised(removed),
        )
        if len(removed.faces) + len(added.faces) <= _MOST_EDITS:
            # Only the leaves that touch a change can gain or lose a seal.
            index._sealed = self._sealed.copy()
            shape: Boxed
            for shape in [*removed.faces, *added.faces, *removed.prisms, *added.prisms]:
                for leaf in leaves_in(self.root, shape.box):
                    index._sealed.pop(leaf, None)
        return index

    def near(self, start: Point, end: Point, radius: float) -> Shapes:
        """At least every shape within `radius` of the segment."""
        way = corridor(start, end, radius)
        found: Shapes = Shapes.__new__(Shapes)
        found.faces, found.prisms = [], []
        for leaf in way.leaves(self._prisms):
            way.gather(leaf.children, found.prisms)
        for leaf in way.leaves(self.root):
            shapes = self.sealed(leaf)
            way.gather(shapes.faces, found.faces)
            if self._raised:
                way.gather(shapes.prisms, found.prisms)
        return found

    def faces_in(self, box: Box) -> list[Face]:
        """Without their seals."""
        return items_in(self.root, box)

    def prisms_in(self, box: Box) -> list[Prism]:
        """Without the beads that seal them."""
        return items_in(self._prisms, box)

    def prisms_over(self, point: Point) -> list[Prism]:
        prisms: list[Prism] = self.prisms_in((point[0], point[1], point[0], point[1]))
        return [prism for prism in prisms if prism.spreads_over(point)]

    def sealed(self, leaf: Node) -> Shapes:
        """A leaf's faces, and the seals that start from them."""
        known: Shapes | None = self._sealed.get(leaf)
        if known is not None:
            return known
        seals = seals_from(leaf.children, self.root, self._ends)
        shapes: Shapes = Shapes(leaf.children + seals)
        if self._raised:
            bottom, top = leaf.bottom - HEIGHT_GAP, leaf.top + HEIGHT_GAP
            neighbors = shapes_in(self.root, leaf.box, bottom, top)
            neighbors += shapes_in(self._prisms, leaf.box, bottom, top)
            shapes += beads_on(leaf.children, neighbors)
        self._sealed[leaf] = shapes
        return shapes


def _count_raised(shapes: Shapes) -> int:
    return len([face for face in shapes.faces if face.bottom != 0])


def _edited(root: Node | None, removed: list[Any], added: list[Any]) -> Node | None:
    if root is None:
        return tree_of(added)
    if len(removed) + len(added) > _MOST_EDITS:
        gone = set(removed)
        return tree_of([item for item in items_in(root, root.box) if item not in gone] + added)
    for item in removed:
        root = tree_without(root, item)
    for item in added:
        root = tree_with(root, item)
    return root
