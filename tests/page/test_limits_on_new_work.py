"""Some limits hold only for what is drawn. A stored scene that is over them opens whole."""

from bench.scaling import circle, tower
from defilade.scene import limits

# A star, which crosses itself 23 times 5 times.
_TANGLE = (circle(23, 20, 20) * 6)[::6]


def test_a_tangled_terrace_is_not_drawn(ui):
    ui.send("tool", "platform")
    ui.send("shape", "freehand")
    ui.drag(*_TANGLE, _TANGLE[0])
    assert not ui.scene.ground
    assert "may cross itself at most 100 times" in ui.text()


def test_a_stored_tangle_opens_and_its_corners_can_be_moved(ui):
    ui.load(ground=[{"id": "g", "points": _TANGLE, "height": 2}])
    ui.tap(*_TANGLE[0])
    ui.drag(_TANGLE[0], (25, 20), (26, 20))
    assert ui.scene.ground[0].points[0] == (26, 20)


def test_a_stored_tower_opens_with_all_its_storeys_and_gets_no_more(ui):
    ui.load(storeys=tower(limits.STOREYS - 1)["storeys"])
    ui.send("add-storey", 1)
    assert len(ui.scene.storeys) == limits.STOREYS - 1
    assert "Storeys can be added only up to 60" in ui.text()
