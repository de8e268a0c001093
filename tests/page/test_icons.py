"""Tokens' icons: suggested, chosen, drawn and credited."""

import json
import re

import pytest

from defilade.formats import links
from defilade.page.panels.widgets import face
from defilade.render import icon_shapes
from defilade.render.picture import Cropping, picture_of
from defilade.scene.icons import icons, search_icons, suggested_icon
from defilade.scene.model import Token
from tests.page.driver import Parsed, token

OUTLINES = json.dumps(dict.fromkeys(icons(), "M0 0h512v512z"))


@pytest.fixture(autouse=True)
def _not_loaded(monkeypatch):
    monkeypatch.setattr(icon_shapes, "_outlines", {})


@pytest.fixture
def loaded():
    icon_shapes.load(OUTLINES)


def icons_in(markup):
    return re.findall(r'data-icon="([^"]+)"', markup)


def face_of(ui, key):
    markup = ui.layers["tokens"][key][0]
    return icons_in(markup), Parsed(markup).text.strip()


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Goblin archer 2", "goblin-head"),
        ("Ogres", "ogre"),
        ("Elf ranger", "archer"),
        ("giant RAT", "rat"),
        ("Dire wolves", "direwolf"),
        ("Harpies", "harpy"),
        ("Vampire hunter", "crossbow"),
        ("Skeleton3", "skeleton"),
        ("Alpha", None),
        ("Catherine", None),
        ("", None),
    ],
)
def test_a_name_suggests_an_icon(name, icon):
    assert suggested_icon(name) == icon


def test_every_icon_is_found_by_each_of_its_words():
    for name, icon in icons().items():
        for word in icon.words:
            assert name in search_icons(word)
            assert name in search_icons(word[:3].upper())


def test_no_two_icons_have_one_label():
    assert len({icon.label for icon in icons().values()}) == len(icons())


def test_initials_show_until_the_icons_arrive_and_for_an_unknown_icon(ui):
    tokens = [token("o", 0.5, 0.5, name="Ogre", icon="ogre"), token("x", 3, 3, icon="no-such")]
    ui.load(tokens=tokens)
    assert face_of(ui, "o") == ([], "O")
    icon_shapes.load(OUTLINES)
    ui.paint()
    assert (face_of(ui, "o"), face_of(ui, "x")) == ((["ogre"], ""), ([], "X"))


def test_a_portrait_comes_before_an_icon(loaded):
    ogre = Token(id="o", x=0, y=0, icon="ogre", portrait="a" * 64)
    assert icons_in(face(ogre, "O", 0, {})) == ["ogre"]
    assert icons_in(face(ogre, "O", 0, {"a" * 64: "data:image/png;base64,"})) == []


def test_no_two_with_one_icon_look_alike(ui, loaded):
    names = ["Skeleton", "Skeleton", "Skeleton archer", "Skeleton archer 2"]
    names += [f"Skeleton {n}" for n in range(2, 13)]
    ui.load(tokens=[token(f"s{i}", i, 0, name=n, icon="skeleton") for i, n in enumerate(names)])
    marks = [face_of(ui, f"s{i}")[1] for i in range(len(names))]
    assert len(set(marks)) == len(names)
    assert marks[-3:] == ["10", "11", "12"]


def test_the_icon_follows_the_name_until_someone_chooses(ui):
    ui.load(tokens=[token("a", 0.5, 0.5, name="Goblin")])
    assert ui.token("a").icon is None
    ui.tap(0.5, 0.5)

    def renamed(name):
        ui.send("set-chosen", "name", name)
        return ui.token("a").icon

    assert [renamed(name) for name in ("Ogre", "Troll 2", "Grug")] == ["ogre", "troll", "troll"]
    ui.send("dialog", "icon")
    ui.press("Dragon")
    assert renamed("Orc") == "dragon-head"
    ui.send("dialog", "icon")
    ui.press("No icon")
    assert [renamed(name) for name in ("Alpha", "Orc")] == ["none", "none"]


def test_the_picker_suggests_searches_and_dresses_all_that_are_selected(ui, loaded):
    ui.load(tokens=[token("a", 0.5, 0.5, name="Wolf rider"), token("b", 2.5, 0.5)])
    ui.tap(0.5, 0.5)
    ui.tap(2.5, 0.5, shift=True)
    ui.send("dialog", "icon")
    assert icons_in(ui.regions["dialog"])[:2] == ["wolf-head", "mounted-knight"]
    assert "CC BY 3.0" in ui.text("dialog")
    ui.enter("Search icons", "s")
    assert 20 < len(icons_in(ui.regions["dialog"])) < 40
    ui.enter("Search icons", "<zzz>")
    assert "No icon goes by" in ui.text("dialog")
    ui.press("Vehicles", "Tank")
    assert (icons_in(ui.drawn("tokens")), ui.text("dialog")) == (["battle-tank"] * 2, "")
    ui.send("undo")
    assert [t.icon for t in ui.scene.tokens] == [None, None]


@pytest.mark.parametrize("width", [300, 900])
def test_a_picture_credits_the_icons_only_if_it_has_one(ui, loaded, width):
    def drawn(icon):
        ui.load(tokens=[token("o", 0.5, 0.5, icon=icon)])
        return picture_of(ui.scene, cropping=Cropping(width=width)).svg

    assert "game-icons" not in drawn("no-such")
    svg = drawn("ogre")
    assert icons_in(svg) == ["ogre"]
    assert icon_shapes.SHORT_CREDIT in " ".join(re.findall(r">([^<]+)</text>", svg))
    assert icon_shapes.AUTHORS in svg


def test_a_link_keeps_icons_and_shares_preview_shows_them(ui, visit, loaded):
    ui.load(party="Blue", tokens=[token("o", 0.5, 0.5, team="Blue", icon="ogre")])
    ui.send("dialog", "share")
    assert icons_in(ui.regions["dialog"]) == ["ogre"]
    reader = visit(embedded=True, link=f"#map={links.pack(ui.app.sharing.scene)}")
    assert icons_in(reader.drawn("tokens")) == ["ogre"]
