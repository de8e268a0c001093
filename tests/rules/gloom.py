"""Seeded scenes with every sort of light, darkness and sense."""

from tests.rules.scenes import box, scene, token, wall

SENSES = ("darkvision", "devils_sight", "truesight", "see_invisible", "blindsight", "sight")


def region(kind, x0, y0, x1, y1, **more):
    return "regions", {"kind": kind, "points": box(x0, y0, x1, y1)[:4], **more}


def lamp(x, y, bright=20, dim=40, **more):
    return "lights", {"x": x, "y": y, "bright": bright, "dim": dim, **more}


def place(rules, *things, **more):
    return scene(rules, *things, version=3, **more)


def walls(rng):
    sorts = [{}, {"kind": "shade"}, {"stops_light": False}, {"kind": "window", "stops_light": True}]
    sorts += [{"kind": "shade", "limited": True}, {"kind": "shade", "one_way": "left"}]
    sorts += [{"stops_light": False, "top": 7}, {"see_within": 10, "stops_light": False}]
    for _ in range(4):
        x, y = rng.randint(-5, 5), rng.randint(-5, 5)
        yield wall((x, y), rng.choice([(x + 4, y), (x, y + 4)]), **rng.choice(sorts))


def glow(rng):
    cone = {"angle": rng.choice([None, None, 40, 100, 250]), "priority": rng.randint(0, 2)}
    return {"bright": rng.choice([0, 12]), "dim": rng.choice([17, 32]), **cone}


def gloomy(rng, rules="dnd5e"):
    """Ash and Bea are Blue, and the rest are Red."""
    spots = rng.sample([(x + 0.5, y + 0.5) for x in range(-6, 7) for y in range(-6, 7)], 7)
    things = list(walls(rng))
    for kind in ("unlit", "darkness", rng.choice(["unlit", "darkness"])):
        x, y = rng.randint(-7, 3), rng.randint(-7, 3)
        size = rng.randint(5, 9) if kind == "unlit" else rng.randint(2, 4)
        things.append(region(kind, x, y, x + size, y + size, priority=rng.randint(0, 1)))
    things += [lamp(*spots.pop(), direction=rng.uniform(0, 360), **glow(rng)) for _ in range(2)]

    def someone(team):
        x, y = spots.pop()
        senses = {sense: rng.choice([15, 30]) for sense in rng.sample(SENSES, rng.randint(0, 2))}
        light = glow(rng) if rng.random() < 0.3 else None
        state = {"facing": rng.uniform(0, 360), "invisible": rng.random() < 0.2}
        return {"x": x, "y": y, "team": team, "senses": senses, "light": light, **state}

    things += [token(key, **someone(team)) for key, team in (("bea", "Blue"), ("cob", "Red"))]
    ambient = rng.choice(["bright", "bright", "dim", "dark"])
    return place(rules, *things, a=someone("Blue"), t=someone("Red"), ambient=ambient)
