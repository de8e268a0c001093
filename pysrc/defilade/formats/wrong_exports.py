"""Files of map makers that Defilade cannot read, from tools that can export one that it can."""

import re
from typing import Any

from defilade.scene.errors import SceneError

_CHAT_COMMAND = re.compile(r"[\s\ufeff]*+!dungeonalchemist\b", re.IGNORECASE)
_ALCHEMIST = (
    "this is Dungeon Alchemist's export for Roll20. In Dungeon Alchemist, export the map for "
    "Foundry instead, and open the .json file together with its picture"
)
_DUNGEONDRAFT = (
    "this is Dungeondraft's own save. In Dungeondraft, choose Export and then Universal VTT, "
    "and open the .dd2vtt file"
)


class WrongExportError(SceneError):
    """Its message names the tool, and the export to use."""


def check_text(text: str) -> None:
    """Refuses the Roll20 export as it is saved: a chat command with the JSON after it."""
    if _CHAT_COMMAND.match(text):
        raise WrongExportError(_ALCHEMIST)


def check_document(data: dict[str, Any]) -> None:
    walls, world = data.get("walls"), data.get("world")
    first = walls[0] if isinstance(walls, list) and walls else None
    if isinstance(first, dict) and "c" in first:
        return
    if walls is not None and (
        "pixelsPerTile" in data or (isinstance(first, dict) and "wall3D" in first)
    ):
        raise WrongExportError(_ALCHEMIST)
    if "header" in data and isinstance(world, dict) and "levels" in world:
        raise WrongExportError(_DUNGEONDRAFT)
