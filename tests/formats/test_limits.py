import pytest

from defilade import SceneError, load
from defilade.scene import limits
from tests.formats.samples import foundry, level, opened, own, uvtt
from tests.formats.test_links import packed

TOO_MANY = limits.SEGMENTS + 2
REFUSED = {
    "own segments": (lambda: own(obstacles=[{"points": [0] * TOO_MANY}]), "limit is 200,000"),
    "uvtt segments": (lambda: uvtt(line_of_sight=[[0] * TOO_MANY]), "limit of 200,000"),
    "foundry walls": (lambda: foundry(walls=[{"c": 0}] * TOO_MANY), "limit of 200,000"),
    "columns": (lambda: {"rects": [], "columns": [{}] * 17_000}, "limit of 200,000"),
    "cells": (lambda: {"rects": [{"x": 0, "y": 0, "w": 9999, "h": 9999}]}, "limit of 250,000"),
    "floors": (lambda: foundry(levels=[level("a", 0, 1)] * 61), "limit of 60 floors"),
    "tokens": (lambda: own(tokens=[{"x": 0, "y": 0}] * 2001), "tokens: .*at most 2000"),
    "coordinate": (lambda: own(tokens=[{"x": 100_001, "y": 0}]), "at most 100,000"),
    "far wall": (lambda: foundry(walls=[{"c": [0, 0, 0, 9e8]}]), "does not fit.*100,000"),
    "name": (lambda: own(name="x" * 501), "at most 500 characters"),
    "nesting": (lambda: "[" * 100_000, "limit of 100 levels"),
    "link": (lambda: packed(b" " * (limits.LINK_BYTES + 1)), "limit of 20 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_states_the_limit(case):
    make, message = REFUSED[case]
    with pytest.raises(SceneError, match=message):
        opened(make())


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(2 * limits.FILE_BYTES)
    with pytest.raises(SceneError, match="800 MB, and the limit is 400 MB"):
        load(tmp_path / "huge")


def test_brackets_in_text_are_not_nesting():
    assert opened(own(name='\\"' + "[" * 400))[0].name.endswith("[")


def test_real_use_is_within_the_limits():
    walls = [{"points": [[x, y] for x in range(501)]} for y in range(100)]
    scene, _ = opened(own(obstacles=walls, tokens=[{"x": 0.5, "y": 0.5}] * 500))
    assert (sum(len(o.points) - 1 for o in scene.obstacles), len(scene.tokens)) == (50_000, 500)
    assert limits.FILE_BYTES >= 150_000_000
