"""The question of which team the players play."""

from defilade.page.panels.notices import standing_notice
from defilade.page.panels.widgets import aside, button, row
from defilade.render.markup import NOTHING, Content, Markup, shortened, tag
from defilade.scene.model import Scene, teams

_QUESTION = "Which team do the players play?"


def question(scene: Scene, *then: str) -> Content:
    """For a dialog. `then` names a command that waits for the answer."""
    if not teams(scene):
        return tag(
            "p",
            "Players get only what their team knows, and no token has a team yet. "
            "Select each of their tokens, and set its Team under Edit.",
        )
    return [
        tag("p", tag("b", _QUESTION)),
        row(_answers(scene, *then)),
        aside("They get only what it knows. You can change this under Menu > Scene."),
    ]


def screen_question(scene: Scene) -> Markup:
    """For the map, while the players' screen waits for the answer."""
    if not teams(scene):
        return NOTHING
    lines = _QUESTION, "Until you say, their screen shows only fog."
    return standing_notice("notice-party", lines, _answers(scene))


def _answers(scene: Scene, *then: str) -> Content:
    return [
        button(tag("bdi", shortened(team, 30)), ["party", team, *then])
        for team in sorted(teams(scene), key=str.casefold)
    ]
