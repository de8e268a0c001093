"""One HTML file, opened from disk with no network."""

from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

import defilade
from defilade.site.single_file import build_single_file
from e2e.hosting import Host
from e2e.visiting import (
    DUEL,
    has_contact,
    opens_a_zip_and_exports_it,
    show_qr_code,
    shows_the_players_screen,
    start,
    wall_off_the_duel,
)

# Each of these would upset a careless rewrite of the page.
AWKWARD_NAME = '</body><script src="js/a.js"></script><!--preload--> \\1 é'


@pytest.fixture(scope="module")
def single_file(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("stick") / "maps & more" / "my duel.html"
    build_single_file(path, defilade.loads({**DUEL, "name": AWKWARD_NAME}), print)
    return path


def test_it_opens_on_its_scene_and_can_be_edited(page: Page, single_file: Path) -> None:
    requested: list[str] = []
    errors: list[str] = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.context.set_offline(True)
    start(page, single_file.as_uri())

    assert page.evaluate("defilade.scene()")["name"] == AWKWARD_NAME
    assert has_contact(page)
    wall_off_the_duel(page)
    assert not has_contact(page)
    show_qr_code(page)
    opens_a_zip_and_exports_it(page)
    assert len([url for url in requested if not url.startswith(("blob:", "data:"))]) == 1
    assert errors == []
    shows_the_players_screen(page)


def test_its_policy_refuses_other_origins_and_inline_scripts(page: Page, single_file: Path) -> None:
    # The policy is in force long before Python would be.
    page.add_init_script("delete globalThis.WebAssembly")
    with Host({"/": single_file.parent}) as other:
        page.goto(single_file.as_uri())
        page.evaluate(
            """async (url) => {
                const add = (tag, values) => new Promise((resolve) => document.body.append(
                    Object.assign(document.createElement(tag), values, { onerror: resolve })));
                add("script", { text: "window.ran = true" });
                await Promise.allSettled([
                    fetch(url), add("img", { src: url }), add("script", { src: url })]);
            }""",
            f"{other.origin}/anything",
        )
        assert other.requested == []
    assert page.evaluate("window.ran") is None
    expect(page.get_by_role("alert")).to_contain_text("no WebAssembly")
