import random
from itertools import pairwise, product

import pytest
from PIL import Image, ImageDraw

from bench.art import STYLES, art
from defilade.geometry.plane import between
from defilade.geometry.rooms import room_round
from defilade.tracer.sheet import Frame
from tests.geometry.worlds import rounds
from tests.tracer.drafting import agreement, drafts_of, length, share_near


@pytest.mark.parametrize("seed", rounds(3))
@pytest.mark.parametrize("style", STYLES)
def test_the_likeliest_draft_needs_no_tap(style, seed):
    drawn = art(style, seed)
    drafts, truth = drafts_of(drawn.image), drawn.walls + drawn.doors
    assert 1 <= len(drafts) <= 4
    assert len({draft.name for draft in drafts}) == len(drafts)
    assert agreement(drafts[0], truth) > 0.95
    # No line is drawn twice, or in more pieces than a person would draw.
    assert length(drafts[0].segments) == pytest.approx(length(truth), rel=0.08)
    assert len(drafts[0].segments) <= len(truth) + 4
    for floor in drawn.floors:
        assert room_round(floor, drafts[0].segments)


@pytest.mark.parametrize("style", ["ink", "painted"])
def test_built_walls_are_snapped_to_the_grid_and_their_doors_found(style):
    drawn = art(style, 1)
    draft = drafts_of(drawn.image)[0]
    assert share_near(draft.segments, drawn.walls + drawn.doors, reach=1e-9) == pytest.approx(1)
    assert sorted(map(sorted, draft.doors)) == sorted(map(sorted, drawn.doors))


def test_walls_that_are_off_the_grid_stay_where_the_art_is():
    image = art("ink", 1, origin=(14, 14), grid=False).image
    corners = {point for line in drafts_of(image)[0].walls for point in line}
    assert min(corners) == pytest.approx((1.35, 1.35), abs=0.07)


def test_a_tap_on_a_wall_finds_its_like():
    drawn = art("painted", 1)
    fence = (4, 11), (12, 11)
    ImageDraw.Draw(drawn.image).line([40 * at for end in fence for at in end], (40, 60, 150), 6)
    assert share_near([fence], drafts_of(drawn.image, [(2, 4)])[0].segments) == 0
    found = drafts_of(drawn.image, [(2, 4), (8, 11.05)])
    assert max(min(share_near(w, d.segments) for w in ([fence], drawn.walls)) for d in found) > 0.9


@pytest.mark.parametrize("style", ["ink", "painted"])
def test_a_floor_tap_on_a_drafted_wall_takes_it_out(style):
    drawn = art(style, 1)
    tap = between(*max(drawn.walls[4:], key=lambda wall: length([wall])), 0.55)
    spot = [(tap, (tap[0] + 0.01, tap[1]))]
    assert share_near(spot, drafts_of(drawn.image)[0].segments, 0.05) == pytest.approx(1)
    for draft in drafts_of(drawn.image, floors=[tap]):
        assert share_near(spot, draft.segments, 0.05) == 0


def test_a_floor_tap_keeps_a_dark_pool_from_being_walled_as_rock():
    drawn = art("cave", 0, (20, 16), grid=False)
    drawn.image.paste(drawn.image.crop((0, 0, 90, 90)), (355, 275))
    assert agreement(drafts_of(drawn.image)[0], drawn.walls) < 0.9
    assert agreement(drafts_of(drawn.image, floors=[(10, 8)])[0], drawn.walls) > 0.95


def test_a_tap_on_a_tile_does_not_wall_every_tile():
    drawn = art("painted", 1)
    pen = ImageDraw.Draw(drawn.image)
    for at in range(120, 560, 40):
        pen.line((at, 85, at, 395), "black", 3)
        pen.line((85, min(at, 360), 555, min(at, 360)), "black", 3)
    for draft in drafts_of(drawn.image, [(2, 4.5), (12, 7.5), (7.5, 2)]):
        assert length(draft.segments) < 2.5 * length(drawn.walls)


@pytest.mark.parametrize("seed", rounds(3))
def test_a_floors_pattern_is_not_the_likeliest_draft(seed):
    drawn = art("painted", seed)
    floor = Image.new("RGB", drawn.image.size, (20, 25, 60))
    for x, y in product(range(20, 640, 40), range(20, 480, 40)):
        ImageDraw.Draw(floor).rectangle((x - 13, y - 13, x + 13, y + 13), (170, 170, 170))
    where = Image.new("L", floor.size)
    ImageDraw.Draw(where).rectangle((80, 80, 560, 400), 255)
    for wall in drawn.walls + drawn.doors:
        ImageDraw.Draw(where).line([40 * at for end in wall for at in end], 0, 12)
    drawn.image.paste(floor, mask=where)
    first = drafts_of(drawn.image)[0]
    assert length(first.segments) < 1.5 * length(drawn.walls + drawn.doors)
    assert share_near(drawn.walls[:4], first.segments) > 0.9


@pytest.mark.parametrize("seed", rounds(2))
def test_a_maze_is_not_taken_for_tiles(seed):
    chance, image = random.Random(seed), Image.new("RGB", (640, 480), "white")
    walls = list(pairwise([(2, 2), (14, 2), (14, 10), (2, 10), (2, 2)]))
    for x, y in product(range(3, 14), range(3, 10)):
        walls.append(((x, y), chance.choice(((x + 1, y), (x, y + 1)))))
    for wall in walls:
        ImageDraw.Draw(image).line([40 * at for end in wall for at in end], "black", 6)
    assert agreement(drafts_of(image)[0], walls) > 0.95


@pytest.mark.parametrize("style", STYLES)
def test_a_region_keeps_to_its_box_and_the_rest_joins_on_without_doubling(style):
    drawn = art(style, 1)
    part = drafts_of(drawn.image, region=(0, 0, 7.5, 12))[0].segments
    assert max(x for segment in part for x, _ in segment) == pytest.approx(7.5, abs=0.15)
    whole = part + drafts_of(drawn.image, standing=part)[0].segments
    assert length(whole) == pytest.approx(length(drawn.walls + drawn.doors), rel=0.08)
    assert share_near(drawn.walls, whole) > 0.97


def test_a_cave_that_runs_off_the_picture_is_open_there_and_walled_right_up_to_it():
    drawn = art("cave", 0, (24, 12))
    (line,) = drafts_of(drawn.image.crop((0, 0, 560, 480)))[0].walls
    assert (line[0][0], line[-1][0]) == (14, 14)
    assert share_near(list(pairwise(line)), drawn.walls) > 0.97


@pytest.mark.parametrize("seed", rounds(12))
def test_any_picture_and_taps_give_sound_drafts(seed):
    chance = random.Random(seed)
    size = chance.choice((66, 90, 300)), chance.choice((66, 130, 250))
    image = Image.new("RGB", size, chance.choice(("white", "black", "gray")))
    for _ in range(chance.choice((0, 3, 40))):
        ends = [chance.uniform(-20, side + 20) for side in size * 2]
        ImageDraw.Draw(image).line(ends, tuple(chance.randbytes(3)), chance.randint(1, 30))
    walls, floors = (
        [tuple(chance.choice((0.04, chance.uniform(-1, 8))) for _ in "xy") for _ in range(count)]
        for count in (chance.randint(0, 9), chance.randint(0, 3))
    )
    first = [side for draft in drafts_of(image, walls, floors) for side in draft.segments]
    floors += (between(*side, chance.choice((0, 0.5))) for side in first[::7])
    drafts = drafts_of(image, walls, floors, first[::5], chance.choice((None, (1, 1, 4, 3))))
    assert len(drafts) <= 4
    for a, b in (segment for draft in drafts for segment in draft.segments):
        assert a != b
        assert all(-0.1 < p[i] < size[i] / 40 + 0.1 for p in (a, b) for i in (0, 1))


def test_a_blank_picture_has_no_drafts():
    assert drafts_of(Image.new("RGB", (400, 300), "tan"), [(3, 3)]) == []


def test_a_huge_map_is_read_more_coarsely():
    frame = Frame.within((0, 0, 400, 300), (0, 0))
    assert frame.width * frame.height < 2_600_000
    assert frame.on_map((frame.grid_line(0, 100), 0))[0] % 1 == 0
