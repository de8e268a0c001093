"""Takes the tokens' icons out of the pinned set, for the site and for pictures drawn without it."""

import json
import re
from collections.abc import Callable
from functools import cache

from defilade.render import icon_shapes
from defilade.scene.icons import icons
from defilade.scene.model import Scene
from defilade.site import pins
from defilade.site.downloads import fetch
from defilade.site.errors import BuildError
from defilade.site.files import Files, untarred

_ONE_PATH = re.compile(r'<path fill="currentColor" d="([\w\s.,-]+)"/>')


def icons_file(package: Files) -> bytes:
    """icons.json, with the path data of each icon that tokens can wear."""
    every, outlines = json.loads(package["icons.json"])["icons"], {}
    for name in icons():
        found = _ONE_PATH.fullmatch(every[name]["body"]) if name in every else None
        if found is None:
            raise BuildError(f"{pins.ICONS.filename} has no icon {name} that is a single path.")
        outlines[name] = found[1]
    return json.dumps(outlines, separators=(",", ":")).encode()


def load_icons_for(scene: Scene, tell: Callable[[str], None]) -> None:
    """Load the outlines if the scene needs them. If they cannot be had, say so and go on."""
    tokens = [*scene.tokens, *(token for step in scene.steps for token in step.tokens or ())]
    if icon_shapes.are_loaded() or not any(token.icon in icons() for token in tokens):
        return
    if problem := _load_once():
        tell(f"Tokens show their initials, and not their icons. {problem}")


@cache
def _load_once() -> str | None:
    """What went wrong, if anything. A wiki with many maps and no network waits only once."""
    try:
        archive = fetch(pins.ICONS, lambda _: None, pauses=())
    except (BuildError, OSError) as error:
        return str(error)
    icon_shapes.load(icons_file({"icons.json": untarred(archive)["package/icons.json"]}))
    return None
