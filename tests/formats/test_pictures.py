import struct
import subprocess
import sys
import zlib
from base64 import b64encode
from hashlib import sha256

import pytest
from PIL import Image, ImageFile

from defilade import SceneError
from defilade.formats import loader, pictures
from tests.formats.samples import exif, foundry, jpeg, opened, png, saved, uvtt, webp

TURNING_XMP = b'<rdf:Description tiff:Orientation="6"/>'
# e2e/stories/test_files.py checks that Chromium shows each of these at 300 by 200.
KINDS = {
    "png": png(300, 200),
    "png on its side": png(200, 300, before=[(b"eXIf", exif(6))]),
    "png with EXIF too late": png(300, 200, after=[(b"eXIf", exif(6))]),
    "png with a wrong sum on a comment": png(300, 200, b"a\0one").replace(b"one", b"two"),
    "png with a wrong sum on its pixels": png(300, 200)[:-16] + bytes(4) + png(300, 200)[-12:],
    "png with a huge comment": png(
        300, 200, before=[(b"zTXt", b"a\0\0" + zlib.compress(b"a" * 3_000_000))]
    ),
    "jpeg": jpeg(300, 200),
    "jpeg progressive": saved("JPEG", 300, 200, progressive=True),
    "jpeg with more after its end": jpeg(300, 200) + b"more",
    "jpeg with damaged EXIF": saved("JPEG", 300, 200, exif=b"Exif\0\0" + exif(6)[:11]),
    "jpeg with XMP alone": saved("JPEG", 300, 200, xmp=TURNING_XMP),
    "jpeg on its side": jpeg(200, 300, orientation=6),
    "jpeg on its side, little-endian": jpeg(200, 300, orientation=8, order="<"),
    "jpeg upside down": jpeg(300, 200, orientation=3),
    "webp lossy": webp(300, 200),
    "webp lossless": webp(300, 200, b"VP8L"),
    "webp extended": webp(300, 200, b"VP8X"),
    "webp with EXIF": saved("WEBP", 300, 200, exif=exif(6)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_has_the_size_that_a_browser_shows(kind):
    art = pictures.art_from(KINDS[kind])
    assert (art.width, art.height, art.hash) == (300, 200, sha256(KINDS[kind]).hexdigest())
    assert art.url.startswith(f"data:image/{kind.split()[0]};base64,")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("end", [22, -40, -9])
def test_a_picture_cut_short_is_refused(kind, end):
    with pytest.raises(SceneError, match="damaged or cut short"):
        opened(KINDS[kind][:end])


def test_the_end_of_a_thumbnail_is_not_the_end_of_its_jpeg():
    whole = saved("JPEG", 300, 200, exif=b"Exif\0\0" + exif(1) + jpeg(8, 8))
    assert pictures.art_from(whole).width == 300
    with pytest.raises(SceneError, match="damaged or cut short"):
        opened(whole[:-40])


def test_a_map_opens_without_a_jpeg_that_was_cut_short():
    scene, notes = opened(uvtt(image=b64encode(jpeg(80, 60)[:-40]).decode()))
    assert (len(scene.obstacles), scene.assets) == (4, {})
    assert "Left out: the picture, because it is damaged or cut short." in notes


def test_a_map_over_pillows_limit_opens_and_the_limit_stays():
    limit, side = Image.MAX_IMAGE_PIXELS, 16_000
    assert side * side > 2 * limit
    small = webp(8, 8, b"VP8L")
    wide_webp = small[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + small[25:]
    wide_jpeg = jpeg(9, 7).replace(struct.pack(">HH", 7, 9), struct.pack(">HH", side, side), 1)
    for data in (png(side, side), wide_jpeg, wide_webp):
        assert pictures.art_from(data)[2:] == (side, side)
    assert (limit, False) == (Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES)


def test_pillow_loads_only_for_a_picture():
    code = "import sys, defilade.cli.main; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("name", "size", "squares", "why"),
    [
        ("Inn [27x36]", (540, 720), (27, 36), "from the file's name"),
        ("Inn [27x36]", (720, 540), (36, 27), "from the file's name"),
        ("Inn 2x2", (1400, 2100), (10, 15), "fits the picture's size"),
        ("Inn", (997, 499), (30, 15.015), "for want of any clue"),
    ],
)
def test_the_scale_is_guessed_and_the_guess_explained(name, size, squares, why):
    imported = loader.choices_in(png(*size), name)[0].open()
    art = imported.scene.picture
    assert (art.width, art.height) == pytest.approx(squares, abs=1e-3)
    assert why in imported.notes[-1]


def test_an_awaited_picture_falls_into_place():
    scene, _ = opened(foundry(shift=(50, 0)))
    fitted, note = pictures.with_art(scene, pictures.art_from(png(500, 400)), "")
    assert (fitted.picture.x, fitted.picture.width, fitted.picture.pixels) == (-0.5, 10, 500)
    assert not pictures.awaiting_art(fitted)
    assert "stretched" not in note
    assert "stretched" in pictures.with_art(scene, pictures.art_from(png(500, 500)), "")[1]


def test_another_picture_of_the_same_shape_takes_the_old_ones_place():
    night = pictures.art_from(png(160, 120))
    scene, _ = pictures.with_art(opened(uvtt())[0], night, "")
    assert (scene.picture.width, scene.assets) == (8, {night.hash: night.url})
