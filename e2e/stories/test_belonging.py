"""By touch, an edit changes what was chosen and no more, and a double tap acts once."""


def test_a_room_is_copied_once_with_its_door_and_dragged_off_the_original(tablet):
    tablet.press("Wall", "Rectangle")
    tablet.drag((2, 2), (6, 5))
    tablet.press("Door")
    tablet.tap(3.5, 2)
    tablet.press("Select")
    original = tablet.outlines()
    tablet.tap(2, 3.5)
    tablet.double_press("Duplicate")
    tablet.drag((3, 4.5), (6, 4.5), (9, 4.5))
    copy = [[[x + 7, y + 1] for x, y in points] for points in original]
    assert tablet.outlines() == original + copy


def test_a_double_tap_of_erase_takes_one_thing(tablet):
    smoke = {"kind": "smoke", "points": [[2, 2], [8, 2], [8, 6], [2, 6]]}
    tablet.load(regions=[smoke], obstacles=[{"points": [[3, 4], [7, 4]]}]).press("Erase")
    tablet.double_tap(*tablet.on_screen(5, 4))
    assert (tablet.scene.get("obstacles", []), len(tablet.scene["regions"])) == ([], 1)
