"""Joins an archive's .pyc files into one pack, which `pack_finder.py` imports from."""

import marshal
from collections.abc import Mapping

from defilade.site import pins
from defilade.site.files import Files
from defilade.site.pack_finder import INDEX_START

LIBRARY = f"lib/python{pins.PYTHON}"
PACKAGES = f"{LIBRARY}/site-packages"
# The name that `pack_finder.py` has in the page.
FINDER = "_pack_finder"
# Python imports these before it has read any .pth file.
_LOOSE = (f"{LIBRARY}/encodings/", f"{PACKAGES}/{FINDER}.")
# Later versions mark shared objects, so their bytes depend on what else is in memory.
_MARSHAL_VERSION = 2


def packed(name: str, files: Mapping[str, bytes]) -> Files:
    """The same files with the modules in `name`.pack, and a .pth file that installs it."""
    loose: Files = {}
    index, body = {}, bytearray()
    for path, data in sorted(files.items()):
        if path.endswith(".pyc") and not path.startswith(_LOOSE):
            index[_module_name(path)] = path, len(body), len(data)
            body += data
        else:
            loose[path] = data
    head, pack = marshal.dumps(index, _MARSHAL_VERSION), f"{PACKAGES}/{name}.pack"
    return loose | {
        pack: len(head).to_bytes(INDEX_START) + head + body,
        f"{PACKAGES}/{name}.pth": f"import {FINDER}; {FINDER}.install('/{pack}')\n".encode(),
    }


def unpacked(files: Mapping[str, bytes]) -> Files:
    """What `packed` was given."""
    found = {path: data for path, data in files.items() if not path.endswith((".pack", ".pth"))}
    for pack in (data for path, data in files.items() if path.endswith(".pack")):
        body = pack[INDEX_START + int.from_bytes(pack[:INDEX_START]) :]
        for path, start, size in marshal.loads(pack[INDEX_START:]).values():
            found[path] = body[start : start + size]
    return found


def _module_name(path: str) -> str:
    inside = path.removeprefix(f"{PACKAGES}/").removeprefix(f"{LIBRARY}/")
    return inside.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
