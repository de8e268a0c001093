"""A game master who has only a picture."""

from playwright.sync_api import expect

from bench.art import art


def test_a_dropped_picture_gives_a_verdict_behind_a_traced_wall_in_six_gestures(tablet):
    drawn = art("painted", 1, square=53.3, origin=(20, 31))
    tablet.drop("house.jpg", drawn.saved("JPEG", quality=85))
    tablet.reads("#notice-report", "Found its grid: 53.3")
    tablet.press("Trace walls")
    expect(tablet.button("Accept")).to_be_enabled(timeout=20_000)
    expect(tablet("#drafts svg image").first).to_be_visible()
    tablet.double_press("Accept")
    assert len({str(points) for points in tablet.outlines()}) == len(tablet.outlines()) > 0
    tablet.press("Token")
    # The art's corner (1, 1) is the scene's origin, so its wall at x = 9 stands at 8.
    tablet.tap(5.5, 7.5)
    tablet.tap(10.5, 7.5)
    tablet.reads("#headline", "No line of contact")
    # Within one room, nothing stands in the way.
    tablet.tap(1.5, 7.5)
    first, _, third = (token["id"] for token in tablet.scene["tokens"])
    assert tablet.frame.evaluate("([a, b]) => defilade.check(a, b)", [first, third])["contact"]
