"""Cuts a team's pictures with Pillow. The page never gets this module: see web/js/cutter.js."""

from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image

from defilade.formats.pictures import media_type
from defilade.formats.pixels import as_shown
from defilade.players.art import Cut


def cut_picture(cut: Cut) -> str:
    """A data URL, of the same type as the whole picture, and with none of its metadata."""
    data = b64decode(cut.url.partition(",")[2])
    kind = media_type(data) or ""
    whole = as_shown(data, kind).convert("RGB" if kind == "image/jpeg" else "RGBA")
    frame, *blocks = (
        tuple(round(part * whole.size[i % 2]) for i, part in enumerate(box))
        for box in (cut.frame, *cut.blocks)
    )
    left, top, right, bottom = frame
    kept = Image.new(whole.mode, (max(1, right - left), max(1, bottom - top)))
    for x0, y0, x1, y1 in blocks:
        kept.paste(whole.crop((x0, y0, x1, y1)), (x0 - left, y0 - top))
    kept.save(stream := BytesIO(), kind.removeprefix("image/"), quality=90)
    return f"data:{kind};base64,{b64encode(stream.getvalue()).decode()}"
