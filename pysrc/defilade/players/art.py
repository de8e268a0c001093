"""A copy's art and portraits, made afresh from the pixels that its readers may see.

The rest of the pixels are gone, and so is all else that was in the GM's files, such as EXIF. Even a
picture's hash would tell of those, so each gets a key that follows from the copy alone.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple
from zlib import crc32

from defilade.geometry.plane import Box, bounds
from defilade.players.exploring import remembered
from defilade.players.sight import on
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import Picture, Scene, Token
from defilade.scene.storeys import elevation_of, from_the_bottom, picture_on, with_picture

_ALL: Box = (0, 0, 1, 1)
# In squares.
_NARROWEST = 0.01


class Cut(NamedTuple):
    """Of the picture at `url`, the `blocks` within `frame`. Both are in parts of its sides.

    `key` is the new picture's, and tells nothing about the old. A later cut for the same `place`
    takes over from this one. `lies_at` is where the old picture is on the map.
    """

    url: str
    key: str
    place: str
    frame: Box = _ALL
    blocks: Sequence[Box] = (_ALL,)
    lies_at: Box | None = None
    # Whether nothing shows through it.
    lowest: bool = False


# It gives the address of the new picture, or None if the old one cannot be read.
Cutter = Callable[[Cut], str | None]


def with_art_cut(copy: Scene, make: Cutter) -> Scene:
    """The copy with new pictures: a team's of its explored ground, and any other's of all."""
    ground, blocks = remembered(copy, copy.audience), dict[str | None, list[Box]]()
    for storey in from_the_bottom(copy):
        if picture := picture_on(copy, storey):
            known = on(ground, storey).within(picture.box)
            blocks[storey] = [picture.box] if copy.audience is None else list(known.blocks())
    return with_art_in(copy, blocks, make)


def with_art_in(scene: Scene, blocks: Mapping[str | None, Sequence[Box]], make: Cutter) -> Scene:
    """The scene with new portraits, and with each storey's art only where its blocks are."""
    keys = _portrait_keys(scene)
    cuts = [
        Cut(scene.assets[old], key, f"portrait {key}")
        for old, key in keys.items()
        if old in scene.assets
    ]
    new = _with_portraits(scene, keys)
    for storey in from_the_bottom(scene):
        if (old := picture_on(scene, storey)) is None:
            continue
        kept = [part for block in blocks.get(storey, ()) if (part := _overlap(block, old.box))]
        if not kept:
            new = with_picture(new, storey, None)
            continue
        frame = bounds([corner for block in kept for corner in (block[:2], block[2:])])
        key = _key(storey, kept)
        new = with_picture(new, storey, _placed(old, frame, key))
        if old.hash in scene.assets:
            cuts.append(
                Cut(
                    url=scene.assets[old.hash],
                    key=key,
                    place=f"storey {storey}",
                    frame=_in_parts(old, frame),
                    blocks=[_in_parts(old, block) for block in kept],
                    lies_at=old.box,
                    lowest=elevation_of(scene, storey) <= 0,
                )
            )
    assets = {cut.key: url for cut in cuts if (url := make(cut))}
    return new if not (assets or new.assets) else new.model_copy(update={"assets": frozen(assets)})


def _portrait_keys(scene: Scene) -> dict[str, str]:
    """A new key for each portrait, after the first token that has it."""
    keys: dict[str, str] = {}
    for tokens in (scene.tokens, *(step.tokens or () for step in scene.steps)):
        for token in tokens:
            if token.portrait and token.portrait not in keys:
                # In another step, the same token may have had another.
                tries = (_key(token.id, token.name, number) for number in count())
                keys[token.portrait] = next(key for key in tries if key not in keys.values())
    return keys


def _with_portraits(scene: Scene, keys: Mapping[str, str]) -> Scene:
    def renamed(tokens: Sequence[Token]) -> dict[str, tuple[Token, ...]]:
        return {
            "tokens": tuple(
                t.model_copy(update={"portrait": keys[t.portrait]}) if t.portrait else t
                for t in tokens
            )
        }

    if not keys:
        return scene
    scene = scene.model_copy(update=renamed(scene.tokens))
    steps = (s.model_copy(update=renamed(s.tokens)) if s.tokens else s for s in scene.steps)
    return scene.model_copy(update={"steps": tuple(steps)}) if scene.steps else scene


def _placed(old: Picture, frame: Box, key: str) -> Picture:
    left, top, right, bottom = frame
    size = {"width": round(right - left, 6), "height": round(bottom - top, 6)}
    if old.pixels:
        size["pixels"] = max(1, round(old.pixels * (right - left) / old.width))
    return edits.make(Picture, hash=key, x=left, y=top, **size)


def _overlap(one: Box, other: Box) -> Box | None:
    left, top = map(max, one[:2], other[:2])
    right, bottom = map(min, one[2:], other[2:])
    if min(right - left, bottom - top) < _NARROWEST:
        return None
    return float(left), float(top), float(right), float(bottom)


def _key(*facts: object) -> str:
    return f"{crc32(repr(facts).encode()):08x}"


def _in_parts(picture: Picture, box: Box) -> Box:
    left, right = (min(1.0, max(0.0, (x - picture.x) / picture.width)) for x in box[::2])
    top, bottom = (min(1.0, max(0.0, (y - picture.y) / picture.height)) for y in box[1::2])
    return left, top, right, bottom
