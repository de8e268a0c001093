"""What the players' screen shows."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, row
from defilade.page.state.screen_settings import open_teams
from defilade.render.markup import Content, shortened, tag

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
    settings, known = app.screen, open_teams(app.viewer.scene)
    team = settings.team if settings.team in known else None
    choices = [("", "Nobody")] * (team is None) + [(name, shortened(name, 30)) for name in known]

    def setting(entry: FormField) -> Content:
        return field(entry, getattr(settings, entry.name), ["screen-setting", entry.name])

    absent = f"{settings.team} is not on this map" if settings.team else "No token has a team"
    return [
        team is None and tag("p", f"{absent}, so the screen shows only fog.", cls="warning"),
        setting(FormField("team", "Team", "choice", choices)),
        setting(_FOLLOWS),
        setting(_TRUE_SIZE),
        settings.true_size and setting(_INCHES),
        aside("For full screen, click anywhere in that window. Escape leaves it."),
        row(
            team and button("Explored ground", ["explored-for", team], "eye"),
            button("Close the screen", ["close-screen"], "close"),
        ),
    ]
