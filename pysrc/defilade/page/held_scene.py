"""The mark by which a single file's scene opens as a player's page.

A team's copy names its audience, and needs none. A copy of the whole map looks like any scene.
"""

from defilade.scene.model import Scene

_MARK = "for_players"


def marked_for_players(copy: Scene) -> Scene:
    return copy if copy.audience is not None else copy.model_copy(update={_MARK: True})


def players_part(scene: Scene) -> Scene | None:
    """The scene without its mark, if it is a copy for players."""
    if scene.model_extra.get(_MARK) is True:
        fields = {name: vars(scene)[name] for name in scene.model_fields_set & vars(scene).keys()}
        return Scene.model_construct(**fields)
    return scene if scene.audience is not None else None
