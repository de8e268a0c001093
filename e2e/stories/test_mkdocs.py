"""A rules explainer in a site that MkDocs builds."""

import json
import shutil
import subprocess
import sys

from playwright.sync_api import expect

import defilade
from e2e.hosting import serve_folder
from e2e.stories.test_embedding import inside
from tests.players.tombs import tomb

THEME = "site_name: Wiki\ntheme: {name: mkdocs, highlightjs: false}\n"
CAPTIONS = ["In the open", "Behind the <pillar>", "Behind the low wall"]


def explainer():
    def step(caption, x, y):
        tokens = [
            {"id": "a", "name": "Ash", "x": 5.5, "y": 2.5, "team": "Blue"},
            {"id": "t", "name": "Imp", "x": x, "y": y, "team": "Red"},
        ]
        return {"caption": caption, "tokens": tokens, "focus": {"source": "a", "target": "t"}}

    steps = list(map(step, CAPTIONS, (8.5, 5.5, 3.5), (3.5, 6.5, 8.5)))
    return tomb(0) | {"ambient": "bright", "steps": steps}


def test_a_three_step_explainer_with_art_comes_alive_on_a_tap(newcomer, tmp_path):
    docs = tmp_path / "docs"
    (docs / "rules").mkdir(parents=True)
    (docs / "rules/cover.json").write_text(json.dumps(explainer()))
    (docs / "rules/cover.md").write_text(
        "# Cover\n\n```defilade\ncover.json\nwhole_map: true\n```\n"
    )
    (tmp_path / "mkdocs.yml").write_text(f"{THEME}plugins: [search, defilade]")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    assert not (tmp_path / "site/rules/cover.json").exists()

    reader = newcomer(touch=True)
    with serve_folder(tmp_path / "site", under="/campaign/") as url:
        reader.page.goto(f"{url}rules/cover/")
        picture = reader("defilade-map button img")
        assert "Step 1 of 3. In the open" in picture.get_attribute("alt")
        assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        picture.tap()
        embed = inside(reader)
        expect(embed("#layer-backdrop image[href^='blob:']")).to_be_visible()
        for caption, grade in zip(CAPTIONS, ("No cover", "Full cover", "Half cover"), strict=True):
            embed.reads("#pager", caption)
            embed.reads("#grade", grade)
            if caption != CAPTIONS[-1]:
                embed.press("Next step")

        with reader.page.context.expect_page() as opened:
            embed("#to-editor").click(button="middle")
        opened.value.wait_for_url("**/#map=*", wait_until="commit")
        assert defilade.loads(opened.value.url).tokens[1].y == 8.5


def test_a_page_that_was_built_into_the_docs_is_published_whole(site_dir, tmp_path):
    shutil.copytree(site_dir, tmp_path / "docs/defilade")
    (tmp_path / "docs/defilade/mine.json").write_text(json.dumps(explainer()))
    (tmp_path / "docs/index.md").write_text("# Home")
    (tmp_path / "mkdocs.yml").write_text(f"{THEME}markdown_extensions: [defilade]")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    built, published = (
        {path.relative_to(folder) for path in folder.rglob("[!.]*")}
        for folder in (site_dir, tmp_path / "site/defilade")
    )
    assert published == built
