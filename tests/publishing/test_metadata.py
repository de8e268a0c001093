"""What the GM's picture files hold besides their pixels stays with her."""

from base64 import b64decode, b64encode
from hashlib import sha256
from io import BytesIO

import pytest
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from tests.formats.samples import duel


def art(kind, words, orientation=1):
    """Red on the left and blue on the right, with the words wherever the format has room."""
    image = Image.new("RGB", (64, 32), "red")
    image.paste("blue", (32, 0, 64, 32))
    exif, chunks = Image.Exif(), PngInfo()
    exif[ExifTags.Base.ImageDescription], exif[ExifTags.Base.Orientation] = words, orientation
    chunks.add_text("Comment", words)
    about = {"exif": exif, "xmp": words.encode(), "comment": words, "pnginfo": chunks}
    image.save(stream := BytesIO(), kind, **about)
    data = stream.getvalue() + words.encode()
    return sha256(data).hexdigest(), f"data:image/{kind};base64,{b64encode(data).decode()}"


def painted(kind, words, orientation=1):
    (key, url), (face, face_url) = art(kind, words, orientation), art(kind, f"{words} face")
    scene = duel(picture={"hash": key, "width": 8, "height": 4}, assets={key: url, face: face_url})
    scene["tokens"][0]["portrait"] = face
    return scene | {"version": 3, "steps": [{"tokens": scene["tokens"]}]}


def bytes_of(url):
    return b64decode(url.partition(",")[2])


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
@pytest.mark.parametrize("flag", ["--team=Blue", "--whole-map"])
def test_metadata_changes_no_byte(publish, outputs, kind, flag):
    other, text = (publish(painted(kind, words), flag) for words in ("other words", "hush"))
    assert text == other
    scene = outputs.scene_in(text)
    assert set(scene.assets) == {scene.picture.hash, scene.tokens[0].portrait}
    assert scene.steps[0].tokens[0].portrait == scene.tokens[0].portrait
    assert not any(b"hush" in bytes_of(url) for url in scene.assets.values())


def test_a_turned_photo_stays_as_it_was_shown(outputs):
    scene = outputs.scene_in(outputs.render(painted("jpeg", "hush", 6), "--whole-map"))
    image = Image.open(BytesIO(bytes_of(scene.assets[scene.picture.hash])))
    assert (image.size, dict(image.getexif())) == ((32, 64), {})
    assert image.getpixel((16, 8))[0] > 200 < image.getpixel((16, 56))[2]


def test_a_picture_that_cannot_be_read_is_left_out_aloud(outputs, capsys):
    scene = duel(picture={"hash": "k", "width": 8, "height": 4})
    text = outputs.render(scene | {"assets": {"k": "data:image/png;base64,hush"}})
    assert ("hush" in text, "Left out: art" in capsys.readouterr().err) == (False, True)
