"""The scene that a single file holds."""

import pytest

import defilade
from defilade.page.held_scene import marked_for_players
from defilade.site.publishing import players_copy
from tests.formats.samples import duel


@pytest.mark.parametrize("team", ["Blue", None])
def test_a_copy_opens_as_a_players_page_that_stores_nothing(visit, store, team):
    copy = players_copy(defilade.loads(duel()), team, team is None, print)
    page = visit(held=defilade.dumps(marked_for_players(copy)))
    assert (page.viewer.guest, page.viewer.team, "Wall" in page.text("tools")) == (
        True,
        team,
        False,
    )
    assert defilade.dumps(page.app.document.scene) == defilade.dumps(copy)
    assert not store.texts
