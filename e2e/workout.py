"""Runs inside Pyodide, to reach the imports that a start alone does not.

A module that the builder trimmed away shows here even if its importer hides the failure.
"""

import dataclasses
import gc
import importlib
import json
import logging
import sys
import traceback
import warnings
from pathlib import Path
from typing import Any

import defilade
from defilade.formats import links, native


class Misses:
    """Last among the finders, so it hears only of modules that no other could find."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        self.names.add(name)


def work_out(request: str) -> str:
    modules, files = json.loads(request)
    misses: Any = Misses()
    sys.meta_path.append(misses)
    for name in modules:
        importlib.import_module(name)
    answers = [answer(bytes.fromhex(file)) for file in files]
    native.schema()
    warnings.formatwarning("unusual", UserWarning, "file", 1)
    try:
        Path().exist()
    except AttributeError:
        traceback.format_exc()
    return json.dumps({"answers": answers, "missed": sorted(misses.names)})


def answer(file: bytes) -> Any:
    """What every game says of a file's first two tokens, or why it cannot be opened."""
    try:
        scene = defilade.loads(links.unpack(links.pack(defilade.loads(file))))
    except defilade.SceneError:
        return "refused"
    if len(scene.tokens) < 2:
        return len(scene.obstacles)
    verdicts = defilade.compare(scene, defilade.Query(scene.tokens[0].id, scene.tokens[1].id))
    return {rules: [v.cover, v.visibility, round(v.blocked, 9)] for rules, v in verdicts.items()}


def library_habits(_: object) -> str:
    """What the builder's shortcuts touch: dataclass methods and the modules that load late."""

    @dataclasses.dataclass(frozen=True, slots=True, order=True)
    class Square:
        x: int
        y: int = 2

    class Marked(Square):
        pass

    seen = [repr(Marked(1)), Square(1) < Square(2), len({Square(1), Square(1, 2), Square(3)})]
    seen.append(dataclasses.asdict(dataclasses.replace(Square(1), y=5)))
    try:
        Square(1).x = 3
    except dataclasses.FrozenInstanceError:
        seen.append(traceback.format_exc().splitlines()[-1])
    return json.dumps([*seen, logging.getLevelName(logging.DEBUG), gc.isenabled()])
