"""Timings taken by Python itself, inside the page. Each is in milliseconds."""

import json
from dataclasses import replace
from math import floor
from time import perf_counter

import defilade
from defilade.page import live_badges
from defilade.rules.battlefield import Battlefield
from defilade.rules.sightlines import sightlines
from defilade.scene import edits
from defilade.studies.cover_map import cover_map

SCENES = []


def timed(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return (perf_counter() - start) * 1000


def moved(scene, token, point):
    return edits.put(scene, edits.revise(token, x=point[0], y=point[1]))


def polygons(scene, points):
    """What a drag draws: the center's sight, and its contact too where glass makes them differ."""
    field = Battlefield.of(scene)
    figure = field.figures[scene.tokens[0].id]
    return [timed(sightlines, field, replace(figure, center=tuple(p)), True) for p in points]


def verdicts(scene, points):
    attacker, *targets = scene.tokens
    defilade.judge(scene, defilade.Query(attacker.id, targets[0].id))
    return [
        timed(defilade.judge, moved(scene, attacker, p), defilade.Query(attacker.id, target.id))
        for i, p in enumerate(points)
        for target in [targets[i % len(targets)]]
    ]


def cover_maps(scene, points, side):
    """For each place of the watcher: the map's time, and that of one verdict for each square."""
    times = []
    defilade.judge(scene, defilade.Query(*(token.id for token in scene.tokens[:2])))
    for point in points:
        here = moved(scene, scene.tokens[0], point)
        field, watcher = Battlefield.of(here), here.tokens[0]
        left, top = (floor(value) - side // 2 for value in point)
        cells = cover_map(field, [field.figures[watcher.id]], (left, top, left + side, top + side))
        probe, query = edits.revise(here.tokens[1], id="probe"), defilade.Query(watcher.id, "probe")
        squares = [(left + x + 0.5, top + y + 0.5) for x in range(side) for y in range(side)]
        whole = timed(list, cells)
        times.append(
            [whole, sum(timed(defilade.judge, moved(here, probe, p), query) for p in squares)]
        )
    return times


def badge_time(seconds):
    """Set how long a frame may spend on badges, and give the old value."""
    old, live_badges._SECONDS = live_badges._SECONDS, seconds
    return old


def on_scene(name, key, *arguments):
    return globals()[name](SCENES[key], *arguments)


def keep(scenes):
    SCENES[:] = map(defilade.loads, scenes)


def run(request):
    name, *arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))


run  # noqa: B018  (the value of this script, for the page to call)
