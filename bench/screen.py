"""What a move costs, what the players' screen adds to that, and how far behind the GM it is."""

from statistics import median

from bench import maps
from bench.playing import FIGHT, SEED, generated
from bench.report import frame_rate

TERRACES = "200 terraces"


def screen(report, playing, real):
    heads = "Drag alone", "Drag with it", "Move alone", "Move with it", "Until it shows"
    report.table("The players' screen: frames a second, and ms", "Map", *heads)
    scenes = {kind: generated(kind, playing.sizes[-2]) for kind in maps.KINDS}
    scenes |= {TERRACES: maps.highlands(SEED)} if playing.scale == 1 else {}
    moves = {}
    for name, scene in {**scenes, **real}.items():
        scene = with_two_teams(scene)
        playing.show(scene, FIGHT)
        path = playing.path(scene, round(120 * playing.scale))
        places = playing.points(scene, max(1, round(9 * playing.scale)))
        alone = _played(playing, scene, path, places, False)
        playing.show(scene, FIGHT)
        with playing.page.context.expect_page() as opened:
            playing.call("send", "players-screen")
        with opened.value as window:
            window.set_viewport_size({"width": 1920, "height": 1080})
            window.wait_for_selector("[data-token]", state="attached")
            playing.page.bring_to_front()
            watched = _played(playing, scene, path, places, True)
        playing.call("send", "close-screen")
        report.row(name, *(f"{n:.0f}" for n in (alone[0], watched[0], alone[1], *watched[1:])))
        moves[name] = alone[1]
        report.target(f"A move with the players' screen, {name}", watched[1] / alone[1], most=1.3)
    if TERRACES in moves:
        ratio = moves[TERRACES] / moves["dungeon"]
        report.target(f"A move among {TERRACES}, against one in a dungeon", ratio, most=3)


def with_two_teams(scene):
    """Twelve tokens, of which every third is of the party."""
    teams = enumerate(scene["tokens"][:12])
    tokens = [{**token, "team": "Red" if i % 3 else "Blue"} for i, token in teams]
    return {**scene, "party": "Blue", "tokens": tokens, "focus": {"source": "t0", "target": "t1"}}


def _played(playing, scene, path, places, watched):
    frames, _ = playing.call("drag", playing.start(scene), path, 0)
    times = []
    for place in places:
        playing.page.wait_for_timeout(500 * playing.scale)
        times.append(playing.call("move", place, watched))
    return frame_rate(frames), *map(median, zip(*times, strict=True))
