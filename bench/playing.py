"""The costs of play, measured in the running page."""

import json
from functools import cache
from itertools import pairwise
from math import cos, dist, sin
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import defilade
from bench import maps
from bench.files import pictured
from bench.report import frame_rate, spread
from defilade.geometry.plane import bounds
from e2e.npm import script

HERE = Path(__file__).parent
PEER = (
    "visibility-polygon",
    "1.1.0",
    "6f8a7182bffa55f1f3a6520d97bb3bf062728dbf573eef8da7c9ee3fbcd9e4c9",
    "dist/visibility-polygon.cjs.production.min.js",
)
FIGHT = [-5, -5, 35, 35]
SEED = 7
ROUNDS = 10
# Long enough for the save, and the picture that is kept for the next visit.
REST_MS = 3500
_INSTALL = "(code) => void (self.inside = pyodide.runPython(code, { globals: pyodide.toPy({}) }))"
# Python's whole heap, and the number of objects alive in it.
_HEAP = """() => [
    pyodide._module.HEAP8.length,
    pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())"),
]"""


@cache
def generated(kind, size):
    return {**maps.generate(kind, size, SEED), "focus": {"source": "t0", "target": "t1"}}


def real_maps(folder, pictures=False):
    """With 20 tokens each, in place of any of their own."""
    for path in sorted(folder.glob("*")):
        try:
            scene = json.loads(defilade.dumps(defilade.load(path, pick=1), pictures=pictures))
        except defilade.SceneError:
            continue
        if len(segments_of(scene)) >= 50:
            scene = {**scene, "tokens": [], **({} if pictures else {"picture": None})}
            places = enumerate(maps.open_points(scene, 20, SEED))
            tokens = [{"id": f"t{i}", "x": x, "y": y} for i, (x, y) in places]
            yield path.stem, {**scene, "tokens": tokens, "focus": {"source": "t0", "target": "t1"}}


def lit_maps(folder):
    """By night: the real map with the most art, and the one with the most lights."""
    lit = [(name, scene) for name, scene in real_maps(folder, True) if scene.get("lights")]
    sizes = (lambda s: sum(map(len, s.get("assets", {}).values())), lambda s: len(s["lights"]))
    chosen = dict(max(lit, key=lambda one: size(one[1])) for size in sizes if lit)
    return {f"{name}, dark": {**scene, "ambient": "dark"} for name, scene in chosen.items()}


def fight_of(scene):
    """The ground that its tokens stand on, up to 30 squares from the first."""
    (x, y), places = (scene["tokens"][0][axis] for axis in "xy"), scene["tokens"]
    left, top, right, bottom = bounds([(token["x"], token["y"]) for token in places])
    return max(left, x - 30), max(top, y - 30), min(right, x + 30), min(bottom, y + 30)


def segments_of(scene):
    blocking = (o for o in scene["obstacles"] if not o.get("open") and o["kind"] != "window")
    return [list(pair) for obstacle in blocking for pair in pairwise(obstacle["points"])]


class Playing:
    """`scale` is the part of the usual number of samples to take."""

    def __init__(self, report, page, url, sizes, scale):
        self.report, self.page, self.sizes, self.scale = report, page, sizes, scale
        self.url, self.cdp = url, page.context.new_cdp_session(page)

    def start_afresh(self):
        """So that no part inherits another's heap, undo history or random places."""
        self.page.goto(self.url)
        self.page.evaluate("defilade.ready")
        self.page.evaluate(f"window.exports = {{}}; {script(*PEER)}\n;0")
        self.page.evaluate((HERE / "page.js").read_text())
        self.in_worker(_INSTALL, (HERE / "inside.py").read_text())
        self.seeds = iter(range(100, 10_000))

    def call(self, name, *arguments):
        # As text, which crosses to the page far faster than structured values do.
        return self.page.evaluate(
            f"(text) => bench.{name}(...JSON.parse(text))", json.dumps(arguments)
        )

    def inside(self, *request):
        return json.loads(self.in_worker("(request) => inside(request)", json.dumps(request)))

    def in_worker(self, function, argument=None):
        return self.page.workers[-1].evaluate(function, argument)

    def show(self, scene, box):
        return self.call("show", scene, box, max(300, REST_MS * self.scale))

    def points(self, scene, count):
        return maps.open_points(scene, max(1, round(count * self.scale)), next(self.seeds))

    def path(self, scene, moves, box=(0, 0, 30, 30)):
        """A hand's sweep through the fight, a fifth of a square in each frame."""
        rng, (x, y) = Random(next(self.seeds)), self.start(scene)
        heading, path = rng.uniform(0, 6.3), []
        while len(path) < max(20, moves * self.scale):
            heading += rng.uniform(-0.25, 0.25)
            if not (box[0] < x + cos(heading) < box[2] and box[1] < y + sin(heading) < box[3]):
                heading += 1
                continue
            x, y = x + cos(heading) / 5, y + sin(heading) / 5
            path.append((x, y))
        return path

    def drag(self, scene, path):
        # Those on other storeys are judged, but have no badge while they are out of sight.
        badges = sum(not token.get("storey") for token in scene["tokens"]) - 1
        return self.call("drag", self.start(scene), path, badges)

    def start(self, scene):
        return scene["tokens"][0]["x"], scene["tokens"][0]["y"]

    def sight(self, real):
        report, medians = self.report, {}
        report.table(
            "One sight polygon and one verdict, in ms",
            "Map",
            "Segments",
            "Polygon",
            "Peer's",
            "Ratio",
            "Verdict",
        )
        groups = [[(kind, generated(kind, size)) for size in self.sizes] for kind in maps.KINDS]
        for group in [*groups, list(real)]:
            for (name, scene), times in zip(group, self.in_rounds(group), strict=True):
                ours, peer, verdicts = times
                count = len(segments_of(scene))
                medians[name, count] = found = [median(samples) for samples in times]
                ratio = f"{found[0] / found[1]:.2f}x"
                report.row(name, f"{count:,}", spread(ours), spread(peer), ratio, spread(verdicts))
        worst = max(ours / peer for ours, peer, _ in medians.values())
        report.target("Polygon against the peer's, on the worst map", worst, most=0.5)
        for kind in ("dungeon", "cave"):
            usual, large = (
                min((abs(n - size), m) for (k, n), m in medians.items() if k == kind)[1]
                for size in self.sizes[-2:]
            )
            report.target(
                f"Polygon against the peer's, {kind}, 20,000", large[0] / large[1], most=0.2
            )
            report.target(f"Polygon at 20,000 against 2,000, {kind}", large[0] / usual[0], most=1.5)
            report.target(f"Verdict at 20,000 against 2,000, {kind}", large[2] / usual[2], most=1.5)

    def in_rounds(self, group):
        """Each map's times. Maps and peer take turns, so that a slow spell falls on all alike."""
        self.inside("keep", [scene for _, scene in group])
        times = [([], [], []) for _ in group]
        for counts in (False, *[True] * ROUNDS):
            for key, (name, scene) in enumerate(group):
                points = self.points(scene, 200 / ROUNDS)
                taken = (
                    self.inside("on_scene", "polygons", key, points),
                    self.call("peer", segments_of(scene), points, name not in maps.KINDS),
                    self.inside("on_scene", "verdicts", key, points),
                )
                for samples, new in zip(times[key], taken, strict=True):
                    samples += new if counts else []
        return times

    def dragging(self, real):
        report = self.report
        heads = "Map", "CPU", "Idle, per s", "Dragging, per s", "Frame, ms", "Answer, frames"
        report.table("Frames while dragging, and how many until a move's answer", *heads)
        scenes = {kind: generated(kind, self.sizes[-2]) for kind in maps.KINDS}
        scenes["highlands"] = {**maps.highlands(SEED), "focus": {"source": "t0", "target": "t1"}}
        for name, scene in (scenes | real).items():
            box = fight_of(scene) if name in real else (0, 0, 30, 30)
            self.show(scene, bounds([box[:2], box[2:]], 5))
            for slowdown in (1, 4):
                self.cdp.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                idle = frame_rate(self.call("idle", max(10, 120 * self.scale)))
                times, delays = self.drag(scene, self.path(scene, 400, box))
                self.cdp.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                speed, rate = "full" if slowdown == 1 else f"slowed {slowdown}x", frame_rate(times)
                report.row(name, speed, f"{idle:.0f}", f"{rate:.0f}", spread(times), spread(delays))
                if slowdown == 1:
                    most = 3 if scene.get("ground") else 2
                    report.target(f"Answer to a move, {name}", median(delays), most, unit=" frames")
                else:
                    report.target(f"Drag frame rate, {name}, CPU {speed}", rate / idle, least=0.9)

    def editing(self):
        report, medians = self.report, {}
        report.table(
            "An edit, to the updated picture, in ms",
            "Dungeon's segments",
            "Opening the map",
            "Drawing a wall",
            "Opening a door",
        )
        for size in self.sizes[-2:]:
            scene = generated("dungeon", size)
            opened = self.show(scene, FIGHT)
            doors = [o["points"] for o in scene["obstacles"] if o["kind"] == "door"]
            middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in doors]
            middles.sort(key=lambda point: dist(point, (15, 15)))
            swung = self.call(
                "edits", [[point] for point in middles[: max(3, round(24 * self.scale))]]
            )
            self.call("send", "tool", "wall")
            drawn = self.call(
                "edits", [[(x, y), (x + 2, y + 1)] for x, y in self.points(scene, 30)]
            )
            medians[size] = median(drawn), median(swung)
            report.row(f"{size:,}", f"{opened:.0f}", spread(drawn), spread(swung))
        usual, large = medians.values()
        report.target("Drawing a wall, 20,000 against 2,000", large[0] / usual[0], most=2)
        report.target("Opening a door, 20,000 against 2,000", large[1] / usual[1], most=2)

    def grading(self):
        side = 40 if self.scale == 1 else 6
        title = f"Badges for 19 targets and a {side}x{side} cover map, in ms"
        self.report.table(title, "Map", "Badges", "Cover map")
        for kind in maps.KINDS:
            scene = generated(kind, self.sizes[-2])
            self.inside("keep", [scene])
            badges = self.inside("on_scene", "all_badges", 0, self.points(scene, 100))
            covers = self.inside("on_scene", "cover_maps", 0, self.points(scene, 10), side)
            self.report.row(kind, spread(badges), spread(covers))

    def cover(self):
        for kind in maps.KINDS:
            scene = generated(kind, self.sizes[-2])
            self.show(scene, FIGHT if self.scale == 1 else [10, 10, 14, 14])
            idle = frame_rate(self.call("idle", 30))
            rate = frame_rate([time for _ in range(3) for time in self.call("coverMap")])
            self.report.target(
                f"Frame rate while a cover map fills in, {kind}", rate / idle, least=0.8
            )

    def memory(self):
        report, scene, totals = self.report, generated("dungeon", self.sizes[-2]), []
        report.table(
            "Memory while dragging",
            "After moves",
            "Python's heap, MB",
            "Objects made since start",
            "JavaScript's heap, MB",
        )
        self.show(scene, FIGHT)
        for moves, drags in ((500, 1), (5000, 9)):
            for _ in range(drags if self.scale == 1 else 1):
                self.drag(scene, self.path(scene, 500))
            heap, objects = self.in_worker(_HEAP)
            self.cdp.send("HeapProfiler.collectGarbage")
            used = self.cdp.send("Runtime.getHeapUsage")["usedSize"]
            totals.append((heap, objects, used))
            report.row(f"{moves:,}", f"{heap / 1e6:.1f}", f"{objects:,}", f"{used / 1e6:.1f}")
        worst = max(after / before for before, after in zip(*totals, strict=True))
        report.target("Memory after 5,000 moves against 500, worst of the three", worst, most=1.1)

    def files(self):
        report = self.report
        report.table(
            "Opening a large Universal VTT file",
            "File, MB",
            "To the picture, s",
            "Python's heap, MB",
        )
        for megabytes in (50, 150) if self.scale == 1 else (1,):
            with TemporaryDirectory() as folder:
                (path := Path(folder) / f"{megabytes}.dd2vtt").write_text(pictured(megabytes))
                start = perf_counter()
                self.page.locator("#file").set_input_files(path)
                self.page.get_by_text(f"Opened {megabytes}.").wait_for(timeout=120_000)
                took = perf_counter() - start
            report.row(megabytes, f"{took:.1f}", f"{self.in_worker(_HEAP)[0] / 1e6:.0f}")
