"""A live table with six players: what it costs the GM, and how soon and in how many bytes a move
reaches a phone.

Seven pages on one machine would mostly measure each other. So five of the players' pages throw away
what they are sent, which leaves the GM's page the same work. One column has all six at work.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import maps
from bench.playing import FIGHT, Playing, generated
from bench.report import frame_rate
from bench.screen import with_two_teams
from e2e.relay import Relay
from e2e.stories.live import PACKED_TEXT, TEXT

_DEAFEN = """(isDeaf) => {
    const channel = wires.channels.at(-1);
    const hear = (channel.hear ??= channel.onmessage);
    const isBeat = ({ data }) => new Uint8Array(data)[0] < 2;
    channel.onmessage = (event) => (!isDeaf || isBeat(event)) && hear(event);
}"""
# When the token t0 is next painted somewhere else, by the machine's clock.
_WATCH = """() => {
    const token = () => document.querySelector('[data-token="t0"]').closest("[transform]");
    const before = token().getAttribute("transform");
    window.shown = new Promise((resolve, reject) => {
        const timer = setTimeout(reject, 30_000, new Error("The token did not move"));
        const observer = new MutationObserver(() => {
            if (token().getAttribute("transform") === before) return;
            observer.disconnect();
            clearTimeout(timer);
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document.getElementById("map"), { subtree: true, attributes: true });
    });
}"""
_MOVE = """([x, y]) => {
    const start = Date.now();
    for (const command of [["aim", "source", "t0"], ["stand", x, y], ["confirm-moves"]])
        bench.send(...command);
    return start;
}"""


def table(report, people, url, sizes, scale, real):
    scenes = {f"{kind}, {n:,}": generated(kind, n) for n in sizes[-2:] for kind in maps.KINDS}
    scenes = {name: with_two_teams(scene) for name, scene in (scenes | real).items()}
    if scale < 1:
        scenes = dict([scenes.popitem()])
    with TemporaryDirectory() as folder, Relay(Path(folder)) as relay:
        gm = people.arrive({"viewport": {"width": 1180, "height": 820}})
        playing = Playing(report, gm.page, f"{url}?relay={relay.url}", sizes, scale)
        playing.start_afresh()
        alone = {name: _drag(playing, scene) for name, scene in scenes.items()}
        players = _seated(people, gm, 6 if scale == 1 else 1)
        heads = "Drag alone", "With players", "Move, GM", "Phone", "All six at work", "kB", "Most"
        report.table("A live table: frames a second, ms and kB", "Map", *heads)
        for name, scene in scenes.items():
            rate = _drag(playing, scene, players)
            _, crowded, first_sent = zip(*_moves(playing, scene, players[0]), strict=True)
            for player in players[1:]:
                player.page.evaluate(_DEAFEN, True)
            own, shown, sent = zip(*_moves(playing, scene, players[0]), strict=True)
            for player in players[1:]:
                player.page.evaluate(_DEAFEN, False)
            # The first moves on a map uncover the most.
            sent += first_sent
            times = alone[name], rate, *map(median, (own, shown, crowded))
            report.row(
                name, *(f"{n:.0f}" for n in times), f"{median(sent):.1f}", f"{max(sent):.1f}"
            )
            report.target(f"Table: the GM's drag, {name}", rate / alone[name], least=0.9)
            report.target(f"Table: a move on a phone, {name}", median(shown) / median(own), most=3)
            report.target(f"Table: the largest move, {name}", max(sent), most=5, unit=" kB")


def _seated(people, gm, count):
    invitation, players = gm.start_table(), []
    for number in range(count):
        players.append(gm.admit(people.arrive().knock(invitation, f"P{number}"), f"P{number}"))
    gm.press("Close")
    return players


def _drag(playing, scene, players=()):
    playing.show(scene, FIGHT)
    if players:
        playing.call("send", "bring-players")
        for seat in range(1, len(players) + 1):
            playing.call("send", "give-token", seat, f"t{3 * ((seat - 1) % 4)}")
        playing.call("send", "dialog")
    for player in players:
        player.sees("t0", *playing.start(scene))
    playing.page.wait_for_timeout(3000 * playing.scale)
    path = playing.path(scene, 240)
    return frame_rate(playing.call("drag", playing.start(scene), path, 0)[0])


def _moves(playing, scene, player):
    """For each, the ms until the GM's page and the player's have painted it, and the kB sent."""
    for place in playing.points(scene, 7):
        playing.call("answered")
        player.settle()
        playing.page.wait_for_timeout(1500 * playing.scale)
        before = player.bytes_heard(TEXT, PACKED_TEXT)
        for page in (playing.page, player.page):
            page.evaluate(_WATCH)
        start = playing.page.evaluate(_MOVE, place)
        own, shown = (page.evaluate("shown") - start for page in (playing.page, player.page))
        yield own, shown, (player.bytes_heard(TEXT, PACKED_TEXT) - before) / 1000
