from pathlib import Path

import pytest

import defilade
from defilade.site.errors import BuildError


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("serve", ("serve", None)),
        ("serve --port 0", ("serve", 0)),
        ("build site", ("build", Path("site"))),
        ("build --single-file", ("build_single_file", Path("defilade.html"), None)),
        ("build --single-file map.HTML", ("build_single_file", Path("map.HTML"), None)),
        ("build out --single-file", ("build_single_file", Path("out/defilade.html"), None)),
    ],
)
def test_what_the_builder_is_asked_for(run, site_calls, line, call):
    assert (run(line).status, site_calls) == (0, [call])


def test_a_single_file_gets_its_scene(run, site_calls):
    run("build --single-file --scene cave.dd2vtt --gm")
    assert site_calls[0][2] == defilade.load("cave.dd2vtt")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required: command"),
        ("draw", "invalid choice"),
        ("serve --port 70000", "from 0 to 65535"),
        ("build", "name a directory"),
        ("build site --scene duel.json", "--scene needs --single-file"),
        ("build --single-file --gm", "need --scene"),
        ("build --single-file --scene all.json", "--whole-map"),
        ("build --single-file --scene gone.json", "cannot read gone.json"),
    ],
)
def test_bad_input_is_refused_before_any_work(refusal, site_calls, line, cause):
    assert cause in refusal(line)
    assert site_calls == []


@pytest.mark.parametrize(
    ("line", "target"), [("serve", "server.serve"), ("build x", "builder.build")]
)
def test_a_failed_build_is_a_message(refusal, monkeypatch, line, target):
    def offline(*_):
        raise BuildError("You seem to be offline.")

    monkeypatch.setattr(f"defilade.site.{target}", offline)
    assert refusal(line) == "defilade: You seem to be offline.\n"
