"""Naming the scene's party, and doing what needs one."""

from defilade.editor.rights import Right
from defilade.page.app import App
from defilade.page.commands.handler import Commands, needing
from defilade.page.commands.players_screen import explored_for
from defilade.page.commands.viewing import view_as
from defilade.page.state.layout import NeedsParty
from defilade.page.state.party import present_party
from defilade.scene import edits
from defilade.scene.model import Scene, check_team

_NEEDING_A_PARTY = {"view-as": view_as, "explored-for": explored_for}


def _name_party(app: App, team: str, then: NeedsParty | None = None) -> None:
    """Name it, or with a blank take the name away. No Undo changes it."""
    document = app.document
    party = check_team(document.scene, team) if team else None
    # A program may have loaded other scenes into the same home, and they keep their own.
    steps = (*document.past, document.now, *document.future)
    ours = {id(step.scene) for step in steps if step.opening is document.now.opening}

    def named(scene: Scene) -> Scene:
        # A team's copy that the GM edits is hers now, and its audience would outrank the party.
        return edits.amend(scene, party=party, audience=None) if id(scene) in ours else scene

    document.rewrite(document.home, named)
    app.screen.follow_party(app.host)
    if then:
        _for_party(app, then)


def _for_party(app: App, command: NeedsParty) -> None:
    """Run a command on the party, or ask for one first."""
    if party := present_party(app.document.scene):
        _NEEDING_A_PARTY[command](app, party)
    else:
        app.hand.cancel()
        app.layout.dialog, app.layout.needs_party = "party", command


COMMANDS: Commands = needing(Right.EDIT, {"party": _name_party, "for-party": _for_party})
