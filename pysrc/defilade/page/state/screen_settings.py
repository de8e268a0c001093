"""What the GM has chosen for the players' screen."""

from dataclasses import dataclass, field

from defilade.page.state.host import Host
from defilade.page.state.layout import Layout
from defilade.page.state.party import team_on_show
from defilade.scene.model import Scene


@dataclass
class ScreenSettings:
    """`inches` is the diagonal of its display, which `true_size` needs."""

    # Counts the times that a window has asked for everything afresh. It is 0 while there is none.
    window: int = 0
    # A team that it shows in place of the party, and the id of the scene that this was chosen for.
    chosen_team: str | None = None
    chosen_for: str = ""
    follows: bool = False
    true_size: bool = False
    inches: float | None = None
    # Clockwise, for a screen that lies on the table or stands upright.
    quarter_turns: int = 0
    # Where that window looks.
    layout: Layout = field(default_factory=Layout)

    def team(self, scene: Scene) -> str | None:
        """The team whose copy it shows. With None it shows only fog."""
        return team_on_show(scene, self.chosen_team)

    def follow_party(self, host: Host) -> None:
        if self.chosen_team is not None:
            self.chosen_team = None
            self.remember(host)

    def remember(self, host: Host) -> None:
        """Have the browser keep the arguments that bring these settings back after a reload."""
        chosen = self.chosen_team and f"{self.chosen_for}\n{self.chosen_team}"
        kept = [chosen, self.follows, self.true_size, self.inches, self.quarter_turns]
        host.ask("remember-screen", kept)
