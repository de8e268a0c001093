"""A picture as Chromium shows it, read with Pillow. The page never gets this module."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock

from PIL import ExifTags, Image, ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from defilade.geometry.plane import Box
from defilade.scene.errors import SceneError

_READERS: dict[str, type[ImageFile.ImageFile]] = {
    "image/png": PngImageFile,
    "image/jpeg": JpegImageFile,
    "image/webp": WebPImageFile,
}
_FAULTS = (OSError, SyntaxError, ValueError, IndexError, TypeError, struct.error)
# Pillow stops where the pixels start, and would have to decode them to miss the end.
_ENDS = {"image/png": b"\0\0\0\0IEND", "image/jpeg": b"\xff\xd9"}
_SETTINGS = Lock()
# By EXIF's number for an orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def shown_size(data: bytes, media_type: str) -> tuple[int, int]:
    """No pixel is decoded, so a huge map takes no longer than reading its bytes."""
    stream = BytesIO(data)
    with _lenient(), suppress(*_FAULTS):
        image = _READERS[media_type](stream)
        if media_type not in _ENDS or data.find(_ENDS[media_type], stream.tell()) >= 0:
            return (
                (image.height, image.width) if _orientation(image) in (5, 6, 7, 8) else image.size
            )
    raise SceneError("the picture is damaged or cut short")


def as_shown(data: bytes, media_type: str) -> Image.Image:
    with _lenient(), suppress(*_FAULTS, KeyError):
        image = _READERS[media_type](BytesIO(data))
        turn = _TURNS.get(_orientation(image))
        image.load()
        return image if turn is None else image.transpose(turn)
    raise SceneError("the picture is damaged or cut short")


def on_paper(data: bytes, media_type: str) -> Image.Image:
    """In red, green and blue, and white where it is see-through, as web/js/pixels.js has it."""
    image = as_shown(data, media_type)
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper


def reduced(image: Image.Image, part: Box, size: tuple[int, int]) -> bytes:
    """`part` is in parts of its sides."""
    left, top, right, bottom = (at * image.size[i % 2] for i, at in enumerate(part))
    return image.resize(size, Image.Resampling.BOX, (left, top, right, bottom)).tobytes()


def _orientation(image: Image.Image) -> int:
    """Chromium turns no WebP, and heeds neither XMP nor EXIF that comes after a PNG's pixels."""
    exif = Image.Exif()
    with suppress(*_FAULTS):
        exif.load(image.info.get("exif", b""))
        return 1 if image.format == "WEBP" else int(exif.get(ExifTags.Base.Orientation, 1))
    return 1


@contextmanager
def _lenient() -> Iterator[None]:
    """Lets through huge maps and faulty metadata, as browsers do. Pillow's switches are global."""
    with _SETTINGS, warnings.catch_warnings(action="ignore"):
        before = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
        Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = None, True
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = before
