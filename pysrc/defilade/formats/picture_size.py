"""A picture's size as Chromium shows it, read with Pillow. The page never gets this module."""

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

from defilade.scene.errors import SceneError

_READERS: dict[str, type[ImageFile.ImageFile]] = {
    "image/png": PngImageFile,
    "image/jpeg": JpegImageFile,
    "image/webp": WebPImageFile,
}
_FAULTS = (OSError, SyntaxError, ValueError, IndexError, struct.error)
# Pillow stops where the pixels start, and would have to decode them to miss the end.
_ENDS = {"image/png": b"\0\0\0\0IEND", "image/jpeg": b"\xff\xd9"}
_SETTINGS = Lock()


def shown_size(data: bytes, media_type: str) -> tuple[int, int]:
    """No pixel is decoded, so a huge map takes no longer than reading its bytes."""
    stream = BytesIO(data)
    with _lenient(), suppress(*_FAULTS):
        image = _READERS[media_type](stream)
        if media_type not in _ENDS or data.find(_ENDS[media_type], stream.tell()) >= 0:
            return (image.height, image.width) if _is_sideways(image) else image.size
    raise SceneError("the picture is damaged or cut short")


def _is_sideways(image: Image.Image) -> bool:
    """Chromium turns no WebP, and heeds neither XMP nor EXIF that comes after a PNG's pixels."""
    exif = Image.Exif()
    with suppress(*_FAULTS):
        exif.load(image.info.get("exif", b""))
        return image.format != "WEBP" and exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return False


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
