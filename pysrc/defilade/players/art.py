"""A team's copy with its pictures cut to the explored ground. The rest of their pixels are gone."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from defilade.geometry.plane import Box
from defilade.players.exploring import remembered
from defilade.players.sight import on
from defilade.scene import edits
from defilade.scene.frozen import frozen
from defilade.scene.model import Picture, Scene
from defilade.scene.storeys import elevation_of, from_the_bottom, picture_on, with_picture


class Cut(NamedTuple):
    """Of the picture at `url`, the `blocks` within `frame`. Both are in parts of its sides.

    `key` tells one cut from another, and nothing about the picture.
    """

    storey: str | None
    # Whether no other storey shows through it.
    lowest: bool
    url: str
    key: str
    frame: Box
    blocks: list[Box]


def with_art_cut(copy: Scene, make: Callable[[Cut], str]) -> Scene:
    """`make` gives the address of a cut picture. Even a picture's hash would tell of the rest."""
    if copy.audience is None:
        return copy
    ground, scene, assets = remembered(copy, copy.audience), copy, dict(copy.assets)
    for storey in from_the_bottom(copy):
        if (old := picture_on(copy, storey)) is None:
            continue
        whole = old.box
        cells = on(ground, storey).within(whole)
        left, top = map(max, whole[:2], cells.box[:2])
        right, bottom = map(min, whole[2:], cells.box[2:])
        assets.pop(old.hash, None)
        if not cells or min(right - left, bottom - top) < 0.01:
            scene = with_picture(scene, storey, None)
            continue
        frame = _in_parts(old, (left, top, right, bottom))
        blocks = [_in_parts(old, block) for block in cells.blocks()]
        key = f"{crc32(repr((storey, whole, blocks)).encode()):08x}"
        size = {"width": round(right - left, 6), "height": round(bottom - top, 6)}
        pixels = old.pixels and {"pixels": max(1, round(old.pixels * (frame[2] - frame[0])))}
        new = edits.make(Picture, hash=key, x=left, y=top, **size, **(pixels or {}))
        scene = with_picture(scene, storey, new)
        if old.hash in copy.assets:
            assets[key] = make(
                Cut(
                    storey,
                    elevation_of(copy, storey) <= 0,
                    copy.assets[old.hash],
                    key,
                    frame,
                    blocks,
                )
            )
    faces = {token.portrait for token in copy.tokens}
    assets |= {key: url for key, url in copy.assets.items() if key in faces}
    return scene.model_copy(update={"assets": frozen(assets)})


def _in_parts(picture: Picture, box: Box) -> Box:
    left, right = (min(1.0, max(0.0, (x - picture.x) / picture.width)) for x in box[::2])
    top, bottom = (min(1.0, max(0.0, (y - picture.y) / picture.height)) for y in box[1::2])
    return left, top, right, bottom
