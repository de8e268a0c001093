"""Seeded tombs with a team in the first room, and twins that differ only in the rooms beyond."""

from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from math import cos, sin
from random import Random

from PIL import Image, ImageDraw

from tests.players.twins import HUSH
from tests.rules.scenes import box

PIXELS, FLOOR = 16, (200, 180, 140)


def tomb(seed, beyond=None):
    """The hall spans 2 to 10 each way. Some are turned, and those have no art."""
    rng, angle = Random(seed), (0, 0, 0.4, 0.785398)[seed % 4]
    scene = {
        "format": "defilade",
        "version": 2,
        "ambient": rng.choice(["bright", "dark"]),
        "obstacles": [
            {"points": [[10, 5], [10, 2], [2, 2], [2, 10], [10, 10], [10, 6]]},
            {"points": [[10, 5], [10, 6]], "kind": "door"},
            {"points": box(5, 5, 6, 6), "kind": "pillar", "filled": True},
            {"points": [[3, 8], [6, 8]], "kind": "low-wall"},
        ],
        "tokens": [
            {"id": f"t{i}", "x": x + 0.5, "y": y + 0.5, "team": team, "light": {"dim": 60}}
            for i, (x, y, team) in enumerate(
                [(3, 3, "Blue"), (8, rng.randint(6, 9), "Blue"), (8, 3, "Red")]
            )
        ],
        "markings": [{"text": "The hall", "points": [[4, 4]]}],
        "focus": {"source": "t0", "target": "t2"},
    }
    for name, thing in _beyond(Random(beyond)) if beyond is not None else ():
        scene.setdefault(name, []).insert(0, thing)
    if not angle:
        return scene | _art(Random(beyond))

    def turned(x, y):
        return [
            round(x * cos(angle) - y * sin(angle), 4),
            round(x * sin(angle) + y * cos(angle), 4),
        ]

    for thing in (one for part in scene.values() if isinstance(part, list) for one in part):
        if "points" in thing:
            thing["points"] = [turned(*point) for point in thing["points"]]
        elif "x" in thing:
            thing["x"], thing["y"] = turned(thing["x"], thing["y"])
    return scene


def _beyond(rng):
    """All of it stands right against the hall's walls, or runs on from them."""
    far, named = rng.randint(14, 19), {"name": HUSH}
    yield "obstacles", {"points": [[10, 2], [far, 2], [far, 10], [10, 10]]}
    yield "obstacles", {"points": [[10, y := rng.uniform(6.5, 9.5)], [far, y]]}
    yield "obstacles", {"points": [[x := rng.uniform(3, 9), 2], [x + rng.uniform(-1, 1), 0]]}
    yield "obstacles", {"points": [[2, 10], [2, 12]], "kind": "door", **named}
    yield "obstacles", {"points": box(10, 2, 11, 4), "kind": "furniture", "filled": True, **named}
    yield "regions", {"points": box(10, 6, 12, 10), "kind": rng.choice(["mist", "smoke"]), **named}
    yield "ground", {"points": box(0, 2, 2, 6), "height": rng.choice([-5, 5]), **named}
    yield "lights", {"x": 10.3, "y": rng.uniform(3, 9), "bright": 30, **named}
    yield "markings", {"text": HUSH, "points": [[10.4, 3]]}
    yield "tokens", {"id": HUSH, "x": 12.5, "y": 4.5, "team": "Red"}
    yield "storeys", {"id": HUSH, "elevation": -10, **named}
    yield "floors", {"points": box(2, 2, 10, 10), "storey": HUSH}
    yield "obstacles", {"points": [[4, 2], [4, 9]], "storey": HUSH}


def _art(rng):
    size = 20 * PIXELS, 12 * PIXELS
    image = Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1]))
    ImageDraw.Draw(image).rectangle(
        [2 * PIXELS, 2 * PIXELS, 10 * PIXELS - 1, 10 * PIXELS - 1], FLOOR
    )
    image.save(stream := BytesIO(), "png", compress_level=0)
    key = sha256(stream.getvalue()).hexdigest()
    return {
        "picture": {"hash": key, "width": 20, "height": 12, "pixels": size[0]},
        "assets": {key: f"data:image/png;base64,{b64encode(stream.getvalue()).decode()}"},
    }
