"""Seeded maps of any size at one density, as scene files.

A map is a spiral of square blocks, each drawn from the seed and its own place alone, and cut off
at the wanted number of segments. From 200 segments up the middle nine blocks are whole, so every
size has the same fight in the same place. Walls meet only at their ends. A segment is a pair of
neighboring points of an obstacle: closed outlines repeat their first point.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import atan2, cos, floor, sin, tau
from random import Random
from typing import Any

from defilade.geometry.plane import Box, Point, Segment, bounds, distance_to_segment, meeting

KINDS = ("dungeon", "cave", "forest")
SIZES = (200, 2_000, 20_000)

_BLOCK = 10
_TOKENS = 20
_FIGHT = (0, 0, 3 * _BLOCK, 3 * _BLOCK)
_CLEARANCE = 0.49
_JITTER = 0.25

Json = dict[str, Any]
# For the north, east, south and west sides: the stretch that is a way out, going clockwise.
Ports = list[tuple[int, int] | None]


def generate(kind: str, segments: int, seed: int) -> Json:
    """A map with exactly so many segments, and 20 tokens in two teams on open floor."""
    obstacles: list[Json] = []
    left = segments
    for obstacle in _obstacles(kind, seed):
        if left <= 0:
            break
        if len(obstacle["points"]) > left + 1:
            obstacle = {"kind": obstacle["kind"], "points": obstacle["points"][: left + 1]}
        left -= len(obstacle["points"]) - 1
        obstacles.append({"id": f"w{len(obstacles)}", **obstacle})

    middles = [((i + 0.5) * _BLOCK, (j + 0.5) * _BLOCK) for i in range(3) for j in range(3)]
    places = Random(f"{seed} tokens").sample(_floor(obstacles, middles, _FIGHT), _TOKENS)
    return {
        "format": "defilade",
        "version": 1,
        "name": f"A {kind} of {segments:,} segments",
        "obstacles": obstacles,
        "tokens": [
            {"id": f"t{i}", "x": x, "y": y, "team": ("Blue", "Red")[i % 2]}
            for i, (x, y) in enumerate(places)
        ],
    }


def highlands(seed: int) -> Json:
    """200 terraces in hills and pits round the fight, and a house of three storeys within it."""
    rng, ground = Random(f"{seed} highlands"), []
    blocks = [
        (i, j) for i in range(-1, 6) for j in range(-1, 6) if not 2 <= min(i, j) <= max(i, j) <= 3
    ]
    for i, j in rng.sample(blocks, len(blocks)):
        middle = (i + rng.uniform(0.3, 0.7)) * 7.5, (j + rng.uniform(0.3, 0.7)) * 7.5
        spokes = [(rng.uniform(3, 4.5), tau * n / 12) for n in range(12)]
        step = rng.choice((2.5, 2.5, 2.5, -2.5))
        for ring in range(4):
            points = [_polar(middle, reach * (1 - ring / 5), turn) for reach, turn in spokes]
            rounded = [[round(x, 3), round(y, 3)] for x, y in points]
            ground.append({"points": rounded, "height": step * (ring + 1), "run": f"{i},{j}"})
    house, obstacles, floors = [[17, 17], [27, 17], [27, 27], [17, 27]], [], []
    for level, storey in enumerate((None, "first", "second")):
        for side in range(4):
            stops = [[x + 17, y + 17] for x, y in (_on_side(side, n, 0) for n in range(0, 11, 2))]
            kinds = "wall", "window-frame", "wall", "doorframe" if level == 0 else "window", "wall"
            pieces = zip(pairwise(stops), kinds, strict=True)
            obstacles += [{"points": ends, "kind": kind, "storey": storey} for ends, kind in pieces]
        obstacles.append({"points": [[22, 20], [22, 27]], "storey": storey})
        floors += [{"points": house, "storey": storey}] * bool(storey)
        for n in range(10 * (level < 2)):
            left, right = 18 + n / 2, 18.5 + n / 2
            tread = [[left, 17], [right, 17], [right, 18], [left, 18]]
            flight = {"kind": "stairs", "run": f"stairs {level}", "storey": storey}
            ground.append({"points": tread, "height": n + 1, **flight})
    outside = [c for c in _centers((0, 0, 29, 29)) if min(c) < 16 or max(c) > 28]
    inside = _centers((18, 19, 25, 25))
    places = [*rng.sample(outside, _TOKENS - 6), *rng.sample(inside, 6)]
    storeys = [None] * (_TOKENS - 4) + ["first", "second"] * 2
    return {
        "format": "defilade",
        "version": 2,
        "name": "Highlands",
        "storeys": [{"id": "first", "elevation": 10}, {"id": "second", "elevation": 20}],
        "ground": ground,
        "floors": floors,
        "obstacles": obstacles,
        "tokens": [
            {"id": f"t{i}", "x": x, "y": y, "team": ("Blue", "Red")[i % 2], "storey": storey}
            for i, ((x, y), storey) in enumerate(zip(places, storeys, strict=True))
        ],
    }


def open_points(scene: Json, count: int, seed: int) -> list[Point]:
    """Places clear of walls, on the floor among the tokens, or anywhere on a map that has none."""
    starts = [(token["x"], token["y"]) for token in scene.get("tokens", ())]
    region = bounds(starts or [p for o in scene["obstacles"] for p in o["points"]], 0.5)
    cells = _floor(scene["obstacles"], starts or _centers(region), region)
    rng = Random(f"{seed} points")
    return [
        (x + rng.uniform(-_JITTER, _JITTER), y + rng.uniform(-_JITTER, _JITTER))
        for x, y in rng.choices(cells, k=count)
    ]


def _obstacles(kind: str, seed: int) -> Iterator[Json]:
    draw = {"dungeon": _room, "cave": _chamber, "forest": _grove}[kind]
    for i, j in _spiral():
        sides = [("across", i, j), ("down", i + 1, j), ("across", i, j + 1), ("down", i, j)]
        ports = [_port(kind, Random(f"{seed} {side}"), n >= 2) for n, side in enumerate(sides)]
        for obstacle in draw(Random(f"{seed} {kind} {i} {j}"), ports):
            points = [(i * _BLOCK + x, j * _BLOCK + y) for x, y in obstacle["points"]]
            yield {**obstacle, "points": [[round(x, 3), round(y, 3)] for x, y in points]}


def _spiral() -> Iterator[tuple[int, int]]:
    for ring in count():
        steps = range(-ring, ring + 1)
        yield from ((1 + i, 1 + j) for i in steps for j in steps if ring in (abs(i), abs(j)))


def _port(kind: str, rng: Random, backward: bool) -> tuple[int, int] | None:
    width = 1 if kind == "dungeon" else rng.randint(2, 3)
    start = rng.randint(3, 7 - width)
    if rng.random() < 0.2:
        return None
    return (_BLOCK - start - width, _BLOCK - start) if backward else (start, start + width)


def _on_side(side: int, along: float, inward: float) -> Point:
    x, y = along, inward
    for _ in range(side):
        x, y = _BLOCK - y, x
    return x, y


def _room(rng: Random, ports: Ports) -> Iterator[Json]:
    """Each segment is an obstacle of its own, as most map tools export them."""
    margins = [rng.randint(1, 2) for _ in ports]
    paths: list[list[Point]] = []
    doors = 0
    for side, (port, margin) in enumerate(zip(ports, margins, strict=True)):
        first = _on_side(side, margins[side - 1], margin)
        last = _on_side(side, _BLOCK - margins[(side + 1) % 4], margin)
        if port is None:
            paths.append([first, last])
            continue
        jambs = [_on_side(side, along, margin) for along in port]
        paths.append([first, jambs[0], _on_side(side, port[0], 0)])
        paths.append([_on_side(side, port[1], 0), jambs[1], last])
        if rng.random() < 0.5:
            doors += 1
            yield {"kind": "door", "points": jambs, "open": rng.random() < 0.4}
    if doors <= 2:
        x, y = rng.choice((3, 6)), rng.choice((3, 6))
        paths.append([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)])
    yield from ({"kind": "wall", "points": pair} for path in paths for pair in pairwise(path))


def _chamber(rng: Random, ports: Ports) -> Iterator[Json]:
    """The outline goes once round the block's middle, so it cannot cross itself."""
    middle = _BLOCK / 2
    mouths = [
        [_on_side(side, along, 0) for along in port] if port else [_on_side(side, middle, 1)] * 2
        for side, port in enumerate(ports)
    ]
    for side in range(4):
        ends = mouths[side][1], mouths[(side + 1) % 4][0]
        first, last = (atan2(y - middle, x - middle) for x, y in ends)
        pieces = 5 + side % 2
        turns = [first + (last - first) % tau * i / pieces for i in range(1, pieces)]
        rough = [_polar((middle, middle), rng.uniform(3.2, 4.8), turn) for turn in turns]
        yield {"kind": "wall", "points": [ends[0], *rough, ends[1]]}


def _grove(rng: Random, _: Ports) -> Iterator[Json]:
    for i, (left, top) in enumerate([(0, 0), (5, 0), (0, 5), (5, 5)]):
        radius, first, corners = rng.uniform(0.2, 0.7), rng.uniform(0, tau), 5 + i % 2
        margin = radius + 0.02
        center = left + rng.uniform(margin, 5 - margin), top + rng.uniform(margin, 5 - margin)
        trunk = [_polar(center, radius, first + tau * n / corners) for n in range(corners)]
        kind = "narrow-tree" if radius < 0.4 else "thick-tree"
        yield {"kind": kind, "points": [*trunk, trunk[0]], "filled": True}


def _polar(center: Point, radius: float, angle: float) -> Point:
    return center[0] + radius * cos(angle), center[1] + radius * sin(angle)


def _centers(box: Box) -> list[Point]:
    xs, ys = (range(floor(box[i]), floor(box[i + 2]) + 1) for i in (0, 1))
    return [(x + 0.5, y + 0.5) for x in xs for y in ys]


def _floor(obstacles: Sequence[Json], starts: Sequence[Point], region: Box) -> list[Point]:
    """The centers of the roomy squares in a region that can be walked to, through any door."""
    left, top, right, bottom = region
    inside = {(x, y) for x, y in _centers(region) if left <= x <= right and top <= y <= bottom}
    near: dict[Point, list[tuple[Segment, bool]]] = defaultdict(list)
    for obstacle in obstacles:
        for a, b in pairwise(map(tuple, obstacle["points"])):
            for center in inside.intersection(_centers(bounds([a, b], 1))):
                near[center].append(((a, b), obstacle.get("kind") == "door"))

    reached = inside & {(floor(x) + 0.5, floor(y) + 0.5) for x, y in starts}
    pending = list(reached)
    while pending:
        x, y = here = pending.pop()
        for there in (inside & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) - reached:
            if not any(meeting(here, there, *wall) for wall, door in near[here] if not door):
                reached.add(there)
                pending.append(there)
    return sorted(
        center
        for center in reached
        if all(distance_to_segment(center, *wall) >= _CLEARANCE for wall, _ in near[center])
    )
