"""Map pictures in three styles, with the walls that they show. Places are in squares."""

import random
from io import BytesIO
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

STYLES = ("ink", "cave", "painted")
# Drawn this large, and then reduced to the square that is asked for.
_SIDE = 48


class Art(NamedTuple):
    image: Image.Image
    walls: list
    doors: list
    floors: list

    def saved(self, kind="PNG", **options):
        self.image.save(stream := BytesIO(), kind, **options)
        return stream.getvalue()


def art(style, seed, size=(16, 12), square=40.0, origin=(0, 0), grid=True):
    """With an `origin`, in pixels, the picture is cut so that the corner (1, 1) lies there."""
    chance = random.Random(seed)
    image, *truth = {"ink": _ink, "cave": _cave, "painted": _painted}[style](chance, size)
    if grid:
        pen = ImageDraw.Draw(image, "RGBA")
        color = (255, 255, 255, 26) if style == "cave" else (0, 0, 0, 60)
        for at in range(0, max(image.size), _SIDE):
            pen.rectangle((at - 1, 0, at, image.height), color)
            pen.rectangle((0, at - 1, image.width, at), color)
    scale = square / _SIDE
    left, top = ((square - at) % square / scale for at in origin)
    width, height = int((image.width - left) * scale), int((image.height - top) * scale)
    box = left, top, left + width / scale, top + height / scale
    return Art(image.resize((width, height), Image.Resampling.LANCZOS, box), *truth)


def _rooms(chance, size):
    """A building, split again and again by walls that each have a door."""
    whole = 2, 2, size[0] - 2, size[1] - 2
    left, top, right, bottom = whole
    walls = list(
        pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
    )
    doors, rooms, pending = [], [], [whole]
    for box in pending:
        axis = int(box[3] - box[1] > box[2] - box[0])
        if box[axis + 2] - box[axis] < chance.choice((7, 9)):
            rooms.append(box)
            continue
        at = chance.randint(box[axis] + 3, box[axis + 2] - 3)
        door = chance.randint(box[1 - axis] + 1, box[3 - axis] - 2)
        stops = (box[1 - axis], door, door + 1, box[3 - axis])
        first, opening, last = pairwise((s, at) if axis else (at, s) for s in stops)
        walls += first, last
        doors.append(opening)
        pending += [(*box[:end], at, *box[end + 1 :]) for end in (axis, axis + 2)]
    return whole, rooms, walls, doors


def _middles(rooms):
    return [((a + c) // 2 + 0.5, (b + d) // 2 + 0.5) for a, b, c, d in rooms]


def _scaled(*points):
    return [value * _SIDE - 0.5 for point in points for value in point]


def _bar(a, b, half, longer=0.0):
    dx, dy = (half, longer) if a[0] == b[0] else (longer, half)
    (left, top), (right, bottom) = sorted((a, b))
    return _scaled((left - dx, top - dy), (right + dx, bottom + dy))


def _mottled(chance, size, color, depth, grain):
    cells = [side * _SIDE // grain + 1 for side in size]
    noise = Image.frombytes("L", cells, chance.randbytes(cells[0] * cells[1]))
    noise = noise.resize([side * _SIDE for side in size], Image.Resampling.BICUBIC)
    levels = ([round(c * (1 + depth * (v - 128) / 128)) for v in range(256)] for c in color)
    return Image.merge("RGB", [noise.point(table) for table in levels])


def _ink(chance, size):
    whole, rooms, walls, doors = _rooms(chance, size)
    image = Image.new("RGB", [side * _SIDE for side in size], (244, 240, 230))
    pen = ImageDraw.Draw(image)
    for (ax, ay), (bx, by) in walls[:4]:
        for _ in range(5 * (abs(bx - ax) + abs(by - ay))):
            part, turn = chance.random(), chance.uniform(0, tau)
            x, y = ax + (bx - ax) * part, ay + (by - ay) * part
            pen.line(_scaled((x, y), (x + 0.6 * cos(turn), y + 0.6 * sin(turn))), "black", 1)
    pen.rectangle(_scaled(whole[:2], whole[2:]), "white")
    for left, top, *_ in rooms:
        pen.ellipse(_scaled((left + 0.5, top + 0.5), (left + 1.2, top + 1.2)), outline="black")
    for wall in walls:
        pen.rectangle(_bar(*wall, 0.07, 0.07), "black")
    for door in doors:
        pen.rectangle(_bar(*door, 0.12, -0.1), "white", "black", 2)
    return image, walls, doors, _middles(rooms)


def _cave(chance, size):
    waves = [(n, chance.uniform(0.04, 0.12), chance.uniform(0, tau)) for n in (2, 3, 5)]
    ring = []
    for turn in (tau * i / 72 for i in range(72)):
        reach = 0.72 + sum(depth * sin(n * turn + phase) for n, depth, phase in waves)
        ring.append(
            tuple(
                s / 2 + (s / 2 - 1) * reach * f(turn) for s, f in zip(size, (cos, sin), strict=True)
            )
        )
    ring.append(ring[0])
    image = _mottled(chance, size, (30, 28, 36), 0.08, 9)
    floor = Image.new("L", image.size)
    ImageDraw.Draw(floor).polygon(_scaled(*ring), 255)
    image.paste(_mottled(chance, size, (120, 92, 64), 0.3, 12), mask=floor)
    ImageDraw.Draw(image).line(_scaled(*ring), (88, 84, 80), _SIDE // 5, "curve")
    return image, list(pairwise(ring)), [], [(size[0] / 2, size[1] / 2)]


def _painted(chance, size):
    _, rooms, walls, doors = _rooms(chance, size)
    image = _mottled(chance, size, (70, 96, 44), 0.5, 14)
    boards = _mottled(chance, size, (136, 98, 62), 0.15, 7)
    for left, top, right, bottom in rooms:
        box = [at * _SIDE for at in (left, top, right, bottom)]
        image.paste(boards.crop(box), box)
    shade = Image.new("RGB", image.size, "white")
    for wall in walls:
        ImageDraw.Draw(shade).rectangle(_bar(*wall, 0.2), (150, 150, 150))
    image = ImageChops.multiply(image, shade.filter(ImageFilter.BoxBlur(4)))
    pen = ImageDraw.Draw(image)
    for left, top, *_ in rooms:
        x, y = left + chance.uniform(0.6, 1), top + chance.uniform(0.6, 1)
        pen.rectangle(_scaled((x, y), (x + 1.3, y + 0.7)), (96, 58, 34), (30, 20, 10))
    for half, color in ((0.13, (25, 22, 20)), (0.1, (150, 150, 146))):
        for wall in walls:
            pen.rectangle(_bar(*wall, half, half), color)
    for door in doors:
        pen.rectangle(_bar(*door, 0.07), (90, 50, 24), (25, 22, 20))
    return image, walls, doors, _middles(rooms)
