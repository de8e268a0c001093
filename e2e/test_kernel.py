"""The kernel as WebAssembly."""

import json
from pathlib import Path

import pytest

from defilade.site import kernel
from defilade.site.builder import build
from defilade.site.files import untarred
from defilade.site.packing import unpacked
from e2e.hosting import serve_folder
from e2e.visiting import run_python, start
from tests.geometry import raycaster
from tests.geometry.highlands import highland
from tests.geometry.skirmishes import skirmish
from tests.geometry.worlds import rounds
from tests.rules.test_cases import CASES

CODE = Path(__file__).with_name("kernel_answers.py").read_text() + "\nanswers"


def ask(page, url, scenes):
    """The kernel's file, and its answers."""
    start(page, url)
    return json.loads(run_python(page, CODE, json.dumps(scenes)))


@pytest.fixture
def compiled(page, site_dir, site_url):
    if not any(site_dir.rglob("kernel.wasm")):
        pytest.skip("the kernel cannot be compiled here")

    def answers(scenes):
        file, found = ask(page, site_url, scenes)
        assert file.endswith("wasm32-emscripten.so")
        return found

    return answers


def test_it_answers_as_the_interpreted_one_does_to_the_last_bit(
    compiled, page, site_dir, tmp_path, monkeypatch
):
    scenes = [case.values[0]["scene"] for case in CASES]
    scenes = [
        scene for i, scene in enumerate(scenes) if scene.get("tokens") and scene not in scenes[:i]
    ]
    burst = {"id": "A", "x": 4.3, "y": 4.1, "length": 25, "wraps": True}
    scenes += ({**skirmish(seed), "areas": [burst]} for seed in rounds(60))
    scenes += ({**highland(seed), "areas": [burst]} for seed in rounds(12))
    monkeypatch.setattr(kernel, "compiled_kernel", lambda *_: None)
    build(tmp_path, print)
    with serve_folder(tmp_path) as url:
        file, interpreted = ask(page, url, scenes)
    assert file.endswith("kernel/__init__.pyc")
    for scene, ours, theirs in zip(scenes, compiled(scenes), interpreted, strict=True):
        assert ours == theirs, scene
    # With no source to fall back on, every other test of the page runs the compiled kernel too.
    shipped = unpacked(untarred(next(site_dir.rglob("program.bin")).read_bytes()))
    assert not any("/kernel/" in name for name in shipped)


def test_it_agrees_with_the_ray_caster(compiled):
    a, b = (0.513, 0.529), (7.487, 6.471)
    tokens = [{"id": "a", "x": a[0], "y": a[1]}, {"id": "b", "x": b[0], "y": b[1]}]
    head = {"format": "defilade", "version": 1, "rules": {"options": {"viewpoint": "center"}}}
    # Whole squares, so that no gap is a hairline.
    layouts = [
        [{"points": [[round(x), round(y)] for x, y in o["points"][:2]]} for o in scene["obstacles"]]
        for scene in map(skirmish, rounds(30))
    ]
    found = compiled([{**head, "tokens": tokens, "obstacles": walls} for walls in layouts])
    spots = [(x * 14, y * 14) for x, y in raycaster.spread(60)]
    for walls, answer in zip(layouts, found, strict=True):
        clear = [not raycaster.blocked(walls, (*a, 5.4), (*spot, 5.4)) for spot in spots]
        assert [raycaster.inside(answer["seen"][0], spot) for spot in spots] == clear
        sides = raycaster.room_beside(walls, (*a, 5.4), b, 0.5)
        share = raycaster.hidden_share(walls, (*a, 5.4), b, sides, (0, 6))
        assert answer["verdicts"][0]["blocked"] == pytest.approx(share, abs=0.025)
