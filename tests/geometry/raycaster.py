"""A slow, plain ray caster over scene files. It shares no code with the package on purpose."""

from itertools import pairwise
from math import dist, inf

# Steps of a sequence that spreads evenly and never lands on a round number.
_STEPS = (0.7548776662466927, 0.5698402909980532)


def spread(count):
    """Points all over the unit square."""
    return [((0.5 + i * _STEPS[0]) % 1, (0.5 + i * _STEPS[1]) % 1) for i in range(1, count + 1)]


def inside(polygon, point):
    polygon = list(polygon)
    x, y = point
    crossed = 0
    for (ax, ay), (bx, by) in pairwise([*polygon, polygon[0]]):
        if (ay > y) != (by > y):
            crossed += x < ax + (bx - ax) * (y - ay) / (by - ay)
    return crossed % 2 == 1


def blocked(obstacles, start, end):
    """Points are (x, y, z). Heights are in feet, five to a square."""
    return any(_stops(obstacle, start, end) for obstacle in obstacles)


def hidden_share(obstacles, eye, center, sides, heights, rays=500):
    """The part of an upright rectangle, square-on to the eye, that rays fail to reach."""
    aims = [aim(eye, center, *on_rectangle(sides, heights, at)) for at in spread(rays)]
    return sum(blocked(obstacles, eye, end) for end in aims) / rays


def on_rectangle(sides, heights, at):
    return tuple(
        low + (high - low) * part for (low, high), part in zip((sides, heights), at, strict=True)
    )


def aim(eye, center, side, z):
    length = dist(eye[:2], center)
    ux, uy = (center[0] - eye[0]) / length, (center[1] - eye[1]) / length
    return center[0] - uy * side, center[1] + ux * side, z


def room_beside(obstacles, eye, center, half):
    """How far a body reaches to each side before a wall stops it. All walls must be tall."""
    reached = []
    for side in (-half, half):
        end = aim(eye, center, side, 0)
        parts = [
            met[0]
            for obstacle in obstacles
            for a, b in pairwise(obstacle["points"])
            if (met := _crossing(center, end, a, b))
        ]
        reached.append(side * min(parts, default=1))
    return reached


def _crossing(start, end, a, b):
    """The parts of start-end and of a-b at which they cross."""
    rx, ry, sx, sy = end[0] - start[0], end[1] - start[1], b[0] - a[0], b[1] - a[1]
    qx, qy = a[0] - start[0], a[1] - start[1]
    skew = rx * sy - ry * sx
    if abs(skew) < 1e-14:
        return None
    ray, wall = (qx * sy - qy * sx) / skew, (qx * ry - qy * rx) / skew
    return (ray, wall) if 0 <= ray <= 1 and -1e-12 <= wall <= 1 + 1e-12 else None


def _stops(obstacle, start, end):
    points, filled = obstacle["points"], obstacle.get("filled")
    bottom, top = obstacle.get("bottom", 0), obstacle.get("top", inf)
    segments = list(pairwise([*points, points[0]] if filled else points))
    from_middle = -sum(dist(a, b) for a, b in segments) / 2
    for a, b in segments:
        if met := _crossing(start, end, a, b):
            z = start[2] + (end[2] - start[2]) * met[0]
            hole = obstacle.get("opening")
            through = (
                hole
                and abs(from_middle + met[1] * dist(a, b)) < hole["width"] / 10
                and hole["bottom"] < z - bottom < hole["top"]
            )
            on_right = (b[0] - a[0]) * (start[1] - a[1]) > (b[1] - a[1]) * (start[0] - a[0])
            let_by = obstacle.get("one_way") == ("right" if on_right else "left")
            if bottom <= z <= top and not through and not let_by:
                return True
        from_middle += dist(a, b)
    return bool(filled) and _passes_inside(points, bottom, top, start, end)


def _passes_inside(polygon, bottom, top, start, end):
    """With no side in its way, a ray is inside for all of its stretch between the lids, or none."""
    rise = end[2] - start[2]
    first, last = sorted((level - start[2]) / rise for level in (bottom, top))
    first, last = max(0, first), min(1, last)
    part = (first + last) / 2
    return first < last and inside(polygon, [start[i] + (end[i] - start[i]) * part for i in (0, 1)])


def surface(scene, storey, point):
    """What heights count from there."""
    ground = _terrace(scene, None, point) or 0
    if storey is None:
        return 0 if ground < 0 and _floor(scene, None, point) == "floor" else ground
    own = _level(scene, storey) + (_terrace(scene, storey, point) or 0)
    return own if _level(scene, storey) < 0 else max(own, ground)


def solids(scene, point):
    """The bottom, top and storey level of each stretch of earth or floor over a point."""
    ground = _terrace(scene, None, point) or 0
    found = [(0, 0, 0)] * (ground < 0 and _floor(scene, None, point) == "floor")
    earth = (-inf, ground, 0)
    for storey in (one["id"] for one in scene.get("storeys", ())):
        level, raised = _level(scene, storey), _terrace(scene, storey, point)
        top, floor = level + (raised or 0), _floor(scene, storey, point)
        if raised is None and not _has_slab(scene, storey, point):
            continue
        if level < 0 <= ground:
            # These scenes have one cellar at most.
            earth = (-inf, top, level)
            if _floor(scene, None, point) != "stairwell":
                found.append((0, ground, 0))
            elif _terrace(scene, None, point) is not None:
                found.append((ground, ground, 0))
        elif top >= ground and (raised is not None or floor == "floor"):
            found.append((top if floor == "stairwell" else min(level, top), top, level))
    return [earth, *found]


def extent(scene, obstacle, point):
    """An obstacle's bottom and top at a point on it."""
    storey = obstacle.get("storey")
    base = surface(scene, storey, point)
    bottom = base + obstacle.get("bottom", 0)
    if "top" in obstacle:
        return bottom, base + obstacle["top"]
    over = [
        one["elevation"]
        for one in scene.get("storeys", ())
        if _has_slab(scene, one["id"], point)
        and one["elevation"] + (_terrace(scene, one["id"], point) or 0)
        >= (_terrace(scene, None, point) or 0)
    ]
    over += [0] * (_level(scene, storey) < 0)
    return bottom, min((z for z in over if z > bottom + 0.1), default=inf)


def blocks(scene, point):
    """The bottom and top of each filled obstacle over a point, and whether the top is its own."""
    filled = (o for o in scene["obstacles"] if o.get("filled") and inside(o["points"], point))
    return [(*extent(scene, obstacle, point), "top" in obstacle) for obstacle in filled]


def blocked_in(scene, start, end):
    """The ray is cut at every outline, and each stretch is held against what is over its middle."""
    return is_stopped(profile(scene, start[:2], end[:2]), start[2], end[2])


def profile(scene, start, end):
    """From and to along a line, then bottom and top, of all that is solid on it."""

    def at(part):
        return [start[i] + (end[i] - start[i]) * part for i in (0, 1)]

    stops, found = {0, 1}, []
    for name in ("ground", "floors", "obstacles"):
        for thing in scene.get(name, ()):
            points, closed = thing["points"], name != "obstacles" or thing.get("filled")
            for a, b in pairwise([*points, points[0]] if closed else points):
                if met := _crossing(start, end, a, b):
                    stops.add(met[0])
                    found += [] if closed else [(met[0], met[0], *extent(scene, thing, at(met[0])))]
    for first, last in pairwise(sorted(stops)):
        middle = at((first + last) / 2)
        over = [*solids(scene, middle), *blocks(scene, middle)]
        found += [(first, last, bottom, top) for bottom, top, _ in over]
    return found


def is_stopped(found, start, end):
    """For a ray along a profile, from one height to another."""
    for first, last, bottom, top in found:
        low, high = sorted(start + (end - start) * part for part in (first, last))
        if high >= bottom and low <= top:
            return True
    return False


def _level(scene, storey):
    return next((one["elevation"] for one in scene.get("storeys", ()) if one["id"] == storey), 0)


def _over(things, storey, point):
    return [t for t in things if t.get("storey") == storey and inside(t["points"], point)]


def _terrace(scene, storey, point):
    over = _over(scene.get("ground", ()), storey, point)
    return over[-1]["height"] if over else None


def _floor(scene, storey, point):
    over = _over(scene.get("floors", ()), storey, point)
    return over[-1].get("kind", "floor") if over else None


def _has_slab(scene, storey, point):
    """Even if a stairwell is cut in it."""
    return any("kind" not in floor for floor in _over(scene.get("floors", ()), storey, point))
