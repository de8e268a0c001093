"""Pictures that are cut for readers. The browser makes them, and Python has only their names."""

from zlib import crc32

from defilade.page.state.host import Host
from defilade.players.art import Cut, with_art_cut
from defilade.scene.model import ASSET, Scene


class CutArt:
    """A `quick` one is for the players' screen, which must not wait for a picture to be packed."""

    def __init__(self, host: Host, quick: bool = False) -> None:
        self._host, self._quick = host, quick
        self._sources: dict[object, int] = {}

    def __call__(self, copy: Scene) -> Scene:
        return with_art_cut(copy, self._named)

    def _named(self, cut: Cut) -> str:
        # A number, since the players' screen sees the name.
        number = self._sources.setdefault((cut.url, cut.lies_at), len(self._sources))
        name = f"c0{self._quick:d}{number:04x}{cut.key}"
        place = f"{self._quick} {cut.place}"
        return _asked_for(self._host, cut, name, place, flat=self._quick and cut.lowest)


def art_for_export(host: Host, cut: Cut) -> str:
    """The address of art for a file or a picture. None replaces another, as a ZIP needs many."""
    name = f"c1{crc32(repr(cut).encode()):08x}"
    return _asked_for(host, cut, name, place=name, flat=False)


def _asked_for(host: Host, cut: Cut, name: str, place: str, flat: bool) -> str:
    """The browser lets go of the last picture that it made for the same place."""
    host.ask("cut", name, place, cut.url.removeprefix(ASSET), cut.frame, cut.blocks, flat)
    return ASSET + name
