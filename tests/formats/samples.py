"""Small maps in every format, made for these tests."""

import json
import struct
import zlib
from base64 import b64encode
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image
from pydantic import BaseModel

import defilade
from defilade.formats import native
from defilade.scene import fight, model

FROZEN = Path(__file__).parents[1] / "data" / "v1"
FROZEN_2 = FROZEN.with_name("v2")
FROZEN_3 = FROZEN.with_name("v3")


def opened(source, pick=None):
    """The scene, and its import notes as one text."""
    notes = []
    scene = defilade.loads(source, pick=pick, on_note=notes.append)
    return scene, "\n".join(notes)


def every_field():
    return json.loads((FROZEN / "scene.json").read_text(encoding="utf-8"))


def before_house_rules_became_a_game(scene):
    """A frozen sample's saved form, with the game that its house rules became turned back."""
    saved = json.loads(defilade.dumps(scene))
    [game] = saved.pop("games")
    assert (game["id"], game["based_on"]) == (saved["rules"]["id"], "guardian")
    half = next(grade for grade in game["grades"] if grade["id"] == "half")
    saved["rules"]["house"] = {
        "name": game["name"],
        "grades": {"half": {key: half[key] for key in ("label", "share", "bonus")}},
        "named": {kind: game["named"].get(kind, "measured") for kind in ("rubble", "furniture")},
        "creature": game["creature"],
        "leaning": game["leaning"],
    }

    def without_copies(part):
        if isinstance(part, dict):
            assert part.get(game["id"]) == part.get("guardian")
            return {key: without_copies(one) for key, one in part.items() if key != game["id"]}
        if isinstance(part, list):
            return list(map(without_copies, part))
        return "guardian" if part == game["id"] else part

    return without_copies(saved)


def fields_left_out(*scenes):
    """Those of the file format that none of these sets."""
    used = set()

    def visit(value):
        if isinstance(value, BaseModel):
            used.update((type(value).__name__, name) for name in value.model_fields_set)
            value = dict(value)
        if isinstance(value, dict | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                visit(item)

    visit(tuple(opened(plain)[0] for plain in scenes))
    return {(kind.__name__, name) for kind in every_model() for name in kind.model_fields} - used


def every_model():
    known = vars(model) | vars(fight)
    return [known[name] for name in [*native.schema()["$defs"], "Scene"]]


def own(**fields):
    return {"format": "defilade", "version": 1, **fields}


def duel(**fields):
    """Two tokens with a low wall before the second."""
    parts = {
        "obstacles": [{"id": "w", "kind": "low-wall", "points": [[5, -2], [5, 3]]}],
        "tokens": [
            {"id": "a", "name": "Falke", "x": 0.5, "y": 0.5, "team": "Blue"},
            {"id": "b", "name": "Dachs", "x": 5.5, "y": 0.5, "team": "Red"},
        ],
    }
    return own(**parts | fields)


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(**fields):
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 1},
            "map_size": {"x": 8, "y": 6},
            "pixels_per_grid": 10,
        },
        "line_of_sight": [line((6, 3), (6, 2), (3, 2), (3, 5.5), (6, 5.5), (6, 4))],
        "objects_line_of_sight": [line((8, 2), (9, 2), (9, 3), (8, 2.005))],
        "portals": [
            {"bounds": line((6, 3), (6, 4)), "closed": True},
            {"bounds": line((8, 5), (9, 5)), "closed": False},
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [{"position": {"x": 4.5, "y": 3}, "range": 4, "color": "ffeccd8b"}],
        "image": b64encode(png(80, 60)).decode(),
        **fields,
    }


def foundry(version=12, grid_type=1, size=100, units="ft", distance=5, shift=(0, 0), **fields):
    """The same room as each generation of Foundry writes it. Its padding is 300 by 200 pixels."""
    old = version < 9
    solid = {"move": 1, "sense": 1} if old else {"move": 20, "sight": 20, "light": 20}
    glow = {"dim": 20, "bright": 10}
    data = {
        "_id": "room",
        "name": "Room",
        "width": 1000,
        "height": 800,
        "padding": 0.25,
        "tokenVision": True,
        "walls": [
            {"c": [400, 300, 800, 300], "door": 0, "ds": 0, "dir": 0, "flags": {}, **solid},
            {"c": [800, 300, 800, 450], "door": 1, "ds": 0, "dir": 0, "flags": {}, **solid},
        ],
        "lights": [{"x": 550, "y": 450, **(glow if old else {"config": glow})}],
        "tokens": [
            {"name": "Orc", "x": 500, "y": 400, "width": 1, "height": 1, "disposition": -1},
            {"name": "Elf", "x": 900, "y": 300, "width": 2, "height": 2, "disposition": 1},
        ],
    }
    if version < 10:
        data |= {"grid": size, "gridType": grid_type, "gridDistance": distance, "gridUnits": units}
        data |= {"img": "maps/room.webp", "shiftX": shift[0], "shiftY": shift[1]}
        return {**data, "globalLight": True, **fields}
    data["grid"] = {"size": size, "type": grid_type, "distance": distance, "units": units}
    data["environment"] = {"darknessLevel": 0, "globalLight": {"enabled": True}}
    if version < 14:
        data["background"] = {"src": "maps/room.webp", "offsetX": shift[0], "offsetY": shift[1]}
    else:
        data |= {"shiftX": shift[0], "shiftY": shift[1], "initialLevel": "ground"}
        data["levels"] = [level("ground", 0, 20, background={"src": "maps/room.webp"})]
    return data | fields


def level(name, bottom, top, **fields):
    return {"_id": name, "name": name, "elevation": {"bottom": bottom, "top": top}, **fields}


def pack(*documents):
    return "".join(f"{json.dumps(document)}\n" for document in documents)


def watabou(**fields):
    """A square room, a door, and a round room with one column."""
    return {
        "version": "1.2.4",
        "title": "Crypt",
        "story": "Long sealed.",
        "rects": [
            {"x": -4, "y": 1, "w": 3, "h": 3},
            {"x": -1, "y": 2, "w": 1, "h": 1},
            {"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True},
        ],
        "doors": [{"x": -1, "y": 2, "dir": {"x": 1, "y": 0}, "type": 1}],
        "notes": [{"text": "A chest.", "ref": "1", "pos": {"x": 2, "y": 2}}],
        "columns": [{"x": 3, "y": 1}],
        "water": [],
        **fields,
    }


def box(left, top, right, bottom):
    """A ring in Dungeon Scrawl's pixels, from squares."""
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return [[x * 36, y * 36] for x, y in corners]


def scrawl(layers=None, doors=None, **page):
    """Two rooms and a door. A layer is its `polygons`, and perhaps a `color` and other fields."""
    nodes, geometry = {}, {}

    def node(kind, *children, **fields):
        key = f"n{len(nodes)}"
        nodes[key] = {"type": kind, "visible": True, "children": list(children), **fields}
        return key

    def shapes(polygons, *children, **fields):
        geometry[key := f"g{len(geometry)}"] = {"polygons": polygons, "polylines": []}
        return node("GEOMETRY", *children, geometryId=key, **fields)

    def layer(polygons, color=0xFFFFFF, walled=True, **fields):
        floor = node("MULTIPOLYGON", fill={"visible": True, "colour": {"colour": color}})
        walls = node("MULTIPOLYGON", stroke={"visible": walled})
        return node("TEMPLATE", shapes(polygons, floor, walls), **fields)

    def door(ring, transform=(1, 0, 0, 1, 0, 0)):
        symbol = shapes([[ring]], name="Door geometry")
        return node("DUNGEON_ASSET", symbol, name="Door", transform=list(transform))

    layers = layers or [{"polygons": [[box(0, 0, 3.9997, 3)], [box(4.0003, 0, 8, 3)]]}]
    doors = [{"ring": box(3.9, 1, 4.1, 2)}] if doors is None else doors
    parts = [layer(**one) for one in layers] + [node("IMAGES", *(door(**one) for one in doors))]
    node("DOCUMENT", node("PAGE", *parts, **{"grid": {"cellDiameter": 36}} | page))
    return {"version": 1, "state": {"document": {"nodes": nodes}}, "data": {"geometry": geometry}}


def zipped(files, packing=ZIP_DEFLATED):
    with ZipFile(stream := BytesIO(), "w") as archive:
        for path, data in files.items():
            content = data if isinstance(data, bytes) else json.dumps(data)
            archive.writestr(ZipInfo(path), content, packing)
    return stream.getvalue()


def png(width, height, text=None, before=(), after=()):
    """`before` and `after` are chunks to put around the pixels."""
    chunks = [
        (b"IHDR", struct.pack(">II5B", width, height, 1, 0, 0, 0, 0)),
        *([(b"tEXt", text)] if text else []),
        *before,
        (b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height))),
        *after,
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks
    )


def exif(orientation, order=">"):
    tiff = {">": b"MM", "<": b"II"}[order]
    return tiff + struct.pack(f"{order}HIHHHIH6x", 42, 8, 1, 0x112, 3, 1, orientation)


def saved(kind, width, height, **options):
    stream = BytesIO()
    Image.linear_gradient("L").resize((width, height)).save(stream, kind, **options)
    return stream.getvalue()


def jpeg(width, height, orientation=1, order=">"):
    return saved("JPEG", width, height, exif=b"Exif\0\0" + exif(orientation, order))


def webp(width, height, kind=b"VP8 "):
    options = {b"VP8 ": {}, b"VP8L": {"lossless": True}, b"VP8X": {"exif": exif(1)}}[kind]
    return saved("WEBP", width, height, **options)


def tower():
    """Three levels with the same outer walls, each with a token."""
    corners = [(400, 300), (1000, 300), (1000, 800), (400, 800), (400, 300)]
    heights = {"Cellar": -10, "Hall": 0, "Loft": 10}
    return foundry(
        14,
        levels=[level(name, bottom, bottom + 10) for name, bottom in heights.items()],
        walls=[{"c": [*a, *b], "levels": [name]} for name in heights for a, b in pairwise(corners)],
        tokens=[
            {"name": name, "x": 600, "y": 500, "level": name, "elevation": bottom}
            for name, bottom in heights.items()
        ],
        lights=[],
    )


def storeyed(*bottoms, **fields):
    """An empty Foundry 14 map of 20 by 20 squares. Its levels are named for their heights."""
    tops = [*bottoms[1:], bottoms[-1] + 10]
    levels = [level(str(bottom), bottom, top) for bottom, top in zip(bottoms, tops, strict=True)]
    bare = {"width": 2000, "height": 2000, "padding": 0, "walls": [], "lights": [], "tokens": []}
    return foundry(14, **bare | {"levels": levels} | fields)


def rectangle(x, y, width, height, **fields):
    """From squares."""
    sides = {"x": x, "y": y, "width": width, "height": height}
    return {"type": "rectangle", **{key: 100 * side for key, side in sides.items()}, **fields}


def region(kind, shapes, bottom=None, top=None, levels=(), **system):
    return {
        "shapes": shapes,
        "elevation": {"bottom": bottom, "top": top},
        "levels": list(map(str, levels)),
        "behaviors": [{"type": kind, "system": system}],
    }


def walls_round(left, top, right, bottom, **fields):
    """From squares."""
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return [{"c": [100 * n for n in (*a, *b)], **fields} for a, b in pairwise(corners)]


def heights(bottom, top):
    return {"flags": {"wall-height": {"bottom": bottom, "top": top}}}


def standing(name, x, y, elevation=0, **fields):
    """A token in the square whose corner that is."""
    return {"name": name, "x": 100 * x, "y": 100 * y, "elevation": elevation, **fields}


def gallery():
    """A dark hall with stairs up to a gallery, and a roof."""
    hall = rectangle(2, 2, 10, 10)
    well = {"type": "ellipse", "x": 700, "y": 700, "radiusX": 250.5, "radiusY": 200, "hole": True}
    return storeyed(
        0,
        10,
        walls=walls_round(2, 2, 12, 12),
        environment={"globalLight": {"enabled": True, "darkness": {"max": 0.5}}},
        regions=[
            region("defineSurface", [hall, well], 10, 20, placement="both", sight=True),
            region("changeLevel", [rectangle(2, 3, 1, 2)], 0, 20, (0, 10)),
            region("adjustDarknessLevel", [rectangle(14, 2, 3, 3)], mode=2, modifier=0.75),
        ],
        lights=[{"x": 900, "y": 900, "rotation": 45, "config": {"dim": 20, "angle": 60}}],
        tokens=[standing("a", 3, 6, 10, level="10"), standing("t", 7, 6, level="0")],
    )


def banded(**fields):
    """An empty map of 20 by 20 squares, with two floors of the Levels module."""
    bands = {"levels": {"sceneLevels": [[0, 9, "Down"], [10, 19, "Up"]]}}
    bare = {"width": 2000, "height": 2000, "padding": 0, "walls": [], "lights": [], "tokens": []}
    return foundry(11, **bare | {"flags": bands} | fields)


def drawing(mode, bottom, top, x, y, width, height, **flags):
    flags = {"drawingMode": mode, "rangeBottom": bottom, "rangeTop": top, **flags}
    shape = {"type": "r", "width": 100 * width, "height": 100 * height}
    return {"x": 100 * x, "y": 100 * y, "shape": shape, "flags": {"levels": flags}}


def barn():
    """The Levels module's stairs lead to a loft with a hole in it."""
    return banded(
        walls=[w for h in ((0, 9), (10, 19)) for w in walls_round(2, 2, 12, 12, **heights(*h))],
        drawings=[drawing(2, 0, 9, 2, 3, 1, 1), drawing(1, 0, 19, 4, 4, 5.5, 5)],
        tokens=[standing("a", 3, 6, 10), standing("t", 7, 6)],
    )
