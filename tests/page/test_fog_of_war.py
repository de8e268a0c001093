"""The GM's view of a team's fog."""

from tests.page.driver import DUEL, wall


def test_neither_shadow_nor_night_lies_under_the_fog_that_the_gm_is_changing(ui):
    ui.load(ambient="dark", obstacles=[wall((3, -9), (3, 9))], **DUEL)
    assert all(ui.drawn(layer) for layer in ("light", "sight"))
    ui.send("tool", "explored")
    assert (ui.drawn("light", "sight"), "fog-edge" in ui.drawn("fog")) == ("", True)
