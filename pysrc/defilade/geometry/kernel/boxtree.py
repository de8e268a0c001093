"""An immutable R-tree. An edit copies one path and shares the rest with the old tree."""

from collections.abc import Sequence
from math import inf, sqrt
from typing import Any

from defilade.geometry.kernel.segments import Box, Point, apart, boxes_meet
from defilade.geometry.kernel.shapes import Boxed, Shape

_FAN_OUT = 8


class Node(Boxed):
    """`children` are items in a leaf and nodes elsewhere. There is at least one."""

    children: list[Any]
    leaf: bool
    # The heights that its shapes keep between.
    bottom: float
    top: float

    def __init__(self, children: list[Any], leaf: bool) -> None:
        child: Boxed = children[0]
        left, top, right, bottom = child.box
        for child in children:
            left, top = min(left, child.box[0]), min(top, child.box[1])
            right, bottom = max(right, child.box[2]), max(bottom, child.box[3])
        self.box = left, top, right, bottom
        self.children, self.leaf = children, leaf
        self.bottom, self.top = inf, -inf
        if isinstance(child, Node):
            node: Node
            for node in children:
                self.bottom, self.top = min(self.bottom, node.bottom), max(self.top, node.top)
        elif isinstance(child, Shape):
            shape: Shape
            for shape in children:
                self.bottom, self.top = min(self.bottom, shape.bottom), max(self.top, shape.top)


def tree_of(items: Sequence[Boxed]) -> Node | None:
    if not items:
        return None
    level = _packed(items, True)
    while len(level) > 1:
        level = _packed(level, False)
    return level[0]


def tree_over(roots: list[Node]) -> Node | None:
    """One tree that shares several. Its leaves need not be equally deep."""
    while len(roots) > 1:
        roots = _packed(roots, False)
    return roots[0] if roots else None


def tree_with(root: Node | None, item: Boxed) -> Node:
    if root is None:
        return Node([item], True)
    halves = _inserted(root, item)
    return halves[0] if len(halves) == 1 else Node(halves, False)


def tree_without(node: Node | None, item: Boxed) -> Node | None:
    if node is None or _growth(node.box, item.box) > 0:
        return node
    if node.leaf:
        kept = [child for child in node.children if child is not item]
    else:
        kept = [tree_without(child, item) for child in node.children]
        kept = [child for child in kept if child is not None]
    if kept == node.children:
        return node
    return Node(kept, node.leaf) if kept else None


def leaves_in(root: Node | None, box: Box) -> list[Node]:
    leaves: list[Node] = []
    stack: list[Node] = [] if root is None else [root]
    while stack:
        node = stack.pop()
        if boxes_meet(node.box, box):
            if node.leaf:
                leaves.append(node)
            else:
                stack.extend(node.children)
    return leaves


def items_in(root: Node | None, box: Box) -> list[Any]:
    found = []
    item: Boxed
    for leaf in leaves_in(root, box):
        for item in leaf.children:
            if boxes_meet(item.box, box):
                found.append(item)
    return found


def shapes_in(root: Node | None, box: Box, bottom: float, top: float) -> list[Shape]:
    """The shapes that meet a box, and reach between two heights."""
    found: list[Shape] = []
    stack: list[Node] = [] if root is None else [root]
    shape: Shape
    while stack:
        node = stack.pop()
        if node.bottom > top or node.top < bottom or not boxes_meet(node.box, box):
            continue
        if not node.leaf:
            stack.extend(node.children)
            continue
        for shape in node.children:
            if shape.bottom <= top and shape.top >= bottom and boxes_meet(shape.box, box):
                found.append(shape)
    return found


class Corridor:
    """The ground within `radius` of a segment, or a little more."""

    _normal: Point
    _offset: float
    _radius: float
    _box: Box

    def __init__(self, start: Point, end: Point, radius: float) -> None:
        self._lay(start, end, radius)

    def _lay(self, start: Point, end: Point, radius: float) -> None:
        ax, ay = start
        bx, by = end
        length = apart(start, end)
        nx, ny = (ay - by) / length if length else 1.0, (bx - ax) / length if length else 0.0
        self._normal = nx, ny
        self._offset, self._radius = nx * ax + ny * ay, radius
        left, top = min(ax, bx) - radius, min(ay, by) - radius
        self._box = left, top, max(ax, bx) + radius, max(ay, by) + radius

    def select(self, boxed: list[Any]) -> list[Any]:
        found: list[Any] = []
        self.gather(boxed, found)
        return found

    def gather(self, boxed: list[Any], found: list[Any]) -> None:
        """A box is met if it meets the corridor's own, and lies near enough across the line."""
        left, top, right, bottom = self._box
        nx, ny = self._normal
        wide, tall = abs(nx), abs(ny)
        offset, width = 2 * self._offset, 2 * self._radius
        thing: Boxed
        for thing in boxed:
            x0, y0, x1, y1 = thing.box
            if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top:
                aside = abs(nx * (x0 + x1) + ny * (y0 + y1) - offset)
                if aside <= width + wide * (x1 - x0) + tall * (y1 - y0):
                    found.append(thing)

    def leaves(self, root: Node | None) -> list[Node]:
        found: list[Node] = []
        level: list[Node] = [] if root is None else self.select([root])
        while level:
            above: list[Node] = level
            level = []
            for node in above:
                if node.leaf:
                    found.append(node)
                else:
                    self.gather(node.children, level)
        return found


def corridor(start: Point, end: Point, radius: float) -> Corridor:
    made: Corridor = Corridor.__new__(Corridor)
    made._lay(start, end, radius)
    return made


def _in_order(things: Sequence[Boxed], across: bool) -> list[Any]:
    """By their middles, left to right or else top to bottom."""
    thing: Boxed
    middles = []
    for thing in things:
        middles.append(thing.box[0] + thing.box[2] if across else thing.box[1] + thing.box[3])
    return [things[i] for i in sorted(range(len(middles)), key=middles.__getitem__)]


def _packed(things: Sequence[Boxed], leaf: bool) -> list[Node]:
    """Sort-tile-recursive packing: upright strips, each cut into full nodes."""
    per_strip: int = _FAN_OUT * (int(sqrt((len(things) - 0.5) / _FAN_OUT)) + 1)
    ordered = _in_order(things, True)
    nodes = []
    for start in range(0, len(ordered), per_strip):
        strip = _in_order(ordered[start : start + per_strip], False)
        for i in range(0, len(strip), _FAN_OUT):
            nodes.append(Node(strip[i : i + _FAN_OUT], leaf))
    return nodes


def _growth(box: Box, added: Box) -> float:
    """How much a box must grow to hold another."""
    extra = max(0.0, box[0] - added[0]) + max(0.0, box[1] - added[1])
    return extra + max(0.0, added[2] - box[2]) + max(0.0, added[3] - box[3])


def _girth(box: Box) -> float:
    return box[2] - box[0] + box[3] - box[1]


def _inserted(node: Node, item: Boxed) -> list[Node]:
    """The item goes down the branch that grows least. A node that gets too full is halved."""
    if node.leaf:
        children = [*node.children, item]
    else:
        best: Node = node.children[0]
        child: Node
        for child in node.children:
            more = _growth(child.box, item.box) - _growth(best.box, item.box)
            if more < 0 or (more == 0 and _girth(child.box) < _girth(best.box)):
                best = child
        children = [other for other in node.children if other is not best] + _inserted(best, item)
    grown: Node = Node(children, node.leaf)
    if len(children) <= 2 * _FAN_OUT:
        return [grown]
    children = _in_order(children, grown.box[2] - grown.box[0] > grown.box[3] - grown.box[1])
    return [Node(children[:_FAN_OUT], node.leaf), Node(children[_FAN_OUT:], node.leaf)]
