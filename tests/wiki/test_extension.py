import json
from base64 import b64decode

import markdown
import pytest

import defilade
from tests.page.driver import Parsed
from tests.page.test_sharing import MARKUP
from tests.players.tombs import tomb
from tests.players.twins import HUSH


@pytest.fixture
def convert(tmp_path):
    (docs := tmp_path / "docs").mkdir()
    scene = tomb(0, 1) | {
        "version": 3,
        "party": "Blue",
        "name": MARKUP,
        "notes": "The butler did it",
    }
    for path in (docs / "the tomb.json", tmp_path / "private.json"):
        path.write_text(json.dumps(scene))
    (docs / "broken.json").write_text('{"format": "defilade"}')
    settings = {"defilade": {"site": "https://maps.example/d", "base_path": docs}}
    return lambda text: markdown.markdown(
        text, extensions=["defilade", "extra", "admonition"], extension_configs=settings
    )


def scenes_in(html):
    images = [attrs["src"] for tag, attrs in Parsed(html).elements if tag == "img"]
    return [defilade.loads(b64decode(source.partition(",")[2])) for source in images]


@pytest.mark.parametrize(
    "block",
    [
        "```defilade\nthe tomb.json\n```",
        "Before\r\n``` defilade \r\n\r\n  Scene: 'the tomb.json'\r\n```\r\nAfter",
        "~~~~{.defilade}\n/the tomb.json\n~~~~",
        "!!! note\n\n    ```defilade\n    ./the tomb.json\n    ```",
        "> ```defilade\n> the tomb.json\n> ```",
    ],
)
def test_a_block_becomes_a_picture_that_carries_the_players_version_with_its_art(convert, block):
    html = convert(block)
    (scene,) = scenes_in(html)
    assert (scene.name, scene.notes, len(scene.assets)) == (MARKUP, None, 1)
    tags = [tag for tag, _ in Parsed(html).elements if tag not in ("p", "div", "blockquote")]
    assert tags == ["defilade-map", "img", "script"]
    assert 'src="https://maps.example/d/defilade-map.js"' in html


def test_a_block_for_a_team_has_only_what_it_has_explored(convert):
    settings = ("team: Blue", "Whole-map: True")
    html = convert("".join(f"```defilade\nthe tomb.json\n{one}\n```\n\n" for one in settings))
    teams, everyones = scenes_in(html)
    assert (HUSH in defilade.dumps(teams), teams.picture.width) == (False, 8)
    assert (everyones.picture.width, html.count("<script")) == (20, 1)


def test_a_block_that_is_shown_as_an_example_stays_code(convert):
    html = convert("````md\n```defilade\nthe tomb.json\n```\n````")
    assert "```defilade\nthe tomb.json" in html


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("", "names no scene file"),
        ("<b>.json", 'no file "<b>.json"'),
        ("../private.json", "no file"),
        ("the tomb.json\nteam: Green", 'no token is in the team "Green"'),
        ("the tomb.json\ncolour: red", "is no setting"),
        ("the tomb.json\ncrop: all", "must be fight or map"),
        ("the tomb.json\nwhole_map: perhaps", "must be true or false"),
        ("the tomb.json\nwhole_map: true\nteam: Red", "not allowed with"),
        pytest.param("a" * 999, "no file", id="too long"),
    ],
)
def test_a_faulty_block_says_why_on_the_page_and_in_the_log(convert, caplog, block, cause):
    assert cause in Parsed(convert(f"```defilade\n{block}\n```")).text
    assert cause in caplog.text


@pytest.mark.parametrize(
    ("block", "private"), [("broken.json", "version"), ("the tomb.json\nteam: Green", "Red")]
)
def test_a_cause_that_lies_in_the_gms_file_is_only_in_the_log(convert, caplog, block, private):
    told = Parsed(convert(f"```defilade\n{block}\n```")).text
    assert "could not be drawn" in told
    assert (private in told, private in caplog.text) == (False, True)
