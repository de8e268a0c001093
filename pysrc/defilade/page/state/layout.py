"""What is open on the screen, and where it looks."""

from dataclasses import dataclass
from typing import Literal

from defilade.geometry.plane import Box, Point

Tab = Literal["shot", "edit", "tactics"]
Theme = Literal["auto", "light", "dark"]
Dialog = Literal[
    "menu",
    "palette",
    "library",
    "gallery",
    "scene",
    "rules",
    "compare",
    "sightings",
    "offer",
    "share",
    "help",
]


@dataclass
class Layout:
    """`pixel` is the width of one on screen, in squares, and `cursor` is the keyboard's."""

    dialog: Dialog | None = None
    tab: Tab = "shot"
    expanded: bool = False
    theme: Theme = "auto"
    viewport: Box = (0, 0, 20, 12)
    pixel: float = 0.02
    cursor: Point | None = None
