"""The icons in the built site, and in pictures that are drawn without a browser."""

import json
from collections.abc import Iterator
from pathlib import Path

import pytest

from defilade.cli.main import main
from defilade.render import icon_shapes
from defilade.scene.icons import icons
from defilade.site import downloads, pins
from defilade.site import icons as site_icons
from defilade.site.assembly import Site
from defilade.site.errors import BuildError
from defilade.wiki.block import figure


@pytest.fixture
def scene(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """The file of a scene with an icon, in a process that has loaded none."""
    monkeypatch.setattr(icon_shapes, "_outlines", {})
    site_icons._load_once.cache_clear()
    tokens = [{"id": "Ogre", "x": 0.5, "y": 0.5, "icon": "ogre"}]
    path = tmp_path / "ogre.json"
    path.write_text(json.dumps({"format": "defilade", "version": 3, "tokens": tokens}))
    yield path
    site_icons._load_once.cache_clear()


def test_the_site_has_every_listed_icon_and_credits_its_authors(site: Site) -> None:
    (name,) = (name for name in site.files if name.endswith("/icons.json"))
    assert json.loads(site.files[name]).keys() == icons().keys()
    assert icon_shapes.CREDIT in " ".join(site.files["NOTICES.txt"].decode().split())


def test_an_icon_that_the_set_lacks_fails_the_build() -> None:
    with pytest.raises(BuildError, match="has no icon"):
        site_icons.icons_file({"icons.json": b'{"icons": {}}'})


def test_render_draws_icons(scene: Path) -> None:
    out = scene.with_suffix(".svg")
    assert main(["render", str(scene), "-o", str(out)]) == 0
    assert 'data-icon="ogre"' in out.read_text("utf-8")


@pytest.mark.usefixtures("empty_cache")
def test_with_no_network_a_picture_has_initials_and_says_why(
    scene: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    tried = []

    def offline(pin: pins.Pin, say: object) -> bytes:
        tried.append(pin)
        raise OSError("no network")

    monkeypatch.setattr(downloads, "_download", offline)
    out = scene.with_suffix(".svg")
    assert main(["render", str(scene), "-o", str(out)]) == 0
    assert ">O</text>" in out.read_text("utf-8")
    assert "Tokens show their initials" in capsys.readouterr().err
    told: list[str] = []
    assert "<img" in figure([scene.name], [scene.parent], scene.parent, told.append)
    assert (tried, len(told)) == ([pins.ICONS], 1)
