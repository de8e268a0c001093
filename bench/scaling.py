"""How the cost of one verdict grows with each thing that a scene can have ten times as much of."""

import json
from math import cos, sin, tau
from random import Random
from statistics import median

TARGET = 15
_ROOM = [[-2, -5], [8, -5], [8, 5], [-2, 5]]


def scaling(report, playing):
    title = "The first verdict of a scene, at ten times the size, in ms"
    report.table(title, "Scene", "Small", "Large", "Ratio")
    runs = 7 if playing.scale == 1 else 1
    for name, (scene_with, large) in SCENES.items():
        amounts = [max(3, round(large * playing.scale / part)) for part in (10, 1)]
        texts = [json.dumps(scene_with(amount)) for amount in amounts]
        rounds = [[playing.inside("first_verdict", text) for text in texts] for _ in range(runs)]
        small, big = map(median, zip(*rounds, strict=True))
        name = name.format(" and ".join(f"{amount:,}" for amount in amounts))
        report.row(name, f"{small:.3g}", f"{big:.0f}", f"{big / small:.1f}x")
        report.target(f"First verdict: {name[0].lower()}{name[1:]}", big / small, most=TARGET)


def duel(name, storey=None, **lists):
    """A scene of those lists and two tokens, of which the attacker may be on a storey."""
    tokens = [
        {"id": "a", "x": 0.5, "y": 0.5, "team": "Blue", **({"storey": storey} if storey else {})},
        {"id": "t", "x": 10.5, "y": 0.5, "team": "Red"},
    ]
    focus = {"source": "a", "target": "t"}
    head = {"format": "defilade", "version": 3, "name": name}
    return {**head, "tokens": tokens, "focus": focus, **lists}


def tower(storeys):
    """One room on each storey, with a token at the top and another outside on the ground."""
    ids = [f"s{i}" for i in range(storeys)]
    return duel(
        f"{storeys} storeys",
        ids[-1],
        storeys=[{"id": key, "elevation": 10 * i} for i, key in enumerate(ids, 1)],
        floors=[{"points": _ROOM, "storey": key} for key in ids],
        obstacles=[{"points": _ROOM, "storey": key} for key in ids],
    )


def furnished_tower(storeys):
    """A tower with a flight of stairs, a hole in the floor, a crate and a guard on each storey."""
    scene = tower(storeys)
    ids = [storey["id"] for storey in scene["storeys"]]
    scene["ground"] = [
        {
            "kind": "stairs",
            "run": f"up-{key}",
            "points": box(2 + step, 3, 3 + step, 4),
            "height": 2.5 * (step + 1),
            "storey": key,
        }
        for key in [None, *ids[:-1]]
        for step in range(4)
    ]
    for key in ids:
        scene["floors"].append({"kind": "stairwell", "points": box(4, -3, 6, -1), "storey": key})
        crate = {"points": box(2, 0, 3, 1), "filled": True, "top": 3, "storey": key}
        scene["obstacles"].append(crate)
        scene["tokens"].append({"id": f"on-{key}", "x": 6.5, "y": 1.5, "storey": key})
    return scene


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def circle(corners, x=5.5, y=0.5, radius=4):
    turns = (tau * i / corners for i in range(corners))
    return [[round(x + radius * cos(a), 6), round(y + radius * sin(a), 6)] for a in turns]


def zigzag(corners):
    """Across the line of the shot, and as long however many corners it has."""
    return [[5 + i % 2, round(20 * i / corners - 10, 6)] for i in range(corners)]


def zigzag_wall(corners):
    return duel(f"A wall of {corners} corners", obstacles=[{"points": zigzag(corners)}])


def round_wall(corners):
    """A low one, so that every side in the way casts its own shadow."""
    walls = [{"points": circle(corners), "top": 3}]
    return duel(f"A round wall of {corners} corners", obstacles=walls)


def round_floor(corners):
    return duel(
        f"A floor of {corners} corners",
        "up",
        storeys=[{"id": "up", "elevation": 10}],
        floors=[{"points": circle(corners, 2.5), "storey": "up"}],
    )


def round_terrace(corners):
    ground = [{"points": circle(corners), "height": 2}]
    return duel(f"A terrace of {corners} corners", ground=ground)


def terraces(count):
    """Small ones that overlap, on a map that grows with their number."""
    rng, reach = Random(count), 2 * count**0.5
    ground = [
        {
            "points": circle(8, 5 + rng.uniform(-reach, reach), rng.uniform(-reach, reach), 2),
            "height": rng.choice((-2, 1, 2, 3)),
        }
        for _ in range(count)
    ]
    return duel(f"{count} terraces", ground=ground)


def stacked_walls(count):
    """Low ones, all on one line."""
    rng = Random(count)
    walls = [{"points": [[5, -5], [5, 5]], "top": rng.uniform(1, 4)} for _ in range(count)]
    return duel(f"{count} stacked walls", obstacles=walls)


def overlapping_walls(count):
    """Low ones on one line, each with ends of its own."""
    rng = Random(count)
    walls = [
        {"points": [[5, rng.uniform(-5, 0)], [5, rng.uniform(1, 5)]], "top": rng.uniform(1, 4)}
        for _ in range(count)
    ]
    return duel(f"{count} overlapping walls", obstacles=walls)


# Each has its generator, and its larger amount.
SCENES = {
    "A tower of {} storeys": (tower, 200),
    "A furnished tower of {} storeys": (furnished_tower, 60),
    "A zigzag wall of {} corners": (zigzag_wall, 20_000),
    "A round wall of {} corners": (round_wall, 20_000),
    "A round floor of {} corners": (round_floor, 20_000),
    "A round terrace of {} corners": (round_terrace, 20_000),
    "A field of {} terraces": (terraces, 2_000),
    "A stack of {} walls": (stacked_walls, 2_000),
    "A line of {} overlapping walls": (overlapping_walls, 2_000),
}
