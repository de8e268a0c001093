"""Scenes that ask far more than a fight does: how long they stop the page, and how that grows."""

from random import Random
from statistics import median

from bench import maps
from bench.playing import FIGHT, generated
from bench.report import FRAME_MS
from bench.scaling import tower

_SIDE = 30


def low_walls(count):
    """Long ones that cross each other all over the fight."""
    rng, scene = Random(count), generated("forest", 200)
    walls = [
        {
            "id": f"w{i}",
            "top": rng.uniform(1, 4),
            "points": [[rng.uniform(0, _SIDE), rng.uniform(0, _SIDE)] for _ in "ab"],
        }
        for i in range(count)
    ]
    return {**scene, "name": f"{count} low walls", "obstacles": walls}


def crowd(count, segments=2000):
    """Two teams, mingled all over a dungeon."""
    rng, scene = Random(count), generated("dungeon", segments)
    places = rng.sample([(x + 0.5, y + 0.5) for x in range(-15, 45) for y in range(-15, 45)], count)
    teams = ("Blue", "Red")
    tokens = [
        {"id": f"t{i}", "x": x, "y": y, "team": teams[i % 2]} for i, (x, y) in enumerate(places)
    ]
    return {**scene, "tokens": tokens}


def wrapping(kind, feet, segments=2000):
    scene = generated(kind, segments)
    ((x, y),) = maps.open_points(scene, 1, 3)
    area = {"id": "A", "x": x, "y": y, "length": feet, "wraps": True}
    return {**scene, "areas": [area], "focus": {"source": "A"}}


def runner(feet, segments=2000):
    scene = generated("forest", segments)
    first, *others = scene["tokens"]
    return {**scene, "tokens": [{**first, "speed": feet}, *others]}


def pauses(report, playing):
    report.table("Opening a heavy scene, in ms", "Scene", "Longest pause", "Until all is drawn")
    size, many = playing.sizes[-2], round(500 * playing.scale)
    scenes = {
        "plain forest": (generated("forest", size), []),
        "60-storey tower": (tower(60), []),
        f"{many} crossing low walls": (low_walls(many), []),
        f"{many} tokens": (crowd(many, size), []),
        f"{many} tokens, then viewed as a team": (crowd(many, size), [["view-as", "Blue"]]),
        "200 ft wrapping burst, forest": (wrapping("forest", 200, size), []),
        "200 ft wrapping burst, cave": (wrapping("cave", 200, size), []),
    }
    # Long enough for the save, and the picture that is kept for the next visit.
    quiet = 240 * playing.scale
    taken = {name: [] for name in scenes}
    for _ in range(5 if playing.scale == 1 else 1):
        for name, (scene, commands) in scenes.items():
            taken[name].append(playing.call("pauses", scene, FIGHT, commands, quiet))
    for name, samples in taken.items():
        longest, whole = map(median, zip(*samples, strict=True))
        report.row(name, f"{longest:.0f}", f"{whole:.0f}")
        report.target(f"Longest freeze, {name}", longest / FRAME_MS, 12, unit=" frames")


def growth(report, playing):
    report.table("Ten times as much, in ms", "Work", "Small", "Large", "Ratio")
    size, scale = playing.sizes[-2], playing.scale
    runs = 3 if scale == 1 else 1
    # Each has its work, its larger amount, and by how much its area or count grows.
    works = {
        "Wrapping burst of {} ft, forest": (
            "burst",
            lambda n: wrapping("forest", n, size),
            200,
            100,
        ),
        "Wrapping burst of {} ft, cave": ("burst", lambda n: wrapping("cave", n, size), 200, 100),
        "Badges among {} low walls": ("fresh_badges", low_walls, 500, 10),
        "A team's copy and fog, {} tokens": ("team_view", lambda n: crowd(n, size), 2000, 10),
        "Where to stand within {} ft, forest": ("stands", lambda n: runner(n, size), 300, 100),
    }
    for name, (work, scene_with, large, most) in works.items():
        amounts = [max(2, round(large * scale / part)) for part in (10, 1)]
        playing.inside("keep", [scene_with(amount) for amount in amounts])
        rounds = [[playing.inside("on_scene", work, key) for key in (0, 1)] for _ in range(runs)]
        small, big = map(median, zip(*rounds, strict=True))
        name = name.format(" and ".join(f"{amount:,}" for amount in amounts))
        report.row(name, f"{small:.3g}", f"{big:.0f}", f"{big / small:.1f}x")
        report.target(f"Growth: {name[0].lower()}{name[1:]}", big / small, most=most)
