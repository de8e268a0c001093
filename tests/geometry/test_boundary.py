"""Bad arguments raise, in the compiled kernel as in the interpreted one."""

from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from defilade.geometry import kernel
from tests.geometry.worlds import seeded

_BODY = kernel.Body("w", "wall", 0, inf)
_LINE = (0, 0, 1), (5, 5, 1)
_REFUSALS = TypeError, ValueError, IndexError, AttributeError


@pytest.mark.parametrize(
    "call",
    [
        lambda: kernel.between((1,), (2, 3), 0.5),
        lambda: kernel.bounds([]),
        lambda: kernel.contains([(0, 0), (1,), (2, 2)], (9, 1)),
        lambda: kernel.is_clear(
            ((0, 0), (1, 1)), kernel.Shapes(kernel.sides([(0, 1), (1, 0)], _BODY))
        ),
        lambda: kernel.is_clear(_LINE, kernel.Shapes([None])),
        lambda: kernel.is_clear(_LINE, kernel.Shapes(["wall"])),
        lambda: kernel.is_clear(_LINE, None),
        lambda: kernel.Prism([], 0, 1, _BODY),
        lambda: kernel.Node([], True),
        lambda: kernel.nearest_of([], (0, 0)),
        lambda: kernel.coordinates([(1, 2), None]),
        lambda: kernel.view_of((0, 0, 1), (1, 1), kernel.trapezoid(0, 1, (0, 0), (1, 1))).witness(
            []
        ),
        lambda: kernel.Index.__new__(kernel.Index).changed(kernel.Shapes(), kernel.Shapes()),
    ],
)
def test_a_bad_argument_is_refused(call):
    with pytest.raises(_REFUSALS):
        call()


@seeded(100)
@given(st.lists(st.tuples(*[st.floats(-2e5, 2e5)] * 2), max_size=20))
def test_points_are_written_to_three_places(points):
    words = kernel.coordinates(points).split()
    assert all(len(word.partition(".")[2]) == 3 for word in words)
    numbers = [number for point in points for number in point]
    assert list(map(float, words)) == pytest.approx(numbers, abs=0.000501)


def test_numbers_beyond_any_map_do_not_overrun_their_text():
    words = kernel.coordinates([(-1e300, -inf), (nan, -999_999_999.9999)] * 1000).split()
    assert {abs(float(word)) for word in words} == {1e9}
    assert len(words) == 4000
