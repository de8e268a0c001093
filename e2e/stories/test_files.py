import base64
import json
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from defilade import dumps, load, loads
from defilade.formats import links, native
from e2e.hosting import serve_folder
from e2e.stories.scenes import COVERED, DUEL, png, token
from tests.formats import samples
from tests.formats.test_pictures import KINDS

MAPS = Path(__file__).parents[3] / "shared" / "maps"
ART = png(280, 140)
UVTT = {
    "resolution": {
        "map_origin": {"x": 1, "y": 1},
        "map_size": {"x": 4, "y": 2},
        "pixels_per_grid": 70,
    },
    "line_of_sight": [[{"x": 1, "y": 1}, {"x": 5, "y": 3}]],
    "portals": [{"bounds": [{"x": 2, "y": 1}, {"x": 3, "y": 1}], "closed": False}],
    "image": base64.b64encode(ART).decode(),
}
MARKUP = '<img src="missing.png" onerror="window.ran=1">'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_dropped_map_lines_up_with_its_picture_and_exports_with_it(desk, encoding):
    desk.drop("Cellar.DD2VTT", json.dumps(UVTT).replace("/", "\\/").encode(encoding))
    desk.reads("#notices", "Came in: 1 wall; 1 door; 1 picture.")
    art = desk("#layer-backdrop image").bounding_box()
    assert (art["x"], art["y"]) == pytest.approx(desk.on_screen(0, 0), abs=1)
    assert (art["x"] + art["width"], art["y"] + art["height"]) == pytest.approx(
        desk.on_screen(4, 2), abs=1
    )
    desk.press("Make them windows")
    assert desk.outlines("window") == [[[1, 0], [2, 0]]]
    [url] = loads(desk.download("Menu", "Download the scene")).assets.values()
    assert url == f"data:image/png;base64,{UVTT['image']}"
    assert not loads(desk.download("Menu", "Download without pictures")).assets
    assert json.loads(desk.download("Menu", "Export as Universal VTT"))["image"] == UVTT["image"]


def test_a_utf_16_maps_picture_outlasts_a_reload(newcomer, site_url):
    player = newcomer().visit(site_url)
    player.drop("Cellar.dd2vtt", json.dumps(UVTT).encode("utf-16"))
    player.reads("#notices", "1 picture")
    player.reads("#top", "Saved")
    player.reload()
    expect(player("#layer-backdrop image")).to_be_visible()
    assert json.loads(player.download("Menu", "Export as Universal VTT"))["image"] == UVTT["image"]


def test_a_map_that_is_not_unicode_is_refused_and_a_typed_one_opens(desk):
    desk.drop("old.json", dumps(native.new_scene(name="Höhle")).encode("cp1252"))
    desk.reads("#notices", "this is not UTF-8 text: line 4")
    typed = {"format": "defilade", "version": 3, "tokens": [{"x": 1, "y": 1, "Secret": True}]}
    desk.drop("typed.json", json.dumps(typed).encode())
    desk.reads("#notices", '"Secret" as "secret"')
    assert [(t["id"], t["secret"]) for t in desk.scene["tokens"]] == [
        (loads(typed).tokens[0].id, True)
    ]


def test_the_page_measures_pictures_as_the_command_line_does(desk):
    for kind, data in KINDS.items():
        desk.load().drop(kind, data)
        desk.reads("#notices", f"Opened {kind}.")
        assert desk.scene["picture"]["pixels"] == loads(data).picture.pixels == 300, kind


def test_pictures_that_reach_python_need_no_pillow(desk):
    art = samples.jpeg(80, 60)
    unusual = base64.urlsafe_b64encode(art).decode()
    desk.drop("unusual.uvtt", json.dumps({**UVTT, "image": unusual}).encode())
    desk.reads("#notices", "Came in: 1 wall; 1 door; 1 picture.")
    exported = json.loads(desk.download("Menu", "Export as Universal VTT"))
    assert base64.b64decode(exported["image"]) == art
    desk.drop("damaged.uvtt", json.dumps({**UVTT, "image": UVTT["image"][:41]}).encode())
    desk.reads("#notices", "Left out: the picture, because it is not valid base64.")
    refusal = "defilade.load('RIFF1234WEBP').catch((error) => error.message)"
    assert "a picture must be opened as a file" in desk.page.evaluate(refusal)


def test_an_address_may_name_a_picture(newcomer, site_dir, tmp_path):
    site = shutil.copytree(site_dir, tmp_path / "site")
    code = links.pack(native.new_scene(**DUEL)).encode()
    (site / "duel.png").write_bytes(samples.png(8, 8, b"defilade\0" + code))
    (site / "plain.jpg").write_bytes(samples.jpeg(700, 1400, orientation=6))
    reader = newcomer()
    with serve_folder(site) as url:
        reader.visit(f"{url}?embed&scene=duel.png")
        expect(reader("[data-token]")).to_have_count(2)
        reader.visit(f"{url}?embed&scene=plain.jpg")
        expect(reader("#layer-backdrop image")).to_have_attribute("width", "10")
        expect(reader("#layer-backdrop image")).to_have_attribute("height", "5")


@pytest.mark.skipif(not MAPS.is_dir(), reason="the folder of real maps is not beside the checkout")
def test_real_maps_open_in_the_page_as_they_do_in_cpython(desk):
    for path in sorted(p for p in MAPS.parent.glob("*maps/*") if p.suffix != ".tsv"):
        desk.load()
        desk("#file").set_input_files(path)
        expect(desk("#notice-report, #dialog-offer")).to_be_visible(timeout=30_000)
        if desk("#dialog-offer").count():
            desk.press("Open the ticked ones")
        scene = load(path)
        assert desk.scene["obstacles"] == native.plain(scene)["obstacles"], path.name
        expect(desk("#layer-backdrop image")).to_have_count(len(scene.assets))


def test_a_pack_asks_which_scene_and_then_takes_its_picture(desk):
    scenes = [
        {"name": name, "width": 400, "height": 200, "grid": 100, "walls": []}
        for name in ("Inn", "Keep")
    ]
    desk.press("Menu")
    desk.choose_file("Open a file", "pack.db", "\n".join(map(json.dumps, scenes)).encode())
    desk.enter("Inn", False)
    desk.enter("Keep", True)
    desk.press("Open the ticked ones")
    desk.choose_file("Add the picture", "keep.png", ART)
    expect(desk("#layer-backdrop image")).to_have_attribute("width", "4")
    assert desk.scene["name"] == "Keep"
    # Together, or in a ZIP, a map needs no second step. Its export then needs a wider picture.
    wide = {**scenes[0], "padding": 0, "walls": [{"c": [-100, 0, 600, 0]}]}
    desk.drop("art", ART, ("a.json", json.dumps({**wide, "name": "Loose"}).encode()))
    desk.reads("#notices", '"art": The picture is where the map says')
    archive = samples.zipped({"a.json": wide, "maps/inn.png": ART, "read me": b"Hello"})
    desk.drop("inn.zip", archive)
    desk.reads("#notices", '"maps/inn.png": The picture is where the map says')
    exported = json.loads(desk.download("Menu", "Export as Universal VTT"))
    image = Image.open(BytesIO(base64.b64decode(exported["image"])))
    assert (image.size, image.getbbox()) == ((490, 140), (70, 0, 350, 140))
    desk.drop("inn.zip", archive[:50] + b"?" + archive[51:])
    desk.reads("#notices [role=alert]", "the archive is damaged")


def test_a_pasted_scene_opens_and_can_be_undone(desk):
    before = desk.load(name="Mine").scene
    desk.page.evaluate(
        "(text) => navigator.clipboard.writeText(text)", dumps(native.new_scene(**DUEL))
    )
    desk("#map").focus()
    desk.page.keyboard.press("Control+v")
    expect(desk("[data-token]")).to_have_count(2)
    desk.press("Undo")
    assert desk.scene == before


@pytest.mark.parametrize(
    ("data", "message"),
    [(ART[:60], "the picture is damaged"), (b'{"line_of_sight": [[', "cut short")],
    ids=["picture", "map"],
)
def test_a_damaged_file_is_refused_with_its_cause(desk, data, message):
    before = desk.load(**DUEL).scene
    desk.drop("broken", data)
    desk.reads("#notices [role=alert]", message)
    assert desk.scene == before


@pytest.mark.parametrize("kind", ["PNG", "SVG"])
def test_a_shared_picture_reopens_its_scene_without_secrets(desk, kind):
    spy = token("spy", 3.5, 3.5, secret=True)
    desk.load(**{**COVERED, "tokens": [*DUEL["tokens"], spy]})
    picture = desk.download("Share", "A file", kind, f"Download {kind}")
    assert [t.id for t in loads(picture).tokens] == ["a", "t"]
    desk.press("Close")
    desk.load().drop(f"map.{kind}", picture)
    desk.reads("#headline", "Half cover")
    expect(desk("[data-token]")).to_have_count(2)


def test_markup_in_names_stays_text(desk):
    named = [{**each, "name": MARKUP, "team": MARKUP} for each in DUEL["tokens"]]
    desk.load(**{**COVERED, "tokens": named, "name": MARKUP, "party": MARKUP})
    desk.reads("#top h1", MARKUP)
    desk.reads("#reason", MARKUP)
    for opener in ("#reason", "#tab-attack", "#tab-turns", "#tab-tactics"):
        desk(opener).click()
        desk.settle()
        desk.reads("#details", "<img")
        expect(desk("img[onerror]")).to_have_count(0)
    for steps in (["Share"], ["Menu", "My scenes"], ["Who sees whom"]):
        desk.press(*steps)
        expect(desk("#dialog")).to_be_visible()
        expect(desk("img[onerror]")).to_have_count(0)
        desk.press("Close")
    desk.load(**{**COVERED, "tokens": [{**each, "name": f"&lt;{MARKUP}"} for each in named]})
    desk.reads("#headline", f"&lt;{MARKUP}")
    assert desk.page.evaluate("window.ran") is None
