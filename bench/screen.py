"""What the players' screen costs the GM, and how far behind her it is."""

from statistics import median

from bench import maps
from bench.playing import FIGHT, SEED, generated
from bench.report import frame_rate

# A move of one token, and the time until each window has been changed by it.
MOVE = """async ([id, x, y, tv]) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const layer = tv && open("", "players-screen").document.getElementById("layer-tokens");
    const shown = layer && new Promise((done, fail) => {
        setTimeout(fail, 60_000, new Error("The move never reached the screen"));
        new MutationObserver(done).observe(layer, { subtree: true, attributes: true });
    });
    const start = performance.now();
    bench.send("select", id);
    bench.send("aim", "source", id);
    bench.send("stand", x, y);
    bench.send("confirm-moves");
    await painted();
    const own = performance.now() - start;
    await shown;
    return [own, performance.now() - start];
}"""


def screen(report, playing, real):
    heads = "Drag alone", "Drag with it", "Move alone", "Move with it", "Until it shows"
    report.table("The players' screen: frames a second, and ms", "Map", *heads)
    size = playing.sizes[-2]
    scenes = {f"{kind}, {size:,}": generated(kind, size) for kind in maps.KINDS}
    scenes |= {"200 terraces": maps.highlands(SEED)} if playing.scale == 1 else {}
    for name, scene in {**scenes, **real}.items():
        teams = enumerate(scene["tokens"][:12])
        tokens = [{**token, "team": "Red" if i % 3 else "Blue"} for i, token in teams]
        focus = {"source": "t0", "target": "t1"}
        scene = {**scene, "party": "Blue", "tokens": tokens, "focus": focus}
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


def _played(playing, scene, path, places, watched):
    rate = frame_rate(playing.call("drag", playing.start(scene), path, len(path), 0))
    times = []
    for x, y in places:
        playing.page.wait_for_timeout(500 * playing.scale)
        times.append(playing.page.evaluate(MOVE, ["t0", x, y, watched]))
    return rate, *map(median, zip(*times, strict=True))
