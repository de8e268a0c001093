"""The four stages of visibility, and what causes each."""

from typing import Final, Literal

StageId = Literal["clearly-visible", "lightly-obscured", "heavily-obscured", "unseen"]

CLEAR: Final = "clearly-visible"
LIGHT: Final = "lightly-obscured"
HEAVY: Final = "heavily-obscured"
UNSEEN: Final = "unseen"
STAGES: Final[tuple[StageId, ...]] = CLEAR, LIGHT, HEAVY, UNSEEN

# The stage that each cause brings, unless a game says otherwise.
OBSCUREMENT: Final[dict[str, StageId]] = {
    "dim": LIGHT,
    "mist": LIGHT,
    "thin-smoke": LIGHT,
    "foliage": HEAVY,
    "fog": HEAVY,
    "dark": UNSEEN,
    "darkness": UNSEEN,
    "too-far": UNSEEN,
    "invisible": UNSEEN,
    "see-invisible": CLEAR,
    "blinded": UNSEEN,
    "no-sight": UNSEEN,
}
