"""Imports modules from a pack. It runs in the page, where a .pth file calls `install`.

It spares each import the search of a folder, which is slow on Emscripten's file system. It can
itself import only what is built into Python, since the rest is in a pack.

A pack is the length of its index, the index, and then each module's .pyc file.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

INDEX_START = 4
_PYC_HEADER = 16


class Pack:
    def __init__(self, path: str) -> None:
        self._path = path
        size = int.from_bytes(self._read(0, INDEX_START))
        # By module: the path that its file would have, where it starts and its size.
        self._index: dict[str, tuple[str, int, int]] = marshal.loads(self._read(INDEX_START, size))
        self._start = INDEX_START + size

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        file = f"/{self._index[name][0]}"
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location, spec.cached = True, file
        if file.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [file.rpartition("/")[0]]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: "ModuleType") -> None:
        _, start, size = self._index[module.__name__]
        code = self._read(self._start + start + _PYC_HEADER, size - _PYC_HEADER)
        exec(marshal.loads(code), vars(module))

    def _read(self, start: int, size: int) -> bytes:
        # An open file would not outlast a snapshot.
        file = os.open(self._path, os.O_RDONLY)
        try:
            return os.pread(file, size, start)
        finally:
            os.close(file)


def install(path: str) -> None:
    # After the built-in modules, and before the folders.
    sys.meta_path.insert(-1, Pack(path))
