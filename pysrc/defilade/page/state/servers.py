"""The servers by which devices find each other, where the GM has named her own."""

import re
from typing import Literal, get_args
from urllib.parse import urlsplit

from defilade.page.state.host import Host
from defilade.scene.errors import SceneError, quote

Server = Literal["relay", "turn", "turn-user", "turn-password"]

_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?"
_RELAY = re.compile(rf"wss?://{_HOST}(?:[/?]\S*)?", re.ASCII)
_TURN = re.compile(rf"(?:turns?|stun):({_HOST})(?:\?transport=(?:udp|tcp))?", re.ASCII)


def servers_of(host: Host) -> dict[str, str]:
    return {name: tidied(name, host.preferences.get(name, "")) for name in get_args(Server)}


def tidied(name: Server, typed: str) -> str:
    """With the scheme that was left out, or that a phone's keyboard began with a capital."""
    typed = typed.strip()
    if not typed or name not in ("relay", "turn"):
        return typed
    found = re.match(r"(?i)(wss?|https?|turns?|stun):(?://)?", typed)
    scheme = found[1].lower().replace("http", "ws") if found else None
    rest = typed[found.end() :] if found else typed
    return f"{scheme or 'wss'}://{rest}" if name == "relay" else f"{scheme or 'turn'}:{rest}"


def check_servers(servers: dict[str, str]) -> None:
    relay, turn = servers["relay"], servers["turn"]
    if relay and not _RELAY.fullmatch(relay):
        raise SceneError(f"The relay must look like wss://relay.example, not {quote(relay)}.")
    if turn and not _TURN.fullmatch(turn):
        raise SceneError(f"The TURN server must look like turn:host:3478, not {quote(turn)}.")
    if turn.startswith("turn") and not (servers["turn-user"] and servers["turn-password"]):
        raise SceneError("A TURN server needs its user name and password.")


def who_learns_addresses(relay: str, turn: str) -> str:
    """The sentence that is shown before anyone is called. web/js/live/relays.js calls these."""
    parts = ["five public Nostr relays"]
    if relay:
        parts = [f"the relay {urlsplit(relay).netloc if _RELAY.fullmatch(relay) else quote(relay)}"]
    if turn:
        parts.append(f"the server {found[1] if (found := _TURN.fullmatch(turn)) else quote(turn)}")
    elif not relay:
        parts.append("Google's and Cloudflare's STUN servers")
    return (
        f"To find each other, the devices show their network addresses to {' and '.join(parts)}, "
        "which can read nothing of the game."
    )
