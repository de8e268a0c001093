"""Where one eye would see some part of a standing creature, whatever the heights.

A sweep takes the faces that block every line that matters, and on most maps that is all. What it
leaves is put in order of slope, and each wedge is then crossed by beams that are as wide as
nothing changes in. So the outline is exact, and no ray is sampled.
"""

from collections.abc import Callable
from math import inf

from defilade.geometry.kernel.beams import (
    Beam,
    Footing,
    Reach,
    Rim,
    Ruled,
    beam_from,
    ground_beyond,
    has_inside,
    toggle,
)
from defilade.geometry.kernel.bodies import EARTH, ROOTED, SOLID, Body
from defilade.geometry.kernel.corners import Corners
from defilade.geometry.kernel.envelope import Envelope
from defilade.geometry.kernel.index import Index
from defilade.geometry.kernel.segments import Box, Point, Point3, distance_to_segment, is_same
from defilade.geometry.kernel.shapes import Face
from defilade.geometry.kernel.sight import BLINKER, Sweep, framed_sweep
from defilade.geometry.kernel.strips import strips_round

# Beams start this far from the eye, so that they start on no side of anything.
ASIDE = (1.3e-7, 0.7e-7)
_NARROWEST = 1e-9
_MANY_RIMS = 400
# In squares.
_CLOSE = 2.0
# In slope: half a square, twenty squares away.
_ROUGH_WIDTH = 0.025
_UNDER_THE_EYE = 1e-5


class Fan:
    """Beams side by side that show the same. It is not `sure` if it was widened."""

    start: float
    end: float
    shown: list[Reach]
    sure: bool


class Viewshed:
    """It is `plain` if the sweep alone has settled it, and `rough` once it has widened beams."""

    plain: bool
    rough: bool
    sweep: Sweep
    _eye: Point3
    _beam: Beam
    # By wedge, once it has been scanned exactly: its own, and those of the view that it is like.
    _fans: list[list[Fan]]
    _lent: list[list[Fan]]

    def __init__(
        self,
        eye: Point3,
        index: Index,
        traits: int,
        frame: Box,
        footing: Footing,
        ground: float,
        more: list[Face],
        stops: Callable[[Body], bool] | None,
        like: "Viewshed | None" = None,
        toward: Box | None = None,
    ) -> None:
        """`ground` is its height just ASIDE of the eye, and `more` has faces of no index.

        A SOLID view may be `like` the OPAQUE one of the same eye, frame and footing. It then casts
        beams only toward what could make the two differ, and takes the rest from that one. A view
        that looks only `toward` a box is right only within it.
        """
        self._eye = eye[0] + ASIDE[0], eye[1] + ASIDE[1], eye[2]
        self.sweep = sweep = framed_sweep(eye, traits, frame, footing, stops)
        self._fans, self._lent = [], []
        if like is not None and like._fans:
            self._lent = like._fans
            sweep._look_only_toward(like.sweep._unusual + [face.box for face in more])
        elif toward is not None:
            sweep._look_only_toward([toward])
        sweep._meet(more)
        sweep.look(index.root, index)
        self.plain, self.rough = footing.flat and not (sweep.uneven or self._lent), False
        self._beam = beam = beam_from(eye[2], footing, ground)
        for prism in index.prisms_over((self._eye[0], self._eye[1])):
            body = prism.body
            if has_inside(body) and sweep._bears_on(prism):
                sweep._note_if_unusual(prism)
                self.plain = self.plain and body.top < sweep._under
                toggle(beam._first_bodies, body)
                if not sweep._is_stopped_by(body):
                    beam._clear.add(body)

    def corners(self, hurried: bool = False) -> Corners:
        """In a hurry among very many steps of ground, no beam is very narrow."""
        if self.plain or self._sees_over_all_but_walls():
            return self.sweep.corners()
        rims: list[list[Rim]] = [[], [], [], []]
        for face in self.sweep._lesser:
            self._lay(face, rims)
        self.rough = hurried and len(rims[0] + rims[1] + rims[2] + rims[3]) > _MANY_RIMS
        strips = strips_round((self._eye[0], self._eye[1]))
        by_wedge: list[list[Fan]] = []
        for i in range(4):
            lent: list[Fan] = self._lent[i] if self._lent else []
            fans: list[Fan] = self._scan(_by_start(rims[i]), self.sweep._wedges[i], lent)
            for fan in fans:
                strips._extend(fan.start, fan.end, fan.shown, fan.sure)
            strips.axis = -strips.axis[1], strips.axis[0]
            by_wedge.append(fans)
        if not self.rough:
            self._fans = by_wedge
        return strips._closed()

    def _sees_over_all_but_walls(self) -> bool:
        """Whether all else in view is too low to hide a head, and has no room for one under it."""
        beam = self._beam
        if self.sweep.uneven or self._lent or beam._first_bodies:
            return False
        if beam._footing.level < 0 or beam._first_ground > beam._eye:
            return False
        for face in self.sweep._lesser:
            if has_inside(face.body) and not face.traits & ROOTED:
                return False
        return True

    def _lay(self, face: Face, rims: list[list[Rim]]) -> None:
        """Into each wedge where it is not wholly behind the sweep's walls."""
        eye: Point = self._eye[0], self._eye[1]
        bounds: bool = has_inside(face.body) and not face.seal
        blocks: bool = self.sweep._is_stopped_by(face.body) and not face.lets_through(eye)
        if not (blocks or (bounds and face.traits & SOLID)):
            return
        if not bounds and not face.traits & EARTH:
            if distance_to_segment(eye, face.a, face.b) < _UNDER_THE_EYE:
                return
        elif not blocks:
            self._beam._clear.add(face.body)
        ax, ay, bx, by = (
            face.a[0] - eye[0],
            face.a[1] - eye[1],
            face.b[0] - eye[0],
            face.b[1] - eye[1],
        )
        turn = ax * by - ay * bx
        ground = ground_beyond(face, turn > 0)
        if turn < 0:
            ax, ay, bx, by, turn = bx, by, ax, ay, -turn
        for i in range(4):
            start = ay / ax if ax > 0 and ay > -ax else -1.0
            end = by / bx if bx > 0 and by < bx else 1.0
            if turn > 0 and (ax > 0 or bx > 0) and start < end:
                nearness: Ruled = (by - ay) / turn, (ax - bx) / turn
                if self.sweep._wedges[i].is_open(start, end, nearness[0], nearness[1]):
                    rim: Rim = Rim.__new__(Rim)
                    rim.start, rim.end, rim.nearness, rim.face = start, end, nearness, face
                    rim.ground, rim.bounds = ground, bounds
                    rim.limited = self.sweep._limiting and face.body.limited
                    rims[i].append(rim)
                if start > -1 and end < 1:
                    return
            ax, ay, bx, by = ay, -ax, by, -bx

    def _scan(self, rims: list[Rim], walls: Envelope, lent: list[Fan]) -> list[Fan]:
        """Cast beams across one wedge. Behind a blinker, the fans are those that are `lent`."""
        beam = self._beam
        fans: list[Fan] = []
        across: list[Rim] = []
        slope, waiting = -1.0, 0
        sharp = _sharp_edges(rims) if self.rough else []
        while slope < 1 - _NARROWEST:
            beam.probe = slope + _NARROWEST
            _nearest_first(across, beam.probe)
            while waiting < len(rims) and rims[waiting].start <= beam.probe:
                if rims[waiting].end > beam.probe:
                    _slip_in(across, rims[waiting], beam.probe)
                waiting += 1
            wall = walls.stretches[walls._at(beam.probe)]
            if wall.base == BLINKER and lent:
                _borrow(fans, lent, slope, wall.end)
                slope = max(wall.end, beam.probe)
                continue
            beam.until = wall.end
            ended = beam._cast(across, (wall.base, wall.rate))
            # A rim that starts behind the beam's end does not cut it short.
            while waiting < len(rims) and rims[waiting].start < beam.until:
                if _comes_before(rims[waiting], ended, beam.until):
                    beam.until = rims[waiting].start
                else:
                    across.append(rims[waiting])
                    waiting += 1
            end = beam.until
            if self.rough:
                while sharp and sharp[len(sharp) - 1] < end:
                    sharp.pop()
                edge: float = sharp[len(sharp) - 1] if sharp else 1.0
                end = max(end, min(slope + _ROUGH_WIDTH, edge, wall.end))
            _add_fan(fans, slope, end, beam.shown, end == beam.until)
            slope = max(end, beam.probe)
        return fans


def _add_fan(fans: list[Fan], start: float, end: float, shown: list[Reach], sure: bool) -> None:
    """Most beams show what the last one did, and only widen its fan."""
    if fans:
        last = fans[len(fans) - 1]
        if sure and last.sure and _are_the_same(last.shown, shown):
            last.end = end
            return
    fan: Fan = Fan.__new__(Fan)
    fan.start, fan.end, fan.shown, fan.sure = start, end, shown, sure
    fans.append(fan)


def _are_the_same(these: list[Reach], those: list[Reach]) -> bool:
    if len(these) != len(those):
        return False
    for i in range(len(these)):
        one, other = these[i], those[i]
        if not (is_same(one.near, other.near) and is_same(one.far, other.far)):
            return False
    return True


def _borrow(fans: list[Fan], lent: list[Fan], start: float, end: float) -> None:
    """Add the parts of the lent fans that lie between two slopes."""
    for fan in lent:
        if fan.start >= end:
            break
        if fan.end > start:
            _add_fan(fans, max(start, fan.start), min(end, fan.end), fan.shown, True)


def _sharp_edges(rims: list[Rim]) -> list[float]:
    """The slopes at which anything but far ground starts or ends, from the last."""
    slopes: list[float] = []
    for rim in rims:
        if rim.ground == inf or rim.nearness[0] + rim.nearness[1] * rim.start > 1 / _CLOSE:
            slopes.append(rim.start)
            slopes.append(rim.end)
    return sorted(slopes, reverse=True)


def _comes_before(rim: Rim, line: Ruled, until: float) -> bool:
    base, rate = rim.nearness[0] - line[0], rim.nearness[1] - line[1]
    return base + rate * rim.start > 0 or base + rate * min(rim.end, until) > 0


def _nearest_first(rims: list[Rim], slope: float) -> None:
    """Those that have ended go. The rest were in order at the last slope, so few of them move."""
    count = 0
    for i in range(len(rims)):
        rim = rims[i]
        if rim.end > slope:
            rim.now = rim.nearness[0] + rim.nearness[1] * slope
            at = count
            while at and rims[at - 1].now < rim.now:
                rims[at] = rims[at - 1]
                at -= 1
            if at != i:
                rims[at] = rim
            count += 1
    del rims[count:]


def _slip_in(rims: list[Rim], rim: Rim, slope: float) -> None:
    rim.now = rim.nearness[0] + rim.nearness[1] * slope
    low, high = 0, len(rims)
    while low < high:
        middle = (low + high) >> 1
        if rims[middle].now < rim.now:
            high = middle
        else:
            low = middle + 1
    rims.insert(low, rim)


def _by_start(rims: list[Rim]) -> list[Rim]:
    """Python sorts plain floats far faster than it sorts by a key that it must ask for."""
    starts = [rim.start for rim in rims]
    return [rims[i] for i in sorted(range(len(rims)), key=starts.__getitem__)]
