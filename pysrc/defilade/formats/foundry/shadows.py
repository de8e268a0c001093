"""The global light, and the regions where the level of darkness puts it out or lets it in."""

from collections.abc import Sequence
from math import inf
from typing import Any

from defilade.formats.foundry.canvas import Canvas
from defilade.formats.foundry.document import Document
from defilade.formats.foundry.floors import Floor
from defilade.formats.foundry.regions import Shadow
from defilade.formats.foundry.shapes import corners, traced
from defilade.formats.imported import Report
from defilade.geometry.patches import Patch, keyholed
from defilade.geometry.plane import bounds


def ambient_of(document: Document, shadows: Sequence[Shadow], report: Report) -> str:
    """A dark scene with a lit region is lit, and all but that region is in ordinary darkness."""
    lit = [shadow.darkness for shadow in shadows if document.light_at(shadow.darkness) != "dark"]
    darkness = min(lit) if lit and document.ambient == "dark" else document.darkness or 0
    ambient = document.light_at(darkness)
    if ambient == "dark":
        report.remark("The scene has no global light, so it is dark. Menu > Scene has the switch.")
    elif ambient == "dim":
        report.remark(f"Guessed: a darkness level of {darkness:g} is dim light.")
    if ambient != document.ambient:
        report.remark(
            "The global light reaches only some regions. Darkness is drawn over the rest."
        )
    unlike = sum(document.light_at(level) != ambient for level in lit)
    report.left_out(f"region~ of {'dim' if ambient == 'bright' else 'bright'} light", unlike)
    return ambient


def is_bright_throughout(document: Document, shadows: Sequence[Shadow]) -> bool:
    return document.ambient == "bright" and all(
        document.light_at(shadow.darkness) != "dark" for shadow in shadows
    )


def unlit_on(
    document: Document, floor: Floor, shadows: Sequence[Shadow], canvas: Canvas
) -> list[dict[str, Any]]:
    """Where regions overlap, Foundry takes the least darkness."""
    here = [shadow for shadow in shadows if floor.has(shadow.region)]
    lit = [shadow for shadow in here if document.light_at(shadow.darkness) != "dark"]
    dark: list[tuple[Patch, float | None, float | None, float]] = []
    if document.ambient != "dark":
        dark = [(s.patch, s.region.bottom, s.region.top, s.darkness) for s in here if s not in lit]
    elif any(document.light_at(shadow.darkness) != "dark" for shadow in shadows):
        whole = bounds([canvas.frame[:2], canvas.frame[2:]], max(1, max(canvas.pad) / canvas.cell))
        dark = [([(corners(whole), False)], None, None, inf)]
    regions = []
    for patch, bottom, top, darkness in dark:
        low = floor.bottom if bottom is None else max(bottom, floor.bottom)
        high = min(inf if top is None else top, floor.next_up)
        heights = {
            name: (height - floor.bottom) * canvas.scale
            for name, height in (("bottom", low), ("top", high))
            if floor.bottom < height < inf
        }
        lighter = [shadow.patch for shadow in lit if shadow.darkness < darkness]
        rings = traced([patch, *lighter], lambda over: over == {0}) if low < high else []
        regions += [{"kind": "unlit", "points": points, **heights} for points in keyholed(rings)]
    return regions
