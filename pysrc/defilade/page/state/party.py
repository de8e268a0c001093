"""The scene's party, as the page goes by it."""

from defilade.scene.model import Scene, teams


def named_party(scene: Scene) -> str | None:
    """The team whose copy players get unless the GM chooses otherwise. It is never guessed."""
    return scene.audience or scene.party or None


def present_party(scene: Scene) -> str | None:
    """The party, if a token is in it. With None the page has to ask."""
    party = named_party(scene)
    return party if party in teams(scene) else None


def team_on_show(scene: Scene, chosen: str | None) -> str | None:
    """The team that was `chosen` in place of the party, or else that. None if it has no token."""
    if chosen is None:
        return present_party(scene)
    return chosen if chosen in teams(scene) else None
