"""SVG and HTML built so that text stays text: whatever is not `Markup` is escaped."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Union

from defilade.geometry.kernel import Corners, coordinates
from defilade.geometry.plane import Point

# XML has no way to write these control characters at all.
_UNWRITABLE = dict.fromkeys(
    [*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF, *range(0xD800, 0xE000)],
    "\N{REPLACEMENT CHARACTER}",
)
_VOID = frozenset({"img", "input", "br", "hr"})


class Markup(str):
    """Text that is already safe to write out."""

    __slots__ = ()


Content = Union[str, bool, None, Iterable["Content"]]  # noqa: UP007
Attribute = str | float | bool | None

NOTHING = Markup()


class Piece(NamedTuple):
    """One part of a layer, drawn round `at`. The page moves it without drawing it again."""

    markup: Markup
    at: Point | None = None

    @property
    def shift(self) -> str | None:
        return f"translate({num(self.at[0])} {num(self.at[1])})" if self.at else None


def tag(element: str, /, *children: Content, **attributes: Attribute) -> Markup:
    """Underscores in an attribute's name become dashes, and `cls` is its class."""
    written = element
    for name, value in attributes.items():
        if value is None or value is False:
            continue
        text = "" if value is True else escaped(value) if isinstance(value, str) else num(value)
        written += f' {_attribute_name(name)}="{text}"'
    if element in _VOID:
        return Markup(f"<{written}>")
    return Markup(f"<{written}>{joined(children)}</{element}>")


@cache
def _attribute_name(name: str) -> str:
    return "class" if name == "cls" else name.strip("_").replace("_", "-")


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return Markup(escaped(content))
    if content is None or isinstance(content, bool):
        return NOTHING
    return Markup("".join(map(joined, content)))


def placed(pieces: Iterable[Piece]) -> Markup:
    return joined(tag("g", p.markup, transform=p.shift) if p.at else p.markup for p in pieces)


def escaped(text: str) -> str:
    if not text.isprintable():
        text = text.translate(_UNWRITABLE)
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("'", "&#39;")


def num(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def line(points: Sequence[Point] | Corners, closed: bool = False) -> str:
    """Path data through the points."""
    if not points:
        return ""
    return "M" + coordinates(points) + "Z" * closed


def circle(center: Point, radius: float) -> str:
    """Path data for a circle."""
    return f"M{coordinates([(center[0] - radius, center[1])])}{_arcs(radius)}"


@lru_cache(maxsize=32)
def _arcs(radius: float) -> str:
    arc = f"a{radius:.3f} {radius:.3f} 0 1 0"
    return f"{arc} {2 * radius:.3f} 0{arc} {-2 * radius:.3f} 0"


def path(data: str, cls: str) -> Markup:
    """For path data and classes that we made ourselves, which need no escaping."""
    return Markup(f'<path class="{cls}" d="{data}"/>') if data else NOTHING


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}\N{HORIZONTAL ELLIPSIS}"
