"""A marking's words, in the lines that they are shown in."""

from textwrap import wrap

from defilade.scene.model import Marking

_LETTERS = 26


def lines_of(marking: Marking) -> tuple[str, ...]:
    """A label with no words still shows, or it could not be picked again."""
    lines = wrap(marking.text or "", _LETTERS) or ["?"] * (len(marking.points) == 1)
    return (*lines, *["(secret)"] * marking.secret)
