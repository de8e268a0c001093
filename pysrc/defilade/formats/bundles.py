"""Which picture belongs to which map, among files that came in one ZIP or one drop."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from defilade.formats.imported import Choice, Imported
from defilade.formats.pictures import Art, awaiting_art, has_shape_of, media_type, with_art
from defilade.scene.errors import quote
from defilade.scene.storeys import label_of, picture_on, pictures_of

_MOST_NAMED = 5
_MAP_ENDINGS = (".json", ".db", ".ds", "vtt")


class Loose(NamedTuple):
    """A picture file, with the `code` of the scene that rides in it, if one does."""

    path: str
    art: Art
    code: str | None = None

    @property
    def stem(self) -> str:
        return stem(self.path)


def stem(path: str) -> str:
    name = re.split(r"[/\\]", path)[-1]
    return name.rpartition(".")[0] or name


def is_meant_as_map(path: str, data: bytes) -> bool:
    """Whether to say why it did not open. A license or a script needs no excuse."""
    return path.lower().endswith((*_MAP_ENDINGS, ".zip")) or bool(media_type(data))


def some_of(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_NAMED
    return ", ".join(map(quote, paths[:_MOST_NAMED])) + f" and {more:,} more" * (more > 0)


def furnished(
    maps: Sequence[tuple[str, Choice]], art: Sequence[Loose], notes: Sequence[str]
) -> list[Choice]:
    """Each map is given with its file's path. It takes its pictures when it is opened."""
    names = {name for path, c in maps for name in (stem(path), c.name, *map(stem, c.picture_files))}
    claimed = set(map(_key, names))
    # The largest first, which passes over thumbnails.
    art = sorted(art, key=lambda one: -one.art.width * one.art.height)
    free = [one for one in art if _key(one.stem) not in claimed]
    alone = sum(not choice.floor_of for _, choice in maps) == 1

    def opened(path: str, choice: Choice) -> Imported:
        imported = choice.open()
        used = _lay(imported, [choice.name, stem(path)], art, free, alone)
        # Those that are named for the file's other maps are not missed here.
        spare = art if alone and not choice.floor_of else free
        if unused := [one.path for one in spare if one not in used]:
            imported.notes.append(f"Left out, with no place in this map: {some_of(unused)}.")
        imported.notes += notes
        return imported

    found = [choice._replace(open=partial(opened, path, choice)) for path, choice in maps]
    return sorted(found, key=lambda choice: bool(choice.whole))


def _lay(
    imported: Imported, names: list[str], art: Sequence[Loose], free: Sequence[Loose], alone: bool
) -> list[Loose]:
    """By name, then by shape, and an only picture goes to an only map whatever it is like."""
    scene = imported.scene
    wanting = awaiting_art(scene) if pictures_of(scene) else [None]
    chosen: dict[str | None, Loose] = {}
    for storey in wanting:
        own = [stem(imported.picture_files.get(storey, "")), label_of(scene, storey)]
        for name in filter(None, own + names * (storey is None)):
            if found := next((one for one in art if _key(one.stem) == _key(name)), None):
                chosen.setdefault(storey, found)
    left = [one for one in free if one not in chosen.values()]
    still = [storey for storey in wanting if storey not in chosen]
    # Several storeys and several pictures with no names in common would be a blind guess.
    if still and (len(still) == 1 or len(left) == 1):
        storey = None if None in still else still[0]
        place = picture_on(scene, storey)
        fitting = [one for one in left if place and has_shape_of(one.art, place)]
        if fitting or (alone and len(left) == len(art) == 1):
            chosen[storey] = (fitting or left)[0]
    for storey, one in chosen.items():
        imported.scene, note = with_art(imported.scene, one.art, one.stem, storey)
        imported.notes.append(f"{quote(one.path)}: {note}")
    if chosen:
        imported.notes = [note for note in imported.notes if note not in imported.art_notes]
        if lacking := [label_of(scene, storey) for storey in awaiting_art(imported.scene)]:
            imported.notes.append(f"Still without a picture: {some_of(lacking)}.")
    return list(chosen.values())


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name
