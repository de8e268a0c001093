"""Seeded scene files with terraces that overlap and cross themselves, storeys and a cellar."""

from math import cos, sin, tau
from random import Random

SIDE = 16


def highland(seed, tokens=4, snapped=False, kinds=("wall",), levels=None):
    """Unless it is `snapped`, no two sides lie along each other."""
    rng = Random(seed)
    levels = levels or rng.choice(([], [], [10], [10, 20], [-10, 10], [-12], [8]))
    storeys = [None, *(f"s{level}" for level in levels)]

    def place(offset=0):
        if snapped:
            return [rng.randrange(SIDE) + offset, rng.randrange(SIDE) + offset]
        return [round(rng.uniform(0, SIDE), 3), round(rng.uniform(0, SIDE), 3)]

    def outline(least, most):
        x, y = place()
        if snapped:
            across, down = (rng.randint(1, round(most)) for _ in "xy")
            return [
                [x - across, y - down],
                [x + across, y - down],
                [x + across, y],
                [x - across, y],
            ]
        count, first = rng.randint(3, 7), rng.random()
        spokes = [(first + tau * i / count, rng.uniform(least, most)) for i in range(count)]
        if rng.random() < 0.15:
            rng.shuffle(spokes)
        return [[round(x + r * cos(turn), 3), round(y + r * sin(turn), 3)] for turn, r in spokes]

    def on(storey):
        return {"storey": storey} if storey else {}

    def terrace():
        if levels and rng.random() < 0.25:
            return {"points": outline(1, 3), "height": rng.choice((2, 4)), **on(storeys[-1])}
        return {"points": outline(1.5, 5), "height": rng.choice((-9, -4, 2.5, 4.7, 7, 13))}

    def obstacle():
        heights = rng.choice(({}, {}, {"top": 3.5}, {"top": 7.3}, {"bottom": 4, "top": 6.5}))
        (x, y), filled = place(), rng.random() < 0.3
        run = [[x, y], [x + rng.randint(-5, 5) + 0.3 * (not snapped), y + rng.randint(1, 4)]]
        shape = {"points": outline(0.5, 1.5), "filled": True} if filled else {"points": run}
        return {"kind": rng.choice(kinds), **shape, **heights, **on(rng.choice(storeys))}

    floors = [{"points": outline(3, 8), **on(key)} for key in storeys[1:] for _ in range(2)]
    for key in rng.choices(storeys, k=2 * bool(levels)):
        floors.append({"points": outline(1, 2.5), "kind": "stairwell", **on(key)})
    floors += [{"points": outline(1, 4)}] * (rng.random() < 0.3)
    scene = {
        "format": "defilade",
        "version": 2,
        "storeys": [{"id": f"s{level}", "elevation": level} for level in levels],
        "ground": [terrace() for _ in range(rng.randint(1, 7))],
        "floors": floors,
        "obstacles": [obstacle() for _ in range(rng.randint(0, 8))],
        "tokens": [
            {"id": f"t{i}", "x": x, "y": y, **on(rng.choice([None, *storeys]))}
            for i in range(tokens)
            for x, y in [place(0.5)]
        ],
    }
    for name in ("ground", "floors", "obstacles"):
        scene[name] = [{"id": f"{name[0]}{i}", **thing} for i, thing in enumerate(scene[name])]
    return scene
