"""The map's colors and strokes. Exports get plain values, since wikis' renderers know no others."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

Theme = Literal["light", "dark"]

TEAMS = ("#1c64c2", "#c92a2a", "#2b7a3d", "#7a3fc0", "#a35a00", "#0b7285", "#b0246b", "#5c6370")
# From no cover to no contact.
HEATS = ("#237a3b", "#6b7500", "#a86400", "#c2410c", "#343a46")

_COLORS = {
    "paper": ("#f6f3ec", "#3a414e"),
    "ink": ("#1f2430", "#e6e3da"),
    "edge": ("#1f2430", "#0c0e12"),
    "muted": ("#5a6070", "#bcc2ce"),
    "grid": ("#d9d4c7", "#4e5666"),
    "shade": ("#27345c", "#000000"),
    "night": ("#0a1a6e", "#000833"),
    "unknown": ("#525d78", "#222838"),
    "wisp": ("#d5dcee", "#7783a1"),
    "hollow": ("#1b2238", "#07090f"),
    "accent": ("#d9480f", "#ff8a4c"),
    "clear": ("#1f8a3d", "#57d17a"),
    "glass": ("#1c7ed6", "#5cb3ff"),
    "pane": ("#a5d8ff", "#7cc4ff"),
    "wood": ("#c98a45", "#c98a45"),
    "dark-wood": ("#8a5a2b", "#9a6733"),
    "stone": ("#c9c4b8", "#9a978e"),
    "dark-stone": ("#8d897f", "#75736c"),
    "earth": ("#a8702a", "#d9a35c"),
    "boards": ("#efe0c3", "#5a5348"),
    "sand": ("#d2bb7c", "#b9a366"),
    "steel": ("#93a4b5", "#8193a5"),
    "olive": ("#7b8752", "#7b8752"),
    "leaf": ("#4c9a52", "#4fa658"),
    "cloth": ("#9c36b5", "#d68cf0"),
    "lamp": ("#ffd25e", "#ffc94d"),
    # Nearly white, since every tint with a hue stands for a grade.
    "daylight": ("#ffffff", "#f4f1e8"),
    "haze": ("#6d7688", "#aeb6c6"),
}


class Stroke(NamedTuple):
    """A kind's outline: a colored core within a casing. `dash` breaks the core into blocks."""

    color: str
    width: float
    dash: str = "none"
    casing: str = "edge"
    cap: str = "butt"


STROKES = {
    "wall": Stroke("ink", 0.11, casing="paper", cap="round"),
    "short": Stroke("paper", 0.07, casing="ink", cap="round"),
    "high": Stroke("paper", 0.07, "0.17 0.17", "ink"),
    "limited": Stroke("ink", 0.08, "0.01 0.15", "paper", "round"),
    "door": Stroke("wood", 0.17),
    "secret": Stroke("cloth", 0.13, "0.14 0.07", "paper"),
    "window": Stroke("pane", 0.12),
    "curtain": Stroke("cloth", 0.06, casing="paper", cap="round"),
    "bars": Stroke("steel", 0.1, "0.01 0.19", cap="round"),
    "barrier": Stroke("dark-wood", 0.05, "0.3 0.07 0.05 0.07", "paper"),
    "shade": Stroke("lamp", 0.05, "0.12 0.12", "night"),
    "rubble": Stroke("stone", 0.16, "0.01 0.21 0.05 0.2", cap="round"),
    "furniture": Stroke("wood", 0.06, cap="square"),
    "large-furniture": Stroke("dark-wood", 0.08, cap="square"),
    "low-wall": Stroke("stone", 0.14, "0.3 0.033"),
    "chest-wall": Stroke("dark-stone", 0.22, "0.465 0.035"),
    "barricade": Stroke("wood", 0.09),
    "narrow-tree": Stroke("dark-wood", 0.04, cap="round"),
    "thick-tree": Stroke("dark-wood", 0.06, cap="round"),
    "pillar": Stroke("stone", 0.04, cap="round"),
    "hatch": Stroke("steel", 0.16, "0.09 0.05"),
    "fortification": Stroke("sand", 0.24, "0.12 0.26", cap="round"),
    "trench": Stroke("dark-wood", 0.1),
    "vehicle-door": Stroke("steel", 0.13, cap="round"),
    "engine-block": Stroke("steel", 0.06, cap="square"),
    "armored-vehicle": Stroke("olive", 0.08, cap="square"),
}

_REGIONS = {
    "smoke": ("haze", 0.5),
    "thin-smoke": ("stone", 0.32),
    "mist": ("pane", 0.2),
    "foliage": ("leaf", 0.28),
    "fog": ("haze", 0.25),
    "darkness": ("#2a004f", 0.2),
}
# What everyday things are drawn in.
_PAINTS = (
    *("wood", "dark-wood", "stone", "dark-stone", "sand", "steel"),
    *("olive", "leaf", "cloth", "pane", "lamp", "daylight", "accent", "edge"),
)
_FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, 'DejaVu Sans', sans-serif"


def color(name: str, theme: Theme) -> str:
    return _COLORS[name][theme == "dark"] if name in _COLORS else name


def export_style(theme: Theme, pixel: float) -> str:
    """`pixel` is the width of one, in squares."""
    return _rules(lambda name: color(name, theme), lambda w, least: f"{max(w, least * pixel):.3f}")


def page_style() -> str:
    """The camera sets `--pixel` and `--chip`."""

    def values(theme: Theme) -> str:
        return "".join(f"--map-{name}:{color(name, theme)};" for name in _COLORS)

    rules = _rules(
        lambda name: f"var(--map-{name})" if name in _COLORS else name,
        lambda width, least: f"max({width:.3f}px,var(--pixel,0.02)*{least}px)",
    )
    return (
        f":root{{{values('light')}}}\n:root[data-theme=dark]{{{values('dark')}}}\n"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{values('dark')}}}}}\n"
        f"{rules}"
    )


def _rules(paint: Callable[[str], str], wide: Callable[[float, float], str]) -> str:
    lines = [f".defilade .{name}{{{style}}}" for name, style in _styles(paint, wide).items()]
    return "\n".join([f".defilade{{font-family:{_FONT};stroke-linejoin:round}}", *lines, ""])


def _styles(paint: Callable[[str], str], wide: Callable[[float, float], str]) -> dict[str, str]:
    def stroke(name: str, width: float, least: float, more: str = "") -> str:
        return f"fill:none;stroke:{paint(name)};stroke-width:{wide(width, least)};{more}"

    def fill(name: str, opacity: float = 1, more: str = "") -> str:
        return f"fill:{paint(name)};fill-opacity:{opacity};{more}"

    rules = {
        "paper": fill("paper"),
        "grid-line": stroke("grid", 0.02, 1),
        # Dark and light together, for one of them shows on any art.
        "grid-dark": stroke("#000000", 0.06, 2.6, "opacity:0.28"),
        "grid-light": stroke("#ffffff", 0.022, 1, "opacity:0.62"),
        "rise": fill("earth", 0.17, "fill-rule:evenodd"),
        "built": fill("stone", 0.45, "fill-rule:evenodd"),
        # Not gray, which is for what is out of sight.
        "dip": fill("#0b7a75", 0.17, "fill-rule:evenodd"),
        # Dark on light, as the grid on art is.
        "contour-edge": stroke("#ffffff", 0.08, 3.2, "opacity:0.6;stroke-linecap:round"),
        "contour": stroke("#4a2f12", 0.035, 1.3, "stroke-linecap:round"),
        "boards": fill("boards", more="fill-rule:evenodd"),
        "planks": fill("boards", 0.75, "fill-rule:evenodd"),
        "overhead": stroke("muted", 0.035, 1.3, "stroke-dasharray:0.22 0.16"),
        "veil": fill("paper", 0.55),
        "bedrock": fill("dark-stone", 0.6),
        "height": fill("#fff8e8", more="stroke:#4a2f12;stroke-width:1.2"),
        "height-text": fill("#33200b", more="font-size:12px;font-weight:700;text-anchor:middle"),
        "afar": "opacity:0.72",
        "afar-ring": stroke("ink", 0.05, 1.5, "stroke-dasharray:0.14 0.1"),
        "earth": fill("earth", 0.55, f"stroke:{paint('ink')};stroke-width:1"),
        "detail": stroke("edge", 0.025, 0.6, "stroke-linecap:round"),
        "ticks": stroke("dark-wood", 0.05, 0.8, "stroke-linecap:round"),
        "swing": stroke("wood", 0.03, 1, "stroke-dasharray:0.08 0.07"),
        "gap": stroke("glass", 0.04, 1),
        "arrow": stroke("glass", 0.045, 1, "stroke-linecap:round"),
        "canopy": stroke("leaf", 0.03, 1, fill("leaf", 0.22)),
        "weave": stroke("haze", 0.03, 0.8, "stroke-linecap:round;opacity:0.7"),
        "weave-foliage": fill("leaf", 0.55, "stroke:none"),
        "weave-darkness": stroke("#e5b8f5", 0.02, 0.6, fill("#2a004f", 0.9)),
        # Night, shadow and darkness lie over one another, and the map must show through all three.
        # So they are thin, and are told apart by hue and pattern.
        "night-dim": fill("night", 0.12),
        "night-dark": fill("night", 0.25),
        "region-unlit": fill("night", 0.1, "fill-rule:evenodd"),
        "glow": fill("daylight", 0.17),
        "shine": fill("lamp", 0.24),
        "lamp": stroke("edge", 0.03, 1, fill("lamp")),
        "rays": stroke("lamp", 0.05, 1.2, "stroke-linecap:round"),
        "unseen": fill("shade", 0.32),
        "deep": fill("#02061f", 0.33),
        "bank": fill("unknown"),
        "wisp": f"stop-color:{paint('wisp')}",
        "hollow": f"stop-color:{paint('hollow')}",
        "gloom": fill("#0d1226", 0.45, "fill-rule:evenodd"),
        "thin-fog": fill("haze", 0.25, "fill-rule:evenodd"),
        "fog-edge": stroke("lamp", 0.025, 1.2),
        "note": fill("#ffe680", 0.96, "stroke:#4a3b00;stroke-width:1"),
        "note-text": fill("#261e00", more="font-size:14px;font-weight:600;text-anchor:middle"),
        "pointing": stroke("#ffd43b", 0.09, 3, "stroke-linecap:round"),
        "pointing-edge": stroke("#3a2e00", 0.15, 5, "stroke-linecap:round"),
        "pointing-head": stroke("#3a2e00", 0.03, 1, fill("#ffd43b")),
        "trail": stroke("#ffffff", 0.045, 1.8, "stroke-dasharray:0.16 0.11"),
        "trail-edge": stroke("#343a46", 0.1, 3.6, "stroke-linecap:round;opacity:0.8"),
        "trail-head": stroke("#343a46", 0.03, 1, fill("#ffffff")),
        "night-sight": stroke("cloth", 0.04, 1.5, "stroke-dasharray:0.25 0.2"),
        "untouched": stroke("glass", 0.035, 1, "opacity:0.6"),
        "effect": fill("accent", 0.29),
        "caught": stroke("accent", 0.025, 1, fill("accent", 0.26, "stroke-opacity:0.6")),
        "effect-edge": stroke("accent", 0.03, 1.2, "stroke-dasharray:0.15 0.12"),
        "origin": stroke("paper", 0.04, 1, fill("accent")),
        "disc": stroke("#ffffff", 0.05, 1),
        "rim": stroke("edge", 0.025, 0.8),
        "faint": "opacity:0.5",
        "initials": fill("#ffffff", more="font-weight:700;text-anchor:middle"),
        "struck": stroke("#ffffff", 0.07, 1, "stroke-linecap:round"),
        "facing": stroke("paper", 0.02, 0.6, fill("ink")),
        "role": stroke("accent", 0.075, 2.5, "stroke-linecap:round"),
        "role-edge": stroke("paper", 0.125, 4.5, "stroke-linecap:round"),
        "pointer": stroke("paper", 0.03, 1, fill("accent")),
        "selection": stroke("glass", 0.05, 2, fill("pane", 0.85)),
        "leader": stroke("ink", 0.03, 1.5),
        "leader-edge": stroke("paper", 0.08, 3.5),
        "sign": fill("#343a46", more="stroke:#ffffff;stroke-width:1.2"),
        "stand": stroke("clear", 0.06, 2, fill("paper", 0.92, "stroke-dasharray:0.16 0.09")),
        "chosen": stroke("glass", 0.3, 9, "stroke-linecap:round;opacity:0.4"),
        "handle": fill("paper", more=f"stroke:{paint('glass')};stroke-width:2.5"),
        "sketch": stroke("glass", 0.04, 2, "stroke-linecap:round"),
        "sketch-warns": stroke("accent", 0.05, 2.5, "stroke-linecap:round"),
        "marquee": stroke("glass", 0, 1.5, fill("glass", 0.1)),
        "leak": stroke("accent", 0.05, 2.5, fill("accent", 0.2)),
        "draft": stroke("#ff4fd8", 0.07, 2.5, "stroke-linecap:round"),
        "draft-door": stroke("#ffe14d", 0.07, 2.5, "stroke-linecap:round"),
        "draft-edge": stroke("#1a0b1f", 0.14, 5, "stroke-linecap:round"),
        "draft-tap": stroke("#ffffff", 0.04, 2, fill("#ff4fd8")),
        "blocker": stroke("accent", 0.3, 8, "stroke-linecap:round;opacity:0.6"),
        "contact": stroke("clear", 0.055, 2.5, "stroke-linecap:round"),
        "no-contact": stroke("accent", 0.05, 2, "stroke-dasharray:0.18 0.14"),
        "sight": stroke("glass", 0.06, 2.5, "stroke-dasharray:0.01 0.15;stroke-linecap:round"),
        "clear-line": stroke("clear", 0.02, 1),
        "blocked-line": stroke("accent", 0.02, 1, "stroke-dasharray:0.1 0.08"),
        "way": stroke("accent", 0.05, 2, "stroke-dasharray:0.02 0.14;stroke-linecap:round"),
        "flank": stroke("cloth", 0.06, 2, "stroke-linecap:round"),
        "pill": "stroke:#ffffff;stroke-width:1.2",
        "pill-text": fill("#ffffff", more="font-size:11.5px;font-weight:700;text-anchor:middle"),
        "plate": fill("paper", 0.94, f"stroke:{paint('muted')};stroke-width:0.8"),
        "plate-text": fill("ink", more="font-size:11.5px;font-weight:700;text-anchor:middle"),
        "lesser": "font-weight:500",
        "gauge": "fill:none;stroke:#ffffff;stroke-width:1.4;stroke-linecap:round",
        "emblem": "fill:none;stroke:#ffffff;stroke-width:1.9;stroke-linecap:round",
        "letters": fill("#ffffff", more="font-size:10px;font-weight:700;text-anchor:middle"),
        "lost": "fill:none;stroke:#1c1f26",
        "unhurt": "fill:none;stroke:#5fe07a",
        "hurt": "fill:none;stroke:#ffd84a",
        "badly-hurt": "fill:none;stroke:#ff8f7a",
        "gauge-fill": fill("#ffffff"),
        "cell": "fill-opacity:0.36",
        "cell.heat-0": "fill-opacity:0.15",
        "pips": stroke("ink", 0.11, 2, "stroke-linecap:round;opacity:0.75"),
        "cross": stroke("ink", 0.03, 1, "opacity:0.55"),
        "title": fill("ink", more="font-size:19px;font-weight:700"),
        "told": fill("ink", more="font-size:16px;font-weight:600"),
        "words": fill("ink", more="font-size:14px"),
        "small": fill("muted", more="font-size:12px"),
        "rule": f"fill:none;stroke:{paint('grid')};stroke-width:1",
        "frame": f"fill:none;stroke:{paint('muted')};stroke-width:1;stroke-dasharray:3 3",
        "ray": f"fill:none;stroke:{paint('clear')};stroke-width:2",
        "ray-blocked": f"fill:none;stroke:{paint('accent')};stroke-width:2;stroke-dasharray:5 4",
        "slab": fill("dark-stone", more=f"stroke:{paint('ink')};stroke-width:1"),
        "cloud": fill("haze", 0.35),
    }
    for kind, (core, width, dash, casing, cap) in STROKES.items():
        caps = f"stroke-linecap:{cap};"
        rules[f"body-{kind}"] = fill(
            core, 0.3 if kind in ("rubble", "wall", "bars", "barrier", "shade") else 1
        )
        # Loose stones and sandbags are outlined one by one.
        loose = f"stroke-dasharray:{dash}" if kind in ("rubble", "fortification", "bars") else ""
        rules[f"casing-{kind}"] = stroke(casing, width + 0.055, 4.2, caps + loose)
        rules[f"core-{kind}"] = stroke(core, width, 2.2, f"{caps}stroke-dasharray:{dash}")
    for kind, (name, opacity) in _REGIONS.items():
        rules[f"region-{kind}"] = fill(name, opacity)
        rules[f"region-edge-{kind}"] = stroke(name, 0.03, 1, "stroke-dasharray:0.14 0.1")
    rules["region-edge-darkness"] = stroke("cloth", 0.05, 2, "stroke-dasharray:0.14 0.1")
    rules |= {f"paint-{name}": stroke("edge", 0.03, 0.8, fill(name)) for name in _PAINTS}
    rules |= {f"team-{i}": fill(name) for i, name in enumerate(TEAMS)}
    rules |= {f"heat-{i}": f"fill:{name}" for i, name in enumerate(HEATS)}
    # Last, so that it overrides the others.
    rules["solid"] = "stroke-dasharray:none"
    return rules


# The classes whose dashes `dashes.py` may cut. The rest are of a bounded size, and are not drawn in
# the map's own coordinates.
DASHED = [
    name
    for name, style in _styles(str, lambda width, least: "").items()
    if re.search(r"stroke-dasharray:\d", style)
    and name not in ("afar-ring", "stand", "frame", "ray-blocked")
]
