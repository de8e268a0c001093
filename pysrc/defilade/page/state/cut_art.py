"""A team's cut pictures. The browser makes them, and Python has only their names."""

from defilade.page.state.host import Host
from defilade.players.art import Cut, with_art_cut
from defilade.scene.model import ASSET, Scene


class CutArt:
    """A `quick` one is for the players' screen, which must not wait for a picture to be packed."""

    def __init__(self, host: Host, quick: bool = False) -> None:
        self._host, self._quick = host, quick
        self._sources: dict[str, int] = {}

    def __call__(self, copy: Scene) -> Scene:
        return with_art_cut(copy, self._named)

    def _named(self, cut: Cut) -> str:
        number = self._sources.setdefault(cut.url, len(self._sources))
        name = f"c0{self._quick:d}{number:04x}{cut.key}"
        # Each takes the place of the last for its storey, whose bytes can then go.
        place = f"{self._quick} {cut.storey}"
        flat = self._quick and cut.lowest
        self._host.ask("cut", name, place, cut.url.removeprefix(ASSET), cut.frame, cut.blocks, flat)
        return ASSET + name
