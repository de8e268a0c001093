"""The words that tell a player that a link does not follow the GM's map."""

from defilade.scene.model import Scene
from defilade.scene.steps import only_step


def snapshot_words(scene: Scene) -> str:
    """Say that a players' copy is a snapshot and, in a fight, of which round."""
    moment = scene.turns or only_step(scene)
    number = moment.round if moment else 0
    lead = f"Snapshot of round {number}" if number else "Snapshot of the map"
    return f"{lead}. It does not update."
