"""What spares work in large scenes changes no answer. Each is held to a slow, plain way."""

from collections import Counter
from itertools import combinations, product
from math import dist
from random import Random

import pytest

import defilade
from bench.scaling import circle
from defilade.geometry.kernel import (
    GAP,
    Face,
    PolygonSet,
    Shapes,
    area_of,
    is_clear,
    subtract,
    trapezoid,
)
from defilade.geometry.pieces import flanks, stretches
from defilade.geometry.plane import area_within, edges, meeting, nearest_on_segment
from defilade.rules.sightlines import sightlines
from defilade.world import bands
from defilade.world.terrain import Terrain
from tests.geometry import raycaster
from tests.geometry.highlands import highland
from tests.geometry.worlds import field_of, rounds, scene_of, token, wall, world

_LEVELS = [-40, -30, -20, -10, 8, 16, 24, 32, 40]


def _measures(scene):
    """How much there is of each thing at each height: the area of prisms, or else its length."""
    found = Counter()
    for key, part in Terrain.of(scene).parts.items():
        for shape in part.shapes.prisms or part.shapes.faces:
            is_face = isinstance(shape, Face)
            size = dist(shape.a, shape.b) if is_face else abs(area_within(shape.outline))
            found[key, shape.bottom, shape.top, shape.traits] += size
    return found


@pytest.mark.parametrize("seed", rounds(3))
def test_asking_only_nearby_storeys_builds_what_asking_all_does(seed, monkeypatch):
    raw = highland(seed, snapped=seed % 2 == 0, levels=_LEVELS)
    rng = Random(seed)
    for i, storey in enumerate(raw["storeys"]):
        x, y = rng.randrange(12), rng.randrange(12)
        steps = [[x, y], [x + 3, y], [x + 3, y + 2], [x, y + 2]]
        on = {"storey": storey["id"]}
        raw["ground"].append({"id": f"s{i}", "kind": "stairs", "points": steps, "height": 10, **on})
        raw["obstacles"].append({"id": f"w{i}", "points": [[y, 0], [x, 16]], **on})
    scene = defilade.loads(raw)
    nearby = _measures(scene)
    monkeypatch.setattr(bands, "FEW_LEVELS", len(_LEVELS) + 1)
    whole = _measures(scene)
    for key in nearby | whole:
        assert nearby[key] == pytest.approx(whole[key], abs=1e-5), key


@pytest.mark.parametrize("seed", rounds(8))
def test_there_is_one_cliff_wherever_the_ground_steps(seed):
    raw = highland(seed, snapped=seed % 2 == 0)
    raw["ground"] += [{**one, "id": f"{one['id']}again"} for one in raw["ground"][::3]]
    terrain = Terrain.of(defilade.loads(raw))
    relief, steps = terrain.relief, {}
    for side in (side for one in relief.surfaces for side in edges(one.points)):
        for a, b in stretches(relief.plots, *side):
            low, high = sorted(relief.column(at).bedrock.top for at in flanks(a, b))
            middle = round(a[0] + b[0], 5), round(a[1] + b[1], 5)
            steps[middle] = dist(a, b) * (high - low)
    faces = (face for part in terrain.parts.values() for face in part.shapes.faces)
    cliffs = [face for face in faces if face.body.kind == "ground"]
    built = sum(dist(face.a, face.b) * (face.top - face.foot) for face in cliffs)
    assert built == pytest.approx(sum(steps.values()))
    for face in cliffs:
        left, right = (relief.column(at).bedrock.top for at in flanks(face.a, face.b))
        assert (left, right) == (face.foot, face.top)


def _with_every_bridge(faces):
    bridges = [
        Face(end, landing, face.bottom, min(face.top, other.top), face.body)
        for face, other in product(faces, faces)
        for end in (face.a, face.b)
        for landing in [nearest_on_segment(end, other.a, other.b)]
        if 0 < dist(end, landing) < GAP
    ]
    return Shapes(faces + bridges)


@pytest.mark.parametrize("seed", rounds(6))
def test_a_crowd_of_walls_stops_the_lines_that_it_would_with_every_bridge(seed):
    rng = Random(seed)

    def shaky(x, y):
        return x + rng.uniform(-0.008, 0.008), y + rng.uniform(-0.008, 0.008)

    # Stacks that nearly meet end to end, and a dense zigzag that nearly meets them.
    walls = [
        wall(shaky(0, y), shaky(0, y + 0.03), top=rng.choice((4, 9, 9)))
        for y in (0, 0.05)
        for _ in range(12)
    ]
    walls += [wall((0, 0.1 + rng.random() / 50), (0, 0.14 + rng.random() / 50)) for _ in range(14)]
    walls.append(wall(*(shaky(0, 0.17 + i / 300) for i in range(20))))
    near = Terrain.of(scene_of(world(walls))).index.near((0, 0), (0, 0), 1)
    plain = _with_every_bridge([face for face in near.faces if not face.seal])
    assert len(near.faces) < len(plain.faces) / 2
    for _ in range(60):
        y, rise, z = rng.uniform(-0.02, 0.26), rng.uniform(-1, 1), rng.choice((2, 6))
        line = (-1, y - rise, z), (1, y + rise, z)
        assert is_clear(line, near) == is_clear(line, plain), line


@pytest.mark.parametrize("seed", rounds(3))
def test_many_shadows_leave_the_pieces_that_they_would_one_by_one(seed):
    rng = Random(seed)
    shadows = [
        trapezoid(x, x + rng.random() / 9, (z, z + slope), (z + 0.05, z + 0.05 + slope))
        for _ in range(90)
        for x, z, slope in [(rng.random(), rng.random(), rng.uniform(-0.1, 0.1))]
    ]
    one_by_one = whole = [trapezoid(0, 1, (0, 0), (1, 1))]
    for shadow in shadows:
        one_by_one = [left for piece in one_by_one for left in subtract([piece], [shadow])]
    together = subtract(whole, shadows)
    assert [(p.left, p.right, p.low, p.high) for p in together] == [
        (p.left, p.right, p.low, p.high) for p in one_by_one
    ]
    assert len(together) > 100
    assert 0 < area_of(together) < 1


@pytest.mark.parametrize("seed", rounds(6))
def test_leaving_out_the_far_sides_of_blocks_changes_no_view(seed):
    rng = Random(seed)
    rings = [circle(rng.randint(3, 7), rng.uniform(0, 9), rng.uniform(0, 9), 1) for _ in range(7)]
    # Either way round, a star, and one with a dent.
    rings = [ring[:: rng.choice((1, -1))] for ring in rings]
    rings += [(circle(5, 3, 6, 2) * 2)[::2], [[6, 1], [9, 1], [9, 4], [8, 2]]]
    eye = rng.uniform(0, 9), rng.uniform(0, 9)
    views = [
        [list(polygon) for polygon in sightlines(context, context.figures["a"], True).seen]
        for walls in ([wall(*r, filled=True) for r in rings], [wall(*r, r[0]) for r in rings])
        for context in [field_of(world(walls, token(*eye)))]
    ]
    if not any(raycaster.inside(ring, eye) for ring in rings):
        for spot in ((x * 13 - 2, y * 13 - 2) for x, y in raycaster.spread(150)):
            assert len({raycaster.inside(polygon, spot) for (polygon,) in views}) == 1


@pytest.mark.parametrize("seed", rounds(3))
def test_an_outlines_crossings_are_counted(seed):
    rng = Random(seed)
    outline = [(rng.random(), rng.random()) for _ in range(25)]
    pairs = combinations(edges(outline), 2)
    count = sum(bool(meeting(*one, *other)) for one, other in pairs if len({*one, *other}) == 4)
    polygon = PolygonSet([outline])
    assert polygon.has_more_crossings_than(count - 1)
    assert not polygon.has_more_crossings_than(count)
