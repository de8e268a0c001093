"""Cross-sections of a picture, and how much each looks like that of a wall along the rows.

A section is folded about its middle, as a wall has the floor now on one side and now on the other.
It is compared after whitening, so what varies all over the picture counts for little.
"""

from math import sqrt

from defilade.geometry.kernel.planes import Plane
from defilade.geometry.kernel.scatters import Scatter

# In pixels, to each side. A wall's core is alike whatever stands beside it.
SECTION_REACH = 5
_CORE_VALUES = 12
# A likeness of 1 is this in a plane of them.
FULL_LIKENESS = 200


class Sections:
    """Light, redness, blueness and roughness, each averaged along the rows."""

    width: int
    height: int
    _planes: list[Plane]

    def __init__(self, planes: list[Plane]) -> None:
        self._planes = planes
        self.width, self.height = planes[0].width, planes[0].height

    def section(self, x: int, y: int) -> bytearray:
        values: bytearray = bytearray(4 * SECTION_REACH + 4)
        for away in range(SECTION_REACH + 1):
            above: int = max(0, y - away) * self.width + x
            below: int = min(self.height - 1, y + away) * self.width + x
            for channel in range(4):
                data: bytearray = self._planes[channel].data
                both: int = data[above]
                both += data[below]
                values[4 * away + channel] = both // 2
        return values

    def ridges(self) -> Plane:
        """The weaker of the edges that run close above and close below each place."""
        width: int = self.width
        steps: bytearray = self._steps()
        out: bytearray = bytearray(len(steps))
        for i in range(4 * width, len(steps) - 4 * width):
            above: int = max(steps[i - 2 * width], steps[i - 3 * width], steps[i - 4 * width])
            below: int = max(steps[i], steps[i + width], steps[i + 2 * width])
            out[i] = above if above < below else below
        return Plane(width, self.height, out)

    def _steps(self) -> bytearray:
        out: bytearray = bytearray(self.width * self.height)
        apart: int = 2 * self.width
        for channel in range(3):
            data: bytearray = self._planes[channel].data
            for i in range(len(out) - apart):
                step: int = data[i]
                step -= data[i + apart]
                step = out[i] + (step if step > 0 else -step)
                out[i] = step if step < 255 else 255
        return out


class Pattern:
    """A whitened section to look for."""

    values: list[float]
    size: float
    core_size: float
    _whole: float
    _core: float

    def __init__(self, values: list[float]) -> None:
        self.values = values
        self.size = sqrt(sum([value * value for value in values])) + 1e-9
        self.core_size = sqrt(sum([value * value for value in values[:_CORE_VALUES]])) + 1e-9


def likenesses(
    sections: Sections, ridges: Plane, least: int, scatter: Scatter, patterns: list[Pattern], y: int
) -> bytearray:
    """For one row, where its ridge is at least so high. A faint copy of a pattern is less like."""
    out: bytearray = bytearray(sections.width)
    # Sections overlap by half, so every other one will do.
    before: int = 0
    for half in range(sections.width // 2):
        x: int = 2 * half + 1
        level: int = 0
        if ridges.data[y * sections.width + x] >= least:
            like: float = FULL_LIKENESS * _likeness(sections.section(x, y), scatter, patterns)
            level = int(like)
        out[x - 1], out[x], before = (before + level) // 2, level, level
    return out


def _likeness(section: bytearray, scatter: Scatter, patterns: list[Pattern]) -> float:
    pattern: Pattern
    for pattern in patterns:
        pattern._whole = 0.0
    size: float = 0.0
    core_size: float = 0.0
    for i in range(scatter.size):
        value: float = scatter.row(section, i)
        size += value * value
        if i < _CORE_VALUES:
            core_size = size
        for pattern in patterns:
            wanted: float = pattern.values[i]
            pattern._whole += wanted * value
            if i < _CORE_VALUES:
                pattern._core = pattern._whole
    size, core_size = sqrt(size), sqrt(core_size)
    whole: float = 0.0
    core: float = 0.0
    for pattern in patterns:
        whole = max(whole, pattern._whole / pattern.size / max(size, pattern.size))
        core = max(core, pattern._core / pattern.core_size / max(core_size, pattern.core_size))
    return 0.75 * whole + 0.25 * core
