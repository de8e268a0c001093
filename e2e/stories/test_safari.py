"""Cut art and exported pictures, in a Chromium that is given Safari's faults."""

import json
from base64 import b64decode, b64encode
from hashlib import sha256
from io import BytesIO

import pytest
from PIL import Image

from e2e.stories.conftest import DESKTOP
from e2e.stories.player import Player
from e2e.stories.test_players_screen import crypt
from tests.players.tombs import FLOOR, PIXELS

# A canvas makes PNG when it is asked for WebP. An SVG is drawn without its pictures at first: each
# comes some time after the first drawing, the last one latest.
AS_SAFARI = """
const canvas = HTMLCanvasElement.prototype, { toBlob, toDataURL } = canvas;
const made = (type) => (type === "image/webp" ? "image/png" : type);
canvas.toBlob = function (done, type, quality) { toBlob.call(this, done, made(type), quality) };
canvas.toDataURL = function (type) { return toDataURL.call(this, made(type)) };

const { createObjectURL } = URL, blobs = new Map(), stages = new WeakMap();
URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
};
const src = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
Object.defineProperty(HTMLImageElement.prototype, "src", { ...src, async set(url) {
    if (blobs.get(url)?.type === "image/svg+xml") {
        const text = await blobs.get(url).text();
        const pictures = [...new Set(text.match(/data:image[^"]+/g))];
        const early = await Promise.all(pictures.map(async (_, come) => {
            const svg = pictures.slice(come).reduce((all, one) => all.replaceAll(one, ""), text);
            const image = new Image();
            src.set.call(image, createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
            await image.decode();
            return image;
        }));
        stages.set(this, { early });
    }
    src.set.call(this, url);
} });
globalThis.drawnWithout = 0;
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...where) {
    const stage = stages.get(image);
    if (stage) stage.first ??= performance.now();
    const early = stage?.early[Math.floor((performance.now() - stage.first) / 250)];
    if (early) drawnWithout++;
    drawImage.call(this, early ?? image, ...where);
};
"""
FACE = 10, 220, 90


@pytest.fixture(scope="module")
def safari(browser, site_url, open_page):
    with browser.new_context(service_workers="block", **DESKTOP) as context:
        context.add_init_script(AS_SAFARI)
        yield Player(open_page(context)).visit(site_url)


def decoded(url):
    return Image.open(BytesIO(b64decode(url.partition(",")[2])))


def as_webp(image):
    """Its key and its address."""
    image.save(stream := BytesIO(), "webp", lossless=True)
    data = stream.getvalue()
    return sha256(data).hexdigest(), f"data:image/webp;base64,{b64encode(data).decode()}"


def painted_crypt(beyond=1, clear=None):
    """With WebP art, which is see-through in the square `clear`."""
    scene = crypt(beyond)
    (image,) = (decoded(url).convert("RGBA") for url in scene["assets"].values())
    if clear:
        x, y = (at * PIXELS for at in clear)
        image.paste((0, 0, 0, 0), (x, y, x + PIXELS, y + PIXELS))
    key, url = as_webp(image)
    return scene | {"picture": scene["picture"] | {"hash": key}, "assets": {key: url}}


def teams_art(player, scene):
    file = player.load(**scene).download("Share", "A file", "The scene", "Download the scene")
    player.press("Close")
    (url,) = json.loads(file)["assets"].values()
    return url


def test_cut_art_is_a_jpeg_that_tells_nothing_of_the_hidden_part(safari):
    url = teams_art(safari, painted_crypt())
    assert url.startswith("data:image/jpeg;")
    art = decoded(url)
    assert (art.format, art.getpixel((20, 20))) == ("JPEG", pytest.approx(FLOOR, abs=4))
    # Not even by its type, where only the hidden part is see-through.
    assert teams_art(safari, painted_crypt(beyond=2, clear=(13, 5))) == url


def test_cut_art_that_is_see_through_stays_so(safari):
    url = teams_art(safari, painted_crypt(clear=(3, 3)))
    assert url.startswith("data:image/png;")
    art = decoded(url)
    assert {color for _, color in art.getcolors()} == {(*FLOOR, 255), (0, 0, 0, 0)}
    assert art.getpixel((24, 24)) == (0, 0, 0, 0)


def test_a_first_png_has_the_art_and_the_portrait(safari):
    scene = painted_crypt()
    key, url = as_webp(Image.new("RGB", (64, 64), FACE))
    scene["assets"][key], scene["tokens"][0]["portrait"] = url, key
    before = safari.frame.evaluate("drawnWithout")
    png = safari.load(**scene).download("Share", "A file", "PNG", "Download PNG")
    safari.press("Close")
    assert safari.frame.evaluate("drawnWithout") > before
    colors = Image.open(BytesIO(png)).convert("RGB").getcolors(1 << 24)
    for wanted, least in ((FLOOR, 20_000), (FACE, 500)):
        assert sum(n for n, color in colors if color == pytest.approx(wanted, abs=4)) > least


def test_an_export_with_a_margin_is_a_jpeg(safari):
    scene = painted_crypt()
    scene["obstacles"].append({"points": [[-2, 0], [-2, 3]]})
    exported = json.loads(safari.load(**scene).download("Menu", "Export as Universal VTT"))
    image = decoded(f",{exported['image']}")
    assert (image.format, image.width / image.height > 20 / 12) == ("JPEG", True)


@pytest.mark.parametrize(("alpha", "kind"), [(255, "JPEG"), (100, "PNG")])
def test_a_portrait_is_a_png_only_if_it_is_see_through(safari, alpha, kind):
    Image.new("RGBA", (300, 401), (*FACE, alpha)).save(stream := BytesIO(), "png")
    safari.load().press("Token")
    safari.tap(4.4, 4.6)
    safari.press("Select", "Edit")
    safari.unfold("Portrait and secrets")
    safari.choose_file("Choose a portrait", "face.png", stream.getvalue())
    (url,) = json.loads(safari.download("Menu", "Download the scene"))["assets"].values()
    assert (decoded(url).format, url.startswith(f"data:image/{kind.lower()};")) == (kind, True)
