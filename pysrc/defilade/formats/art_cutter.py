"""Cuts and frames pictures with Pillow. The page never gets this module: see web/js/cutter.js."""

from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image

from defilade.formats.pictures import media_type
from defilade.formats.pixels import as_shown
from defilade.geometry.plane import Box
from defilade.players.art import Cut
from defilade.scene.errors import SceneError


def cut_picture(cut: Cut) -> str:
    """A data URL, of the same type as the whole picture, and with none of its metadata."""
    whole, kind = _decoded(cut.url)
    frame, *blocks = (
        tuple(round(part * whole.size[i % 2]) for i, part in enumerate(box))
        for box in (cut.frame, *cut.blocks)
    )
    left, top, right, bottom = frame
    kept = Image.new(whole.mode, (max(1, right - left), max(1, bottom - top)))
    for x0, y0, x1, y1 in blocks:
        kept.paste(whole.crop((x0, y0, x1, y1)), (x0 - left, y0 - top))
    return _encoded(kept, kind)


def reframed(url: str, frame: Box, size: tuple[int, int]) -> str:
    """The picture in a new one of this size. The frame round it is in parts of its sides."""
    whole, kind = _decoded(url)
    left, top, right, bottom = frame
    wide, tall = size[0] / (right - left), size[1] / (bottom - top)
    sheet = Image.new(whole.mode, size)
    scaled = whole.resize((max(1, round(wide)), max(1, round(tall))))
    sheet.paste(scaled, (round(-left * wide), round(-top * tall)))
    return _encoded(sheet, kind)


def _decoded(url: str) -> tuple[Image.Image, str]:
    try:
        # Browsers do without the padding.
        data = b64decode(url.partition(",")[2] + "==")
    except ValueError:
        raise SceneError("the picture is not valid base64") from None
    kind = media_type(data) or ""
    image = as_shown(data, kind)
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    return image.convert("RGB" if kind == "image/jpeg" else "RGBA"), kind


def _encoded(image: Image.Image, kind: str) -> str:
    image.save(stream := BytesIO(), kind.removeprefix("image/"), quality=90)
    return f"data:{kind};base64,{b64encode(stream.getvalue()).decode()}"
