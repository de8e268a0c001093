"""The example scenes that come with the page."""

from defilade.bundled import folder
from defilade.formats.loader import loads
from defilade.scene.errors import SceneError, quote
from defilade.scene.model import Scene

GALLERY = (
    "standoff",
    "skirmish",
    "crypt-fight",
    "dungeon-doorway",
    "street-firefight",
    "night-infiltration",
    "forest-ambush",
    "bunker",
    "hill-fight",
    "two-storey-inn",
)
WORKED = ("operator-street", "operator-warehouse", "operator-stairwell")


def example(name: str = GALLERY[0]) -> Scene:
    if name not in GALLERY + WORKED:
        raise SceneError(f"there is no example called {quote(name)}")
    return loads((folder("static") / "examples" / f"{name}.json").read_bytes())
