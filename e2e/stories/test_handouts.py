"""The pictures that the browser makes for readers."""

import json
from io import BytesIO

from PIL import Image

import defilade
from tests.publishing.test_metadata import bytes_of, painted


def art_of(scene):
    return Image.open(BytesIO(bytes_of(scene.assets[scene.picture.hash])))


def test_shared_art_has_no_metadata_and_is_cropped_with_its_picture(desk):
    scene = painted("jpeg", "hush", orientation=6) | {"party": "Blue", "steps": []}
    scene["picture"] |= {"width": 32, "height": 64}
    scene["markings"] = [{"text": "Far off", "points": [[30, 60]]}]
    desk.drop("painted.json", json.dumps(scene).encode())
    desk.reads("#notices", "Opened")
    desk.press("Share", "A file")
    desk.unfold("More options")
    desk.enter("For", "Whole map")
    whole = defilade.loads(desk.download("Download the scene"))
    desk.press("SVG")
    desk.enter("Shows", "The fight")
    svg, png = (defilade.loads(desk.download(kind, f"Download {kind}")) for kind in ("SVG", "PNG"))
    desk.press("Close")

    for copy in (whole, svg):
        assert [b"hush" in bytes_of(url) for url in copy.assets.values()] == [False, False]
    art = art_of(whole)
    assert (art.size, art.getpixel((16, 8))[0] > 200, art.getpixel((16, 56))[2] > 200) == (
        (32, 64),
        True,
        True,
    )
    assert art_of(svg).height < 16
    assert [len(copy.markings) for copy in (whole, svg, png)] == [1, 0, 0]
