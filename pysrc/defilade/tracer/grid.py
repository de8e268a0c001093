"""The square grid that is drawn on a picture, from the lines that run right across it."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from defilade.geometry.plane import Point
from defilade.tracer.jobs import Job
from defilade.tracer.kernel import ImageChannel, autocorrelation, best_comb, line_strengths
from defilade.tracer.sheet import quantile

# The picture is reduced until neither side is longer. Its grid lines stay one or two pixels wide.
_LONGEST = 2400
_SMALLEST_SQUARE, _FEWEST_SQUARES = 10, 4
# In standard deviations of a comb's sum: on the weaker axis, and on both together.
_WEAKER, _BOTH = 3.3, 9
_CLEAR = 5.5
# How surely every other line must be the stronger, on both axes together, in standard errors.
_ALTERNATE = 5
# By what share the others must be fainter. A grid's own lines alternate by up to a fifth, from the
# picture's compression, or from falling by turns on a pixel and between two.
_FAINTER = 0.25
_MANY_SQUARES = 36
_ROWS_AT_A_TIME = 128


class FoundGrid(NamedTuple):
    """In the picture's own pixels. `origin` is the first corner of the grid."""

    square: float
    origin: Point

    def told(self, width: int, height: int) -> str:
        across, down = (f"{side / self.square:.3g}" for side in (width, height))
        return f"Found its grid: {self.square:.4g} pixels to a square, {across} by {down} squares."


class _Comb(NamedTuple):
    score: float
    weaker: float
    period: float
    starts: tuple[float, ...]
    profiles: list[list[float]]


def reduced_size(width: int, height: int) -> tuple[int, int]:
    by = ceil(max(width, height) / _LONGEST)
    return max(1, round(width / by)), max(1, round(height / by))


def find_grid(
    gray: ImageChannel, width: int, height: int, named: float | None = None
) -> Job[FoundGrid | None]:
    """`gray` is the picture at its `reduced_size`, and `named` the square that its name gives."""
    if min(gray.width, gray.height) < _SMALLEST_SQUARE * _FEWEST_SQUARES:
        return None
    combs = []
    channels = gray.transposed(), gray
    # Hairlines, and then lines that were drawn wide.
    for reach in (2, 5):
        dark = []
        for channel in channels:
            dark.append((yield from _profile(channel, reach)))
        periods = yield from _likely_periods([_evened(profile) for profile in dark])
        for sign in (1, -1):
            profiles = [[sign * value for value in profile] for profile in dark]
            evened = [_evened(profile) for profile in profiles]
            for period in periods:
                comb = yield from _best_near(evened, period, sign)
                combs.append(comb._replace(profiles=profiles))
        yield reach / 5
    best = max(combs, default=None)
    if best is None or best.weaker < _WEAKER or best.score < _BOTH:
        return None
    best = _without_tiles(best)
    scales = width / gray.width, height / gray.height
    square = _rounded(best.period * sum(scales) / 2, width, height)
    if named and any(abs(square * times / named - 1) < 0.01 for times in (0.5, 2, 3, 4)):
        return FoundGrid(named, (0.0, 0.0))
    # A floor's texture repeats with the grid but off its lines, so the picture's edge is surer.
    if best.weaker < _CLEAR and width % square == height % square == 0:
        return FoundGrid(square, (0.0, 0.0))
    # A rounded square is held in place at the picture's middle.
    middles = (
        (start + 0.5 + best.period * round(side / 2 / best.period)) * scale
        for start, side, scale in zip(best.starts, (gray.width, gray.height), scales, strict=True)
    )
    x, y = (_from_the_edge(middle % square, square) for middle in middles)
    return FoundGrid(square, (x, y))


def _profile(channel: ImageChannel, reach: int) -> Job[list[float]]:
    strengths = []
    for first in range(0, channel.height, _ROWS_AT_A_TIME):
        last = min(channel.height, first + _ROWS_AT_A_TIME)
        strengths += line_strengths(channel, reach, first, last)
        yield None
    return strengths


def _evened(profile: list[float]) -> list[float]:
    """With a mean of 0 and a deviation of 1, and no wall standing out above the grid's lines."""
    middle = quantile(profile, 0.5)
    most = quantile([abs(value - middle) for value in profile], 0.97) or 0.1
    clipped = [max(-most, min(most, value - middle)) for value in profile]
    mean = sum(clipped) / len(clipped)
    deviation = sqrt(sum((value - mean) ** 2 for value in clipped) / len(clipped)) or 1
    return [(value - mean) / deviation for value in clipped]


def _likely_periods(profiles: list[list[float]]) -> Job[list[float]]:
    """The best peaks in the profiles' autocorrelation, each with its half and its double."""
    longest = min(map(len, profiles)) / _FEWEST_SQUARES
    found = []
    for profile in profiles:
        found.append(autocorrelation(profile, int(2.2 * longest)))
        yield None
    correlation = [a + b for a, b in zip(*found, strict=True)]
    rated = []
    for period in _steps(_SMALLEST_SQUARE, longest, 0.003):
        lags = [round(k * period) for k in range(1, 9) if k * period < len(correlation) - 1]
        rated.append((sum(correlation[lag] for lag in lags) / sqrt(len(lags)), period))
    periods: list[float] = []
    for _, peak in sorted(rated, reverse=True):
        if len(periods) >= 8:
            break
        for period in (peak, peak * 2, peak / 2):
            if _SMALLEST_SQUARE <= period <= longest:
                periods += [period] * all(abs(period / other - 1) > 0.012 for other in periods)
    return periods


def _best_near(profiles: list[list[float]], near: float, sign: int) -> Job[_Comb]:
    combs = []
    for period in _steps(near * 0.992, near * 1.008, 0.7 / max(map(len, profiles))):
        teeth = [best_comb(profile, period) for profile in profiles]
        scores = [
            total / sqrt(len(profile) / period)
            for (total, _), profile in zip(teeth, profiles, strict=True)
        ]
        # Beside a dark line lies a faint light one, so light lines must be clearly better.
        score = sum(scores) * (1 if sign > 0 else 0.9)
        combs.append(_Comb(score, min(scores), period, tuple(start for _, start in teeth), []))
        yield None
    return max(combs)


def _without_tiles(comb: _Comb) -> _Comb:
    """Floors often have two tiles to a square, and then every other line is much stronger."""
    sureness, shares, starts = [], [], []
    for profile, start in zip(comb.profiles, comb.starts, strict=True):
        places = (round(start + i * comb.period) for i in range(int(len(profile) / comb.period)))
        teeth = [sum(profile[max(0, at - 1) : at + 2]) for at in places]
        leads = [
            b - (a + c) / 2 for a, b, c in zip(teeth[::2], teeth[1::2], teeth[2::2], strict=False)
        ]
        if len(leads) < _FEWEST_SQUARES:
            return comb
        lead = quantile(leads, 0.5)
        error = 1.8 * quantile([abs(one - lead) for one in leads], 0.5) / sqrt(len(leads))
        sureness.append(abs(lead) / (error + 0.02 * abs(quantile(teeth, 0.5)) + 1e-6))
        stronger = quantile(teeth[lead > 0 :: 2], 0.5)
        shares.append(abs(lead) / max(stronger, abs(lead), 1e-6))
        starts.append(start + comb.period * (lead > 0))
    # A floor's texture may repeat every two squares, so a small map needs more proof.
    needed = _ALTERNATE * max(1, _MANY_SQUARES * comb.period / max(map(len, comb.profiles)))
    if sum(sureness) < needed or min(sureness) < needed / 4 or sum(shares) / 2 < _FAINTER:
        return comb
    return comb._replace(period=2 * comb.period, starts=tuple(starts))


def _steps(least: float, most: float, ratio: float) -> Iterator[float]:
    while least <= most:
        yield least
        least *= 1 + ratio


def _rounded(square: float, width: int, height: int) -> float:
    """Most maps are a whole number of squares across, or have a whole number of pixels in one."""
    longest = max(width, height)
    neat = (round(square), width / max(1, round(width / square)))
    drift = max(1.5, longest / _LONGEST) / longest
    return next((float(one) for one in neat if abs(one / square - 1) < drift), round(square, 3))


def _from_the_edge(start: float, square: float) -> float:
    """A grid that all but starts at the picture's edge does."""
    return 0.0 if min(start, square - start) < max(1.5, 0.025 * square) else round(start, 1)
