import json
from pathlib import Path

import pytest

import defilade
from tests.formats.samples import tower


@pytest.fixture(autouse=True)
def _tower(folder):
    Path("keep.json").write_text(json.dumps(tower()))


def test_a_storey_gets_its_picture_and_is_exported_alone(run):
    assert run("convert keep.json --storey loft --picture tower.png -o keep.json").status == 0
    scene = defilade.load("keep.json")
    assert [storey.picture.hash in scene.assets for storey in scene.storeys] == [False, True]
    loft = run("convert keep.json --storey Loft --to uvtt")
    assert json.loads(loft.out)["image"]
    assert 'Left out: "Cellar", "Ground"' in loft.err
    assert json.loads(run("convert keep.json --to uvtt").out)["image_is_blank"]
    # A picture of another storey carries this art too.
    assert run("render keep.json --storey cellar --gm -o cellar.svg").status == 0
    assert defilade.load("cellar.svg").assets == scene.assets


def test_a_picture_shows_the_attackers_storey_unless_another_is_named(run):
    _, target, archer, *_ = (token.id for token in defilade.load("keep.json").tokens)
    assert "Loft. One square" in run(f"render keep.json --from {archer} --to {target} -o -").out
    assert "Ground. One square" in run(f"render keep.json --from {archer} --storey ground -o -").out


def test_a_wrong_storey_is_answered_with_the_list(refusal):
    assert '--storey: "attic" must name exactly one of' in refusal(
        "render keep.json --storey attic -o -"
    )
    assert "--storey needs --picture or --to uvtt" in refusal("convert keep.json --storey loft")
