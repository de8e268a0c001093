"""What crosses to a device: nothing that its team does not know, and little for a move."""

import random
import zlib
from itertools import product
from random import Random

import pytest

from bench import maps
from defilade import loads
from defilade.players.exploring import remembered
from defilade.players.sight import disc
from defilade.scene.changes import Change
from tests.page.driver import MemoryStore, Page
from tests.page.live.table import SKIRMISH, Table, as_text
from tests.page.test_any_order import wander
from tests.players.twins import HUSH, plain_scene, with_secrets


def gms_step(gm, rng):
    """The same in either twin, for it names only what both have."""
    one, other = (f"t{number}" for number in rng.sample(range(7), 2))
    commands = rng.choice(
        [
            [["next-turn"]],
            [["shot", one, other]],
            [["set", one, "stance", rng.choice(["standing", "prone"])]],
            [["set", one, rng.choice("xy"), rng.randint(1, 8) + 0.5], ["put-back"]],
            [["hurt", one, "damage", 2]],
        ]
    )
    for command in commands:
        gm.send(*command)


@pytest.mark.parametrize("seed", range(8))
def test_scenes_that_differ_only_in_secrets_send_the_same_bytes(visit, seed):
    plain, loop, heard = plain_scene(seed) | {"party": "Blue"}, visit().loop, []
    # Players do see that they wait while the GM has a turn, and how hurt a foe looks.
    for twin in (plain, with_secrets(plain, seed, "Blue") | {"turns": plain["turns"]}):
        table = Table(Page(loop, MemoryStore()).load(**twin))
        for one, name in product(plain["tokens"], ["max_hp", "hp"]):
            table.gm.send("set", one["id"], name, 30)
        mira, tv = table.seat("Mira", "t0", "t1", "t4"), table.seat("TV", as_screen=True)
        for step in range(45):
            rng = Random(seed * 1000 + step)
            random.seed(step)
            if step % 3:
                wander(mira, rng, but=["leave-table"])
            else:
                gms_step(table.gm, rng)
            table.carry()
        heard.append([mira.heard, tv.heard])
    assert heard[0] == heard[1]
    assert HUSH not in str(heard[1])
    assert sum('"patch"' in text for text in heard[1][0]) >= 3


def test_what_the_gm_does_out_of_sight_sends_not_a_byte(table, gm, mira):
    tv = table.seat("TV", as_screen=True)
    mira.drag((1.5, 1.5), (2.5, 1.5))
    table.carry()
    sent, before = (len(mira.heard), len(tv.heard)), gm.scene
    gm.drag((9.5, 2.5), (10.5, 4.5))
    gm.send("shot", "lurker", "a")
    gm.send("set", "t", "notes", "A traitor")
    gm.send("set", "lurker", "max_hp", "30")
    gm.send("hurt", "lurker", "damage", "5")
    gm.send("tool", "wall")
    gm.drag((8, 1), (8, 5))
    gm.send("undo")
    table.carry()
    assert gm.scene != before
    assert (len(mira.heard), len(tv.heard)) == sent


def test_only_explored_art_is_asked_for_and_under_no_name_of_the_gms(visit):
    art = {"picture": {"hash": "abc123", "width": 12, "height": 6}}
    gm = visit()
    gm.store.held.add("abc123")
    table = Table(gm.load(**SKIRMISH, **art, assets={"abc123": "asset:abc123"}))
    mira = table.seat("Mira", "a")

    def rightmost():
        (recipe,) = next(one for one in reversed(mira.heard) if isinstance(one, list))
        return 12 * max(block[2] for block in recipe["blocks"])

    assert rightmost() == pytest.approx(6)
    mira.drag((1.5, 1.5), (5.5, 2.5))
    mira.press("Open the door")
    table.carry()
    assert rightmost() == pytest.approx(12)
    assert "abc123" not in "".join(one for one in mira.heard if isinstance(one, str))
    picture = {"hash": "f00d", "width": 12, "height": 6}
    mira.send("table-art", None, picture, by_host=True)
    assert 'href="asset:f00d"' in mira.drawn("backdrop")


@pytest.mark.parametrize("kind", maps.KINDS)
def test_a_move_sends_under_5_kb_and_leaves_the_rest_of_the_copy_alone(visit, kind):
    scene = maps.generate(kind, 2000, 7)
    teams = enumerate(scene["tokens"][:12])
    tokens = [{**one, "team": "Red" if i % 3 else "Blue"} for i, one in teams]
    table = Table(visit().load(**scene | {"party": "Blue", "tokens": tokens}))
    gm, mira = table.gm, table.seat("Mira", "t0")
    for x, y in maps.open_points(scene, 4, 1):
        before, start = mira.scene, len(mira.heard)
        for command in (["aim", "source", "t0"], ["stand", x, y], ["confirm-moves"]):
            gm.send(*command)
        table.carry()
        assert (mira.token("t0").x, mira.token("t0").y) == pytest.approx((x, y), abs=0.01)
        assert sum(len(zlib.compress(text.encode())) for text in mira.heard[start:]) < 5000
        assert all(old != new for old, new in Change.between(before, mira.scene).moved)
    shown, true = as_text(mira.scene), table.true_copy()
    assert shown | {"explored": None} == true | {"explored": None}
    sent, known = (remembered(loads(one), "Blue")[None] for one in (shown, true))
    assert not sent - known
    assert not (known - sent) & (disc((x, y), 12) if kind == "forest" else known)
