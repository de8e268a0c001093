"""The Add dialog, by touch."""

from playwright.sync_api import expect


def test_a_double_tap_adds_one_and_leaves_it_selected(tablet):
    tablet.load(rules={"id": "dnd5e"}).press("Add")
    expect(tablet("#dialog input:focus")).to_have_count(0)
    tablet.press("Ogre", "Add")
    tablet.double_press("Archer")
    expect(tablet("#dialog[open]")).to_have_count(0)
    assert [token["name"] for token in tablet.scene["tokens"]] == ["Ogre", "Archer"]
    expect(tablet("#token-bar")).to_have_accessible_name("Archer")
    tablet.reads("#headline", "No cover")
