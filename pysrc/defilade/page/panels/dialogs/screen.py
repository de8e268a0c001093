"""What the players' screen shows."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.party import question
from defilade.page.panels.widgets import aside, button, field, row
from defilade.render.markup import Content, shortened
from defilade.scene.model import teams

_FOLLOWS = FormField(
    "follows", "Follow my camera", "flag", hint="Otherwise it keeps the team and the fight in view."
)
_TRUE_SIZE = FormField(
    "true_size", "True size", "flag", hint="A square is an inch, and the map holds still."
)
_INCHES = FormField(
    "inches", "Its diagonal, inches", "number", hint="As the TV was sold, or measure the picture."
)


def body(app: App) -> Content:
    settings, scene = app.screen, app.viewer.scene
    team = settings.team(scene)
    whose = FormField("team", "Team", "choice", [(t, shortened(t, 30)) for t in teams(scene)])

    def setting(entry: FormField) -> Content:
        return field(entry, getattr(settings, entry.name), ["screen-setting", entry.name])

    return [
        field(whose, team, ["screen-setting", "team"]) if team else question(scene),
        setting(_FOLLOWS),
        setting(_TRUE_SIZE),
        settings.true_size and setting(_INCHES),
        aside("For full screen, click anywhere in that window. Escape leaves it."),
        row(
            button("Turn it", ["turn-screen"], "turn"),
            team and button("Fog of war", ["explored-for", team], "eye"),
            button("Close the screen", ["close-screen"], "close"),
        ),
    ]
