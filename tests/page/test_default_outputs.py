"""Scenes that differ only in what the party has not seen give players the same bytes by default."""

import json
import re

import pytest

from defilade import loads
from defilade.formats import links
from tests.page.driver import MemoryStore, Page
from tests.page.test_players_screen import Window
from tests.players.tombs import tomb
from tests.players.twins import HUSH, plain_scene, with_secrets

# In Share: her choice of every team, and the cautions about her secrets.
FOR_THE_GM = re.compile(r'<option value="team:[^"]*">.*?</option>|<p class="warning">.*?</p>')
# View as draws her own picture under its fog, since it never leaves her device.
PICTURE_NAME = re.compile(r'<image data-key="\w+" href="asset:\w+"')
PAIRS = [("keep", seed) for seed in range(4)] + [("tomb", seed) for seed in range(3)]


def twins(kind, seed):
    """As the page has them, with pictures by name. In the second, an unseen foe comes first."""
    if kind == "tomb":
        pair = tomb(seed, 1), tomb(seed, 2)
    else:
        pair = (plain := plain_scene(seed)), with_secrets(plain, seed, "Blue")
        pair[1]["tokens"].insert(0, {"id": HUSH, "x": 64.5, "y": 4.5, "team": "Red"})
    for scene in pair:
        assets = {key: f"asset:{key.encode().hex()[:16]}" for key in scene.get("assets", ())}
        yield scene | {"party": "Blue", "assets": assets}


def gm_page(loop, scene):
    ui = Page(loop, MemoryStore())
    ui.store.held.update(url.removeprefix("asset:") for url in scene["assets"].values())
    ui.load(**scene).send("view", 0, 0, 16, 10, 0.02)
    return ui


def downloads(ui):
    return [effect for effect in ui.effects if effect[0].startswith(("download", "copy"))]


def from_share(loop, scene):
    """Each place with its link, QR code, snippets and preview, and every download."""
    ui, shown = gm_page(loop, scene), []
    for steps in (
        ["Share", "Copy image", "Copy link"],
        ["A wiki", "Copy Markdown"],
        ["A frame", "Copy HTML"],
        ["A file", "Download the scene", "PNG", "Download PNG", "SVG", "Download SVG"],
    ):
        ui.press(*steps)
        shown.append(FOR_THE_GM.sub("", ui.regions["dialog"]))
    ui.send("share-extra", "with_art", True)
    ui.send("download-shared", "embed")
    assert len(downloads(ui)) == 8
    assert all('id="preview"' in place and links.FRAGMENT in place for place in shown[:3])
    return shown, downloads(ui)


def from_the_screen(loop, scene):
    window = Window(ui := gm_page(loop, scene))
    ui.drag(((hero := ui.token("t0")).x, hero.y), (hero.x + 1, hero.y))
    assert "t0" in window.tokens
    return window.sent


def from_view_as(loop, scene):
    ui = gm_page(loop, scene)
    ui.press("Tactics", "View as Blue")
    ui.send("download", "scene")
    assert "t0" in ui.drawn("tokens")
    layers = {
        name: {key: (PICTURE_NAME.sub("", drawn), at) for key, (drawn, at) in layer.items()}
        for name, layer in ui.layers.items()
    }
    return ui.regions, layers, downloads(ui)


def from_an_embed(loop, scene):
    by_link = Page(loop, None, link=links.FRAGMENT + links.pack(loads(scene)))
    shown = []
    for embed in (by_link, Page(loop, None).load(**scene)):
        assert "t0" in embed.drawn("tokens")
        asked = [embed.send(*one) for one in (["scene"], ["editor-link"], ["check", "t0", "t1"])]
        shown.append([embed.regions, embed.layers, asked, embed.asked("fit")])
    return shown


@pytest.mark.parametrize("output", [from_share, from_the_screen, from_view_as, from_an_embed])
@pytest.mark.parametrize(("kind", "seed"), PAIRS)
def test_players_get_the_same_whatever_the_party_has_not_seen(visit, output, kind, seed):
    loop = visit().loop
    first, second = (json.dumps(output(loop, one), sort_keys=True) for one in twins(kind, seed))
    assert first == second
    assert HUSH not in second


def test_until_the_party_is_named_the_screen_is_the_same_for_any_scene(visit):
    loop, sent = visit().loop, set()
    for kind, seed in PAIRS:
        for scene in twins(kind, seed):
            window = Window(gm_page(loop, scene | {"party": None}))
            sent.add(json.dumps(window.look()))
    assert len(sent) == 1
