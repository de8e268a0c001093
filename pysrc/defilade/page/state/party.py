"""The scene's party, as the page goes by it."""

from defilade.scene.model import Scene, party_of, teams


def present_party(scene: Scene) -> str | None:
    """The party, if a token is in it. With None the page has to ask."""
    party = party_of(scene)
    return party if party in teams(scene) else None
