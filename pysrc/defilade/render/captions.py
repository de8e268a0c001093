"""Which tokens get words on the map, and which words."""

from collections.abc import Iterable, Iterator, Sequence

from defilade.render import chips, names, tokens
from defilade.render.labels import Label
from defilade.render.markup import shortened
from defilade.rules.battlefield import Battlefield
from defilade.scene.model import Token
from defilade.scene.storeys import elevation_of, label_of
from defilade.studies.badges import Badge
from defilade.world.figures import Figure

_LONGEST_NAME = 18
# In a larger crowd the names would hide the map.
_MOST_NAMED = 60


def of_the_pair(
    field: Battlefield, source: str | None, target: str | None, badge: Badge | None
) -> Iterator[Label]:
    attacker, aimed = (_token(field, key) for key in (source, target))
    if aimed and badge:
        words = chips.badge_words(badge, field.table)
        words += " (GM)" * (field.ruled_rank(source or "", aimed.id) is not None)
        cls = f"pill heat-{chips.heat(badge.rank, field.table)}"
        yield _label(field, aimed, cls, attacker, words)
    elif aimed:
        yield _label(field, aimed, "plate", attacker)
    if attacker:
        yield _label(field, attacker, "plate", aimed)


def of_one(field: Battlefield, token: Token) -> Label:
    return _label(field, token, "plate", None)


def of_the_rest(
    field: Battlefield, shown: Sequence[Figure], but: Iterable[str | None]
) -> list[Label]:
    """Only a name, and only where there is room right beside its token."""
    scene, named = field.scene, set(but)
    short = names.short_names(scene, _LONGEST_NAME)
    return [
        Label(one.id, one.center, one.size, (short[one.id],), "plate", leader=False)
        for one in (shown if len(shown) <= _MOST_NAMED else ())
        if one.id not in named
    ]


def _label(
    field: Battlefield, token: Token, cls: str, other: Token | None, words: str = ""
) -> Label:
    name = names.short_names(field.scene, _LONGEST_NAME)[token.id]
    state = ", ".join([*tokens.states(token), *_place(field, token)])
    # Under a grade it would read as part of it: "Half crouched".
    lines = tuple(filter(None, [name, words, f"({state})" if state and words else state]))
    away = (other.x, other.y) if other else None
    return Label(token.id, (token.x, token.y), token.size, lines or ("?",), cls, away)


def _place(field: Battlefield, token: Token) -> Iterator[str]:
    """Its storey, and its height above that."""
    scene, grid = field.scene, field.grid
    height = field.figures[token.id].feet / grid.feet_per_unit - elevation_of(scene, token.storey)
    if token.storey is not None or (scene.storeys and round(height, 1)):
        yield shortened(label_of(scene, token.storey), _LONGEST_NAME)
    if round(height, 1):
        yield f"{round(height, 1):+g} {grid.units}"


def _token(field: Battlefield, key: str | None) -> Token | None:
    figure = field.figures.get(key or "")
    return figure.token if figure else None
