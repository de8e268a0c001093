"""One thin beam from an eye: along which stretches of it would a standing creature show?

Across a wedge, a face's nearness (1 / depth) is linear in the slope, and so is the pitch of a line
to any height on it, which is `(height - eye) * nearness`. Each such quantity is a `Ruled` pair of
base and rate. A beam is worked out just past one slope, and every comparison notes the slope at
which it would come out otherwise. So its answer is exact all the way to `until`.

What is still open is a list of windows: ranges of pitch, each in one layer of air.
"""

from math import inf

from defilade.geometry.kernel.bodies import EARTH, LIMITED, ONE_WAY, SOLID, TOPPED, Body
from defilade.geometry.kernel.segments import EPSILON, Span
from defilade.geometry.kernel.shapes import Cliff, Face

Ruled = tuple[float, float]

# In feet: the height of someone of the usual size.
STANDING = 6.0
_STEEPEST = 1e12
_ALIKE = 1e-11
_UNLIKE = 1e-6
# In feet. A lower slit is a joint between two things, and no opening.
_LEAST_SLIT = 0.01


class Footing:
    """The surface in view is the highest whose storey is not above `level`, or else `least`.

    All of it lies from `lowest` to `highest`, and a creature on it counts within the heights of
    its `stature`. It is `flat` if the scene has no ground or floors, and `bare` if those are to be
    left out.
    """

    level: float
    least: float
    lowest: float
    highest: float
    stature: Span
    flat: bool
    bare: bool

    def __init__(
        self,
        level: float,
        least: float,
        lowest: float,
        highest: float,
        stature: Span,
        flat: bool,
        bare: bool,
    ) -> None:
        self.level, self.least, self.lowest, self.highest = level, least, lowest, highest
        self.stature, self.flat, self.bare = stature, flat, bare


class Rim:
    """A face as one wedge has it. `ground` is the height beyond a cliff, and otherwise infinite."""

    start: float
    end: float
    nearness: Ruled
    # At the last beam's slope.
    now: float
    face: Face
    ground: float
    limited: bool
    # Whether it is the side of a volume, which the beam goes into or out of.
    bounds: bool


class Window:
    low: Ruled
    high: Ruled
    floor: float
    ceiling: float


class Reach:
    near: Ruled
    far: Ruled


class Beam:
    probe: float
    until: float
    shown: list[Reach]
    _eye: float
    _footing: Footing
    # The ground at the eye, the volumes over and under it, and which of all volumes block.
    _first_ground: float
    _first_bodies: list[Body]
    _clear: set[Body]
    # The same where the beam has got to. The bodies are in order from the bottom.
    _ground: float
    _bodies: list[Body]
    _windows: list[Window]
    _limited: list[Face]
    _passed: int
    # The creature that would stand there.
    _feet: float
    _head: float

    def _is_less(self, one: Ruled, other: Ruled) -> bool:
        base, rate = other[0] - one[0], other[1] - one[1]
        if abs(base) + abs(rate) <= _ALIKE * (abs(one[0]) + abs(one[1])):
            return False
        is_less: bool = base + rate * self.probe > 0
        if (base + rate * self.until > 0) != is_less:
            self.until = max(self.probe, min(self.until, -base / rate))
        return is_less

    def _cast(self, rims: list[Rim], wall: Ruled) -> Ruled:
        """Through rims that are nearest first, as far as a wall. It gives where it ended."""
        self._start()
        near: Ruled = _STEEPEST, 0.0
        passed = 0
        while passed < len(rims) and self._windows:
            rim = rims[passed]
            if rim.ground != inf and self._is_in_the_open():
                near = self._over_the_ground(rims, passed, near, wall)
                if self._passed > passed:
                    passed = self._passed
                    continue
            if not self._is_less(wall, rim.nearness):
                break
            if self._is_less(rim.nearness, near):
                self._show(near, rim.nearness)
            self.until = min(self.until, rim.end)
            self._cross(rim)
            near = rim.nearness
            passed += 1
        if self._windows:
            self._show(near, wall)
            near = wall
        for i in range(passed, len(rims)):
            # The beam holds only until one of the rest comes forward.
            self._is_less(near, rims[i].nearness)
        return near

    def _is_in_the_open(self) -> bool:
        """Whether there is only the sky above one horizon, and the ground itself is in view."""
        return (
            not self._bodies
            and len(self._windows) == 1
            and self._windows[0].high[0] == _STEEPEST
            and self._windows[0].low[0] != -_STEEPEST
            and self._footing.level >= 0
            and self._footing.least == -inf
        )

    def _over_the_ground(self, rims: list[Rim], first: int, near: Ruled, wall: Ruled) -> Ruled:
        """Shows and crosses a run of cliffs in the open, where hills spend their time."""
        window, footing = self._windows[0], self._footing
        low, ground = window.low, self._ground
        tall, highest = footing.stature[1] - self._eye, footing.highest
        self._passed = first
        # The rims keep their order, so only the last that is passed need be held to the wall.
        clear_of_wall = (wall[0] + wall[1] * self.probe) * (1 + _UNLIKE)
        # The reach that ends at `near`, if any does.
        growing: Reach | None = None
        for i in range(first, len(rims)):
            rim = rims[i]
            far = rim.nearness
            if rim.ground == inf or not (rim.now > clear_of_wall or self._is_less(wall, far)):
                break
            shows_far = False
            if self._is_less(far, near):
                head = ground + tall
                shows_near = self._is_less(low, _times(near, head))
                shows_far = self._is_less(low, _times(far, head))
                if shows_near and shows_far and growing is not None:
                    growing.far = far
                elif shows_near or shows_far:
                    bound = near if shows_near and shows_far else _times(low, 1 / head)
                    self._add(near if shows_near else bound, far if shows_far else bound)
                    growing = self.shown[len(self.shown) - 1]
                if not shows_far:
                    growing = None
            self.until = min(self.until, rim.end)
            crest = _times(far, max(ground, rim.ground) - self._eye)
            ground, near, self._passed = rim.ground, far, i + 1
            if self._is_less(low, crest):
                low = crest
            elif (
                not shows_far
                and highest + tall > 0
                and self._is_less(_times(far, highest + tall), low)
            ):
                # Nothing farther off is high enough to show.
                self._windows = []
                break
        self._is_less(wall, near)
        window.low, window.floor, self._ground = low, ground, ground
        return near

    def _start(self) -> None:
        self.shown, self._windows = [], []
        self._ground, self._bodies = self._first_ground, self._first_bodies[:]
        if self._limited:
            self._limited = []
        floor, ceiling = self._ground, inf
        for body in self._bodies:
            if body not in self._clear:
                if body.top <= self._eye:
                    floor = max(floor, body.top)
                else:
                    ceiling = min(ceiling, body.bottom)
        if floor <= self._eye <= ceiling:
            self._windows.append(_window((-_STEEPEST, 0.0), (_STEEPEST, 0.0), floor, ceiling))

    def _stand(self) -> None:
        footing = self._footing
        feet = max(self._ground, footing.least)
        if feet > footing.level + EPSILON and footing.level < 0 and feet >= 0:
            # A cellar is in view, and this is the earth beside it.
            self._feet, self._head = inf, -inf
            return
        for body in self._bodies:
            if body.traits & EARTH and body.level <= footing.level:
                feet = max(feet, body.top)
        ceiling = inf
        for body in self._bodies:
            if body.traits & TOPPED and body.bottom <= feet < body.top:
                feet = body.top
            elif body.traits & SOLID and body.bottom > feet:
                ceiling = min(ceiling, body.bottom)
        # Under a low ceiling it stoops.
        scale = min(1.0, (ceiling - feet) / STANDING)
        self._feet, self._head = (
            feet + footing.stature[0] * scale,
            feet + footing.stature[1] * scale,
        )

    def _show(self, near: Ruled, far: Ruled) -> None:
        self._stand()
        count = len(self._windows)
        for i in range(count):
            # In the order in which a creature that walks away would pass through them.
            window = self._windows[i if self._eye > self._feet else count - 1 - i]
            feet, head = max(self._feet, window.floor), min(self._head, window.ceiling)
            if feet < head:
                self._show_through(window, feet - self._eye, head - self._eye, near, far)

    def _show_through(
        self, window: Window, feet: float, head: float, near: Ruled, far: Ruled
    ) -> None:
        """Where its head is over the window's low edge, and its feet under the high one."""
        if window.low[0] != -_STEEPEST:
            bound = _times(window.low, 1 / (head if abs(head) > EPSILON else EPSILON))
            if head > -EPSILON:
                far = bound if self._is_less(far, bound) else far
            else:
                near = bound if self._is_less(bound, near) else near
        if window.high[0] != _STEEPEST:
            bound = _times(window.high, 1 / (feet if abs(feet) > EPSILON else -EPSILON))
            if feet < EPSILON:
                far = bound if self._is_less(far, bound) else far
            else:
                near = bound if self._is_less(bound, near) else near
        if self._is_less(far, near):
            self._add(near, far)

    def _add(self, near: Ruled, far: Ruled) -> None:
        if self.shown:
            last = self.shown[len(self.shown) - 1]
            if not self._is_less(near, last.far):
                last.far = far if self._is_less(far, last.far) else last.far
                return
        reach: Reach = Reach.__new__(Reach)
        reach.near, reach.far = near, far
        self.shown.append(reach)

    def _cross(self, rim: Rim) -> None:
        windows = self._windows
        if rim.ground != inf or rim.bounds:
            body = rim.face.body
            if rim.bounds:
                toggle(self._bodies, body)
            else:
                self._ground = rim.ground
            self._windows = []
            for window in windows:
                floor, ceiling = window.floor, window.ceiling
                if rim.bounds and (body.top < floor or body.bottom > ceiling):
                    # The body is on another storey, so this layer goes on as it was.
                    self._keep(window, floor, ceiling, floor, ceiling, rim.nearness)
                else:
                    self._into_layers(window, rim.nearness)
        elif not rim.limited or self._is_second(rim.face):
            self._windows = []
            for window in windows:
                self._round(window, rim.face, rim.nearness)

    def _is_second(self, face: Face) -> bool:
        self._limited.append(face)
        for front in self._limited:
            if front is not face and is_in_front(front, face, self._eye):
                return True
        return False

    def _into_layers(self, window: Window, nearness: Ruled) -> None:
        floor = self._ground
        for body in self._bodies:
            if body not in self._clear:
                self._keep(window, floor, body.bottom, floor, body.bottom, nearness)
                floor = max(floor, body.top)
        self._keep(window, floor, inf, floor, inf, nearness)

    def _round(self, window: Window, face: Face, nearness: Ruled) -> None:
        if face.top <= window.floor or face.bottom >= window.ceiling:
            self._windows.append(window)
        else:
            self._keep(window, -inf, face.bottom, window.floor, window.ceiling, nearness)
            self._keep(window, face.top, inf, window.floor, window.ceiling, nearness)

    def _keep(
        self, window: Window, bottom: float, top: float, floor: float, ceiling: float, at: Ruled
    ) -> None:
        """The part of a window that passes between two heights, and goes on in a layer."""
        bottom, top = max(bottom, window.floor), min(top, window.ceiling)
        if not top - bottom > _LEAST_SLIT:
            return
        low, high = window.low, window.high
        if bottom != -inf:
            sill = _times(at, bottom - self._eye)
            low = sill if low[0] == -_STEEPEST or self._is_less(low, sill) else low
        if top != inf:
            lintel = _times(at, top - self._eye)
            high = lintel if high[0] == _STEEPEST or self._is_less(lintel, high) else high
        slit: Ruled = low[0] + _LEAST_SLIT * at[0], low[1] + _LEAST_SLIT * at[1]
        if high[0] == _STEEPEST or self._is_less(slit, high):
            self._windows.append(_window(low, high, floor, ceiling))


def beam_from(eye: float, footing: Footing, ground: float) -> Beam:
    made: Beam = Beam.__new__(Beam)
    made._eye, made._footing, made._first_ground = eye, footing, ground
    made._first_bodies, made._clear, made._limited = [], set(), []
    return made


def has_inside(body: Body) -> bool:
    """A volume that lets some lines through is taken by its sides alone."""
    return body.volume and not body.traits & (LIMITED | ONE_WAY)


def is_in_front(front: Face, face: Face, eye: float) -> bool:
    """Whether a limited face is at the right height to be the first of two that a line crosses."""
    return front.top >= min(eye, face.top) and front.bottom <= max(eye, face.bottom)


def ground_beyond(face: Face, toward: bool) -> float:
    """`toward` is whether a cliff's high side faces the eye."""
    if not isinstance(face, Cliff):
        return inf
    cliff: Cliff = face
    return cliff.foot if toward else cliff.top


def toggle(bodies: list[Body], body: Body) -> None:
    """Take a body out of a list that is in order from the bottom, or else put it in."""
    low, high = 0, len(bodies)
    while low < high:
        middle = (low + high) >> 1
        if bodies[middle].bottom < body.bottom:
            low = middle + 1
        else:
            high = middle
    while low < len(bodies) and bodies[low].bottom == body.bottom:
        if bodies[low] is body:
            del bodies[low]
            return
        low += 1
    bodies.insert(low, body)


def _times(line: Ruled, factor: float) -> Ruled:
    return line[0] * factor, line[1] * factor


def _window(low: Ruled, high: Ruled, floor: float, ceiling: float) -> Window:
    made: Window = Window.__new__(Window)
    made.low, made.high, made.floor, made.ceiling = low, high, floor, ceiling
    return made
