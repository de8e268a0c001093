"""What a viewer may do. Every command names the right that it needs."""

from enum import IntEnum


class Right(IntEnum):
    """Each includes those before it."""

    # Aim, measure, study and share what is shown.
    LOOK = 1
    # Move and act with one's own tokens, place their areas, and open doors within reach.
    PLAY = 2
    # Everything: the GM's.
    EDIT = 3
