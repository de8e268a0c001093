import json
from base64 import b64decode
from pathlib import Path

import markdown
import pytest

import defilade
from defilade.cli.main import main
from defilade.page.prerender import generated_files
from tests.page.driver import Parsed


class Outputs:
    """What each way of publishing makes of a scene: its text, or None if it refuses."""

    def __init__(self):
        self.held = None

    def render(self, scene, *flags):
        Path("scene.json").write_text(json.dumps(scene))
        (out := Path("out.svg")).unlink(missing_ok=True)
        status = main(["render", "scene.json", "-o", "out.svg", *flags])
        assert status == (0 if out.exists() else 2)
        return out.read_text(encoding="utf-8") if out.exists() else None

    def build(self, scene, *flags):
        """All of the single file that depends on the scene."""
        Path("scene.json").write_text(json.dumps(scene))
        self.held = None
        status = main(["build", "--single-file", "--scene", "scene.json", *flags])
        assert status == (0 if self.held else 2)
        page = "<!--first-picture--><!--scene-->"
        return self.held and generated_files(page, self.held)["index.html"]

    def block(self, scene, *flags):
        Path("scene.json").write_text(json.dumps(scene))
        text = "\n".join(["```defilade", "scene.json", *_as_settings(flags), "```"])
        html = markdown.markdown(text, extensions=["defilade"])
        images = [attrs["src"] for tag, attrs in Parsed(html).elements if tag == "img"]
        return html + b64decode(images[0].partition(",")[2]).decode() if images else None

    def scene_in(self, text):
        return self.held if "held-scene" in text else defilade.loads(text[text.index("<svg") :])


def _as_settings(flags):
    for flag in flags:
        name, _, value = flag.removeprefix("--").partition("=")
        yield f"{name.replace('-', '_')}: {value or 'true'}"


@pytest.fixture
def outputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Outputs()
    monkeypatch.setattr(
        "defilade.site.single_file.build_single_file",
        lambda path, scene, say: setattr(made, "held", scene),
    )
    return made


@pytest.fixture(params=["render", "build", "block"])
def publish(request, outputs):
    return getattr(outputs, request.param)


@pytest.fixture
def arn():
    """A tomb with a lich behind a secret door, and unexplored rooms. It names no party."""
    return json.loads(Path(__file__).with_name("tomb.json").read_text(encoding="utf-8"))
