"""The icons' outlines, and their credit. They are no part of the program, and are loaded later.

Until then, tokens show their initials.
"""

import json
from collections.abc import Mapping

from defilade.render.markup import Markup, tag
from defilade.scene.model import Token

SOURCE = "https://game-icons.net"
LICENSE = "https://creativecommons.org/licenses/by/3.0/"
# The set's license.txt names these. Its package does not say who drew which icon.
AUTHORS = (
    "Lorc, Delapouite, John Colburn, Felbrigg, John Redman, Carl Olsen, Sbed, PriorBlue, "
    "Willdabeast, Viscious Speed, Lord Berandas, Irongamer, HeavenlyDog, Lucas, Faithtoken, Skoll, "
    "Andy Meneely, Cathelineau, Kier Heyl, Aussiesim, Sparker, Zeromancer, Rihlsul, Quoting, "
    "Guard13007, DarkZaitzev, SpencerDub, GeneralAce135, Zajkonur, Catsu, Starseeker, "
    "Pepijn Poolman, Pierre Leducq, Caro Asercion and SeregaCthtuf"
)
CREDIT = f"Icons made by {AUTHORS}, from {SOURCE}, under CC BY 3.0 ({LICENSE})."
SHORT_CREDIT = (
    "Icons made by Lorc, Delapouite and others at game-icons.net, "
    "under creativecommons.org/licenses/by/3.0"
)
# Each outline lies in a square of this side.
_SIDE = 512

_outlines: dict[str, str] = {}


def load(text: str | bytes) -> None:
    """Take the outlines from the site's icons.json, which has path data by name."""
    _outlines.update(json.loads(text))


def are_loaded() -> bool:
    return bool(_outlines)


def worn_by(token: Token, assets: Mapping[str, str]) -> str | None:
    """The icon that a token is drawn with. A portrait comes before it."""
    return token.icon if token.icon in _outlines and token.portrait not in assets else None


def shape(name: str, width: float, rise: float = 0) -> Markup:
    """An icon in white, with its middle `rise` above the origin."""
    place = f"translate({-width / 2:.4g} {-width / 2 - rise:.4g}) scale({width / _SIDE:.4g})"
    return tag("path", d=_outlines[name], fill="#ffffff", transform=place, data_icon=name)
