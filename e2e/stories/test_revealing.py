"""A GM whose finger slips, and players who pass the tablet round."""

from playwright.sync_api import expect

from tests.page.test_revealing import IN_A_FIGHT, KEEP


def test_a_slip_through_a_wall_waits_for_the_gm_and_the_players_take_their_turn(tablet):
    tablet.load(**KEEP, **IN_A_FIGHT).drag((1.5, 2.5), (1.5, 4), (1.5, 5.5))
    tablet.reads("#unconfirmed", "Hero found no short way to walk there")
    tablet.press("Tactics", "View as Blue")
    expect(tablet("[data-token]")).to_have_count(1)
    tablet.drag((1.5, 2.5), (1.5, 4), (1.5, 5.5))
    tablet.reads("#notices", "Hero cannot get there")
    tablet.press("End turn")
    tablet.reads("#next-turn", "the GM's turn")
    tablet.press("Back to GM view", "Confirm the move", "View as Blue")
    expect(tablet("[data-token]")).to_have_count(2)
    tablet.press("Back to GM view")
