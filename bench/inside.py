"""Timings taken by Python itself, inside the page. Each is in milliseconds."""

import gc
import json
from dataclasses import replace
from math import floor
from time import perf_counter

import defilade
from defilade.analysis.badges import badges
from defilade.analysis.cover_map import cover_map
from defilade.analysis.stands import places_to_stand
from defilade.players.copies import Copier
from defilade.render.layers import Layers
from defilade.render.spread import Spread
from defilade.rules.areas.shapes import origin_of
from defilade.rules.context import Context
from defilade.rules.judge import judge
from defilade.rules.sightlines import sightlines
from defilade.scene import edits

SCENES = []
CONTEXTS = {}


def timed(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return (perf_counter() - start) * 1000


def moved(scene, token, point):
    return edits.put(scene, edits.revise(token, x=point[0], y=point[1]))


def polygons(scene, points):
    """What a drag draws: the center's sight, and its contact too where glass makes them differ."""
    if id(scene) not in CONTEXTS:
        CONTEXTS[id(scene)] = Context.of(scene)
    context = CONTEXTS[id(scene)]
    figure = context.figures[scene.tokens[0].id]
    figures = [replace(figure, center=tuple(point)) for point in points]

    def draw():
        for one in figures:
            sightlines(context, one, True)

    # One polygon takes only a few ticks of the page's clock.
    return [timed(draw) / len(points)]


def verdicts(scene, points):
    attacker, *targets = scene.tokens
    defilade.judge(scene, defilade.Query(attacker.id, targets[0].id))
    return [
        timed(defilade.judge, moved(scene, attacker, p), defilade.Query(attacker.id, target.id))
        for i, p in enumerate(points)
        for target in [targets[i % len(targets)]]
    ]


def watchers_at(scene, points):
    start = Context.of(scene)
    for point in points:
        context = start.at(moved(scene, scene.tokens[0], point))
        yield context, context.figures[scene.tokens[0].id]


def all_badges(scene, points):
    return [timed(badges, *watcher, None) for watcher in watchers_at(scene, points)]


def cover_maps(scene, points, side):
    times = []
    for context, watcher in watchers_at(scene, points):
        left, top = (floor(value) - side // 2 for value in watcher.center)
        times.append(
            timed(list, cover_map(context, [watcher], (left, top, left + side, top + side)))
        )
    return times


def first_verdict(text):
    """From a file's text: reading it, building its world, and judging the shot in its focus."""

    def judged():
        scene = defilade.loads(text)
        # The public `judge` might start from the world of the last scene.
        judge(Context.of(scene), defilade.Query(scene.focus.source, scene.focus.target))

    # Or one scene would pay for collecting the last.
    gc.collect()
    return timed(judged)


def burst(scene):
    """Its search, its fill and its badges."""
    context, (area,) = Context.of(scene), scene.areas
    attack = context.rules.attack({"kind": "area"})
    drawing = timed(lambda: Spread(context, area, "area", True, None).work())
    return drawing + timed(badges, context, origin_of(context, area), attack, area)


def fresh_badges(scene):
    context = Context.of(scene)
    return sum(timed(badges, context, one, None) for one in list(context.figures.values())[:5]) / 5


def team_view(scene):
    context = Context.of(scene)
    return timed(lambda: Layers("", 0.02).fog(Copier().copy(context, "Blue")))


def stands(scene):
    context = Context.of(scene)
    return timed(list, places_to_stand(context, *list(context.figures.values())[:2]))


def on_scene(name, key, *arguments):
    return globals()[name](SCENES[key], *arguments)


def keep(scenes):
    CONTEXTS.clear()
    SCENES[:] = map(defilade.loads, scenes)


def run(request):
    name, *arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))


run  # noqa: B018  (the value of this script, for the page to call)
