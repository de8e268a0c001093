"""What was last picked in the Add dialog, which this browser keeps from visit to visit."""

from defilade.page.state.host import Host

# These are on the main bar or at the top of the dialog.
ALWAYS_AT_HAND = ("select", "token", "wall", "erase", "ruler", "marquee", "trace")
_MOST = 8


def recent(host: Host) -> list[str]:
    """The keys of tools, things and creatures, the latest first. Any may be unknown."""
    keys = host.preferences.get("recent", "").split(",")
    return list(dict.fromkeys(filter(None, keys)))[:_MOST]


def remember(host: Host, key: str) -> None:
    others = [other for other in recent(host) if other != key]
    host.prefer("recent", ",".join([key, *others][:_MOST]))
