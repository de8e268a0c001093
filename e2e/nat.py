"""A live table across two NATs, with coturn between: `sudo python -m e2e.nat`.

It needs Linux, with iproute2, iptables and coturn. Every host is a network namespace of its own,
with no way out to the machine's network.

    gm - gm's router - internet (the site, the relay, coturn) - player's router - player
"""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from defilade.site.builder import build
from e2e import relay
from e2e.stories.live import PHONE, TABLET, Person
from tests.page.live.table import FIGHT

SERVER = "203.0.113.1"
SITE = f"http://{SERVER}:8000"
# Each side's number gives its addresses.
SIDES = {"gm": 1, "player": 2}
TURN = {"TURN server": f"turn:{SERVER}", "TURN user": "table", "TURN password": "secret"}
STUN = {"TURN server": f"stun:{SERVER}"}
# With a port of its own for each destination, a NAT defeats STUN.
TRIALS = (
    ("Ordinary NATs, STUN", "", STUN),
    ("Strict NATs, STUN", "--random-fully", STUN),
    ("Strict NATs, TURN", "--random-fully", TURN),
)
_PREFIX = "defilade-"


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        build(folder / "site", print)
        _wire_up(stack)
        _serve(stack, folder)
        chromium = stack.enter_context(sync_playwright()).chromium
        for name, nat, servers in TRIALS:
            for side in SIDES:
                _on(f"{side}-router", "iptables -t nat -F")
                _on(f"{side}-router", f"iptables -t nat -A POSTROUTING -o wan -j MASQUERADE {nat}")
            with ExitStack() as browsers:
                gm, player = (_person(browsers, chromium, folder, side) for side in SIDES)
                print(f"{name}: {_trial(gm, player, servers)}", flush=True)


def _trial(gm, player, servers):
    gm.visit(f"{SITE}/?relay=ws://{SERVER}:7000").load(**FIGHT, version=3)
    gm.press("Menu", "Live table")
    gm.unfold("Your own servers")
    for label, value in servers.items():
        gm.enter(label, value)
    gm.press("Start the table")
    player.knock(gm.field("Invitation").input_value(), "Mira")
    start = time.monotonic()
    expect(player("#connection")).not_to_contain_text("Looking for", timeout=30_000)
    if "admit you" not in (words := player("#connection").inner_text()):
        return f"after {time.monotonic() - start:.0f} s the player is told: {words}"
    took = time.monotonic() - start
    gm.admit(player, "Mira", "Ash")
    player.drag((1.5, 1.5), (2.5, 2.5))
    gm.sees("a", 2.5, 2.5)

    # The phone goes to another network: its router has another address, and forgets its ports.
    _on("player-router", "ip link set wan down")
    expect(player("#top")).to_contain_text("Not connected", timeout=30_000)
    _on("player-router", "ip address flush dev wan")
    _on("player-router", f"ip address add 203.0.113.{100 + len(servers)}/24 dev wan")
    _on("player-router", "ip link set wan up")
    start = time.monotonic()
    expect(player("#top")).to_contain_text("Your turn", timeout=60_000)
    back = time.monotonic() - start
    player.drag((2.5, 2.5), (3.5, 2.5))
    gm.sees("a", 3.5, 2.5)
    return f"joined in {took:.1f} s, and was back {back:.1f} s after a change of network"


def _on(host, command):
    subprocess.run(["ip", "netns", "exec", _PREFIX + host, *command.split()], check=True)


def _wire_up(stack):
    for host in ("internet", *SIDES, *(f"{side}-router" for side in SIDES)):
        subprocess.run(["ip", "netns", "add", _PREFIX + host], check=True)
        stack.callback(subprocess.run, ["ip", "netns", "delete", _PREFIX + host])
        _on(host, "ip link set lo up")
    _on("internet", "ip link add net up type bridge")
    _on("internet", f"ip address add {SERVER}/24 dev net")
    for side, number in SIDES.items():
        router = f"{side}-router"
        _on("internet", f"ip link add to-{side} type veth peer wan netns {_PREFIX}{router}")
        _on("internet", f"ip link set to-{side} master net up")
        _on(router, f"ip link add lan type veth peer wifi netns {_PREFIX}{side}")
        addresses = {"wan": f"203.0.113.{number}0", "lan": f"10.0.{number}.1"}
        for host, link, address in (
            *((router, *pair) for pair in addresses.items()),
            (side, "wifi", f"10.0.{number}.2"),
        ):
            _on(host, f"ip address add {address}/24 dev {link}")
            _on(host, f"ip link set {link} up")
        _on(side, f"ip route add default via 10.0.{number}.1")
        _on(router, "sysctl -q net.ipv4.ip_forward=1")
        # As a home router does. A packet that it took for its own would use up the port.
        _on(router, "iptables -A INPUT -i wan -j DROP")


def _serve(stack, folder):
    relay.write_settings(folder, f"{SERVER}:7000")
    coturn = f"turnserver -n -L {SERVER} -a -u table:secret -r test --no-tls --no-dtls --no-cli"
    for command in (
        [sys.executable, "-m", "http.server", "8000", "--bind", SERVER, "--directory", "site"],
        # Under uvicorn it would listen only on loopback.
        [word for word in relay.command() if word != "--use-uvicorn"],
        [*coturn.split(), "--log-file=stdout", "--pidfile=coturn.pid"],
    ):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": folder}
        server = subprocess.Popen(["ip", "netns", "exec", f"{_PREFIX}internet", *command], **quiet)
        stack.callback(server.wait)
        stack.callback(server.terminate)
    time.sleep(5)


def _person(stack, chromium, folder, side):
    program = folder / f"chromium-{side}"
    inside = f"ip netns exec {_PREFIX}{side} {shutil.which('chromium')}"
    program.write_text(f'#!/bin/sh\nexec {inside} "$@"\n')
    program.chmod(0o755)
    secure = f"--unsafely-treat-insecure-origin-as-secure={SITE}"
    browser = chromium.launch(executable_path=program, args=[secure, "--no-proxy-server"])
    stack.callback(browser.close)
    context = browser.new_context(service_workers="block", **(TABLET if side == "gm" else PHONE))
    return Person(context.new_page(), touch=True)


if __name__ == "__main__":
    main()
