"""Work that a move among hills is spared. Calls are counted, so the kernel must be interpreted."""

import inspect
import sys
from collections import Counter

import pytest

import defilade
from bench import scaling
from bench.scaling import box, circle, duel
from defilade.analysis.walking import walk
from defilade.geometry.cells import Cells
from defilade.geometry.kernel import OPAQUE, SOLID, Viewshed
from defilade.players.sight import in_view
from defilade.rules.context import Context
from defilade.rules.sightlines import footing_of, seen_from_center, sightlines, viewshed
from tests.geometry.highlands import highland
from tests.geometry.worlds import rounds

pytestmark = pytest.mark.skipif(
    not inspect.isfunction(Viewshed.corners), reason="the compiled kernel's calls cannot be counted"
)

_FRAME = -20, -20, 30, 30
_HILLS = [
    {"points": circle(12, x, y, 2), "height": 5.5 if x > 5 else 2.5}
    for x in (-8, 0.3, 8)
    for y in (-7, 6.2, 12)
]
_HOUSE = {
    "storeys": [{"id": "up", "elevation": 10}],
    "floors": [{"points": box(14, -1, 17, 2), "storey": "up"}],
    "obstacles": [{"points": [[14, 0], [14, 1]], "kind": "window"}],
}


def _among_hills(**more):
    context = Context.of(defilade.loads(duel("", ground=_HILLS, **more)))
    return context, context.figures["a"]


def _calls(work):
    """How often each function is called, by its name."""
    counts = Counter()

    def note(frame, event, _):
        counts[frame.f_code.co_name] += event == "call"

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return counts


def _beams_all_round(context, figure):
    return _calls(lambda: seen_from_center(context, figure, _FRAME, None, OPAQUE))["_cast"]


def test_one_window_adds_few_beams():
    context, figure = _among_hills(**_HOUSE)
    assert sightlines(context, figure, True).touched
    beams = _calls(lambda: sightlines(context, figure, True))["_cast"]
    assert 0 < beams < 1.2 * _beams_all_round(context, figure)


def test_beams_that_show_the_same_are_outlined_as_one():
    context, figure = _among_hills()
    calls = _calls(lambda: sightlines(context, figure, True))
    assert 0 < calls["_extend"] < calls["_cast"] / 4


@pytest.mark.parametrize(("height", "hides"), [(5, False), (7, True)])
def test_no_beam_is_cast_over_ground_that_is_too_low_to_hide_anyone(height, hides):
    context = Context.of(
        defilade.loads(duel("", ground=[{"points": box(3, -1, 4, 2), "height": height}]))
    )
    figure = context.figures["a"]
    [seen] = seen_from_center(context, figure, _FRAME, None, OPAQUE)
    assert Cells.of(seen, _FRAME).holds((5, 0.5)) != hides
    assert bool(_beams_all_round(context, figure)) == hides


def test_a_view_of_a_box_casts_beams_only_toward_it():
    context, figure = _among_hills()
    calls = _calls(lambda: seen_from_center(context, figure, (14, 14, 16, 16), None, OPAQUE))
    assert 0 < calls["_cast"] < _beams_all_round(context, figure) / 6


def test_another_look_makes_no_footing_again():
    context, figure = _among_hills(**_HOUSE)
    in_view(context, [figure])
    calls = _calls(lambda: in_view(context, [context.figures["t"]]))
    assert calls["footing_of"] == 2
    assert not calls["_new_footing"]


def test_a_beam_is_not_split_again_at_the_floors_of_other_storeys():
    context = Context.of(defilade.loads(scaling.tower(30) | {"obstacles": []}))
    calls = _calls(lambda: sightlines(context, context.figures["a"], True))
    assert 0 < calls["_into_layers"] < calls["_cross"] / 3


@pytest.mark.parametrize("more", [{}, _HOUSE])
def test_a_walk_tries_about_one_step_for_each_place(more):
    context, figure = _among_hills(**more)
    places = sum(map(bool, walk(context, figure, 7)))
    assert 0 < _calls(lambda: list(walk(context, figure, 7)))["_step"] < 1.3 * places


@pytest.mark.parametrize("seed", rounds(12))
def test_what_can_be_touched_is_as_if_every_beam_were_cast(seed):
    raw = highland(seed, tokens=1, snapped=seed % 3 == 0, kinds=("wall", "window", "curtain"))
    context = Context.of(defilade.loads(raw))
    figure, footing = context.figures["t0"], footing_of(context, None)
    seen = viewshed(context, figure, figure.head, OPAQUE, _FRAME, footing)
    seen.corners()
    spared, whole = (
        Cells.of(
            viewshed(context, figure, figure.head, SOLID, _FRAME, footing, like).corners(), _FRAME
        )
        for like in (seen, None)
    )
    assert spared == whole


def test_an_upper_storey_shares_the_grounds_rows_beside_its_floors():
    context, figure = _among_hills(**_HOUSE)
    ground = in_view(context, [figure])
    assert ground["up"].rows[-40] is ground[None].rows[-40]
