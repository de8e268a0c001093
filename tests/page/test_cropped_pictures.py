"""What rides in the pictures and files that Share makes."""

import pytest

from defilade import dumps, loads
from defilade.formats import links
from tests.page.driver import DUEL, token, wall
from tests.page.test_sharing import for_wiki, with_picture
from tests.players.twins import HUSH

ART = {"picture": {"hash": "a1", "width": 40, "height": 9}, "assets": {"a1": "asset:a1"}}


def sharing(ui, audience, **more):
    """Share's pictures, of what is in view: the duel, and not the far end of the map."""
    ui.store.held.update(("a1", "f1"))
    far = {"obstacles": [wall((30, 3), (30, 5))], "markings": [{"text": HUSH, "points": [[9, 0]]}]}
    ui.load(**DUEL | far | {"tokens": [*DUEL["tokens"], token(HUSH, 12.5, 0.5)]} | more)
    ui.send("view", -9, -9, 20, 20, 0.02, [0, -2, 8, 3])
    ui.press("Share", "A file", "SVG")
    ui.enter("For", audience)
    ui.enter("Shows", "view")
    return ui


@pytest.mark.parametrize("audience", ["team:Blue", "whole-map", "gm"])
def test_a_picture_of_what_is_in_view_carries_only_that(ui, audience):
    sharing(ui, audience, **ART).press("Download SVG", "PNG", "Download PNG")
    svg, code = ui.asked("download-png")[1:]
    assert svg == ui.asked("download")[1]
    with_picture(ui)
    for scene in (loads(svg), loads(links.unpack(code)), loads(for_wiki(ui, "BBCode"))):
        assert HUSH not in svg + dumps(scene)
        assert (scene.obstacles, scene.picture.box, scene.focus.target) == ((), (0, 0, 8, 3), "t")
    assert list(loads(svg).assets.values()) == [f"asset:{ui.asked('cut')[0]}"]


@pytest.mark.parametrize("audience", ["team:Blue", "whole-map"])
def test_no_file_for_players_has_one_of_the_gms_own_pictures(ui, audience):
    faces = [{**one, "portrait": "f1"} for one in DUEL["tokens"]]
    assets = {"a1": "asset:a1", "f1": "asset:f1"}
    sharing(ui, audience, **ART | {"assets": assets, "tokens": faces}).enter("Shows", "map")
    ui.send("share-extra", "with_art", True)
    for buttons in [
        ("SVG", "Download SVG"),
        ("The scene", "Download the scene"),
        ("A frame", "Download the map with its art"),
    ]:
        ui.press(*buttons)
        made = {f"asset:{rest[0]}" for name, *rest in ui.effects if name == "cut"}
        held = set(loads(ui.asked("download")[1]).assets.values())
        assert (len(held), held <= made) == (2, True)
