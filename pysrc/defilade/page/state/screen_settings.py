"""What the GM has chosen for the players' screen."""

from dataclasses import dataclass, field

from defilade.page.state.layout import Layout
from defilade.scene.model import Scene


@dataclass
class ScreenSettings:
    """`inches` is the diagonal of its display, which `true_size` needs."""

    # Counts the times that a window has asked for everything afresh. It is 0 while there is none.
    window: int = 0
    team: str | None = None
    follows: bool = False
    true_size: bool = False
    inches: float | None = None
    # Where that window looks.
    layout: Layout = field(default_factory=Layout)

    @property
    def kept(self) -> list[object]:
        """What outlasts a reload, as the arguments that bring it back."""
        return [self.team, self.follows, self.true_size, self.inches]


def open_teams(scene: Scene) -> list[str]:
    """Those that have a token which is no secret."""
    return list(dict.fromkeys(t.team for t in scene.tokens if t.team and not t.secret))
