import json
from pathlib import Path
from typing import NamedTuple

import pytest

from defilade.cli.main import main
from tests.formats import samples


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with a map of each kind in it."""
    monkeypatch.chdir(tmp_path)
    maps = {"duel.json": samples.duel(), "all.json": samples.every_field()}
    for name, data in {**maps, "cave.dd2vtt": samples.uvtt()}.items():
        Path(name).write_text(json.dumps(data))
    scenes = (samples.foundry(_id=name, name=name) for name in ("Cellar", "Tower"))
    Path("maps.db").write_text(samples.pack(*scenes))
    Path("tower.png").write_bytes(samples.png(500, 400))
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    def run(line, *more):
        return Result(main([*line.split(), *more]), *capsys.readouterr())

    return run


@pytest.fixture
def refusal(run):
    """The message of a command that must fail cleanly."""

    def refusal(line, *more):
        result = run(line, *more)
        assert (result.status, result.out) == (2, "")
        return result.err[result.err.index("defilade: ") :]

    return refusal


@pytest.fixture
def site_calls(monkeypatch):
    """What the site builder is asked for. It has tests of its own."""
    calls = []
    for target in ("server.serve", "builder.build", "single_file.build_single_file"):
        name = target.partition(".")[2]
        monkeypatch.setattr(
            f"defilade.site.{target}", lambda *args, name=name: calls.append((name, *args[:-1]))
        )
    return calls
