"""Hills, pits and balconies, by touch."""

from playwright.sync_api import expect

from e2e.stories.scenes import token, wall

DUEL = {
    "tokens": [token("a", 0.5, 4.5, team="Blue"), token("t", 12.5, 4.5, team="Red")],
    "focus": {"source": "a", "target": "t"},
}


def test_a_hill_hides_a_foe_until_one_climbs_it(tablet):
    tablet.load(**DUEL).press("Add", "Hill")
    tablet.enter("Height, ft", "15")
    tablet.drag((7, 5), (9, 5), (10, 5))
    tablet.reads("#headline", "No line of contact")
    tablet.reads("#reason", "the hill")
    tablet("#reason").tap()
    expect(tablet("#side-view .earth")).to_have_count(1)
    tablet.press("Select")
    tablet.drag((0.5, 4.5), (4.5, 4.5), (7.5, 4.5))
    tablet.reads("#layer-trimmings", "+15")
    expect(tablet("#headline")).not_to_contain_text("No line of contact")
    expect(tablet("#storeys")).to_be_hidden()


def test_a_pit_hides_from_afar_and_not_from_its_rim(tablet):
    tablet.load(**DUEL).press("Add", "Pit")
    tablet.drag((11, 3), (12, 5), (13, 6))
    tablet.reads("#headline", "No line of contact")
    tablet.press("Select")
    tablet.drag((0.5, 4.5), (6.5, 4.5), (10.5, 4.5))
    tablet.reads("#headline", "No cover")


def test_a_shot_from_a_balcony(tablet):
    hall = wall((0, 0), (14, 0), (14, 9), (0, 9), (0, 0))
    tablet.load(**DUEL, obstacles=[hall]).press("Add", "Balcony")
    tablet.drag((0, 3), (1, 5), (2, 7))
    tablet.press("Storey below", "Add", "Stairs")
    tablet.drag((5.5, 6.5), (4, 6.5), (2.5, 6.5))
    tablet.press("Select")
    tablet.drag((0.5, 4.5), (4.5, 5.5), (2.5, 6.5))
    (upstairs,) = (storey["id"] for storey in tablet.scene["storeys"])
    expect(tablet.field("Storey in view")).to_have_value(upstairs)
    tablet.drag((2.5, 6.5), (1.5, 6.5), (1.5, 4.5))
    assert tablet.token("a")["storey"] == upstairs
    tablet.tap(12.5, 4.5)
    tablet.reads("#headline", "No cover")
    tablet("#reason").tap()
    tablet.reads("#return-shot", "alf cover")
    expect(tablet('#layer-fallen .afar [data-token="t"]')).to_be_visible()
    expect(tablet("#side-view .slab").first).to_be_attached()
