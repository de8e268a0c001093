"""The page inside an article on another origin."""

import base64
import json
import shutil

import pytest
from playwright.sync_api import expect

from defilade.formats import links, native
from defilade.page.snippets import element
from e2e.hosting import Host, serve_folder
from e2e.stories.player import Player
from e2e.stories.scenes import COVERED, DUEL, png, token
from tests.players.tombs import tomb

SCENE = native.new_scene(
    **{**COVERED, "tokens": [*DUEL["tokens"], token("spy", 3.5, 2.5, secret=True)]}
)
FRAGMENT = links.FRAGMENT + links.pack(SCENE)
ARTICLE = """<!doctype html><meta name="viewport" content="width=device-width"><title>Wiki</title>
<script>heard = []; addEventListener("message", (event) => heard.push(event.data));</script>
<body style="max-width:800px">{}<div style="height:3000px"></div>"""
ASK = """(message) => new Promise((resolve) => {
    addEventListener("message", ({data}) => data.id === message.id && resolve(data));
    frames[0].postMessage(message, "*");
})"""


@pytest.fixture
def article(tmp_path):
    with serve_folder(tmp_path) as url:

        def publish(player, markup):
            (tmp_path / "index.html").write_text(ARTICLE.format(markup))
            (tmp_path / "map.png").write_bytes(png(300, 180))
            player.page.goto(url)

        yield publish


def inside(reader):
    frame = reader.page.locator("iframe").first.element_handle().content_frame()
    frame.wait_for_selector("body[data-state=ready]", state="attached", timeout=60_000)
    return Player(reader.page, reader.touch, frame)


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'], ids=["plain", "sandboxed"])
def test_an_embed_on_another_origin(newcomer, article, site_url, sandbox):
    reader = newcomer()
    source = f'src="{site_url}?embed{FRAGMENT}" width="100%" height="500"'
    article(reader, f'<iframe {source} {sandbox}></iframe><iframe srcdoc="other"></iframe>')
    embed = inside(reader)
    embed.reads("#headline", "Half cover")
    expect(embed("[data-token]")).to_have_count(2)
    expect(embed.button("Wall")).to_have_count(0)

    reader.page.mouse.move(*embed.on_screen(3, 2))
    reader.page.mouse.wheel(0, 30)
    reader.page.wait_for_function("scrollY > 0")

    def ask(**message):
        return reader.page.evaluate(ASK, {"id": message["defilade"], **message})

    assert ask(defilade="subscribe")["defilade"] == "result"
    embed.drag((6, 1.6), (5, 1.6), (4.5, 1.6))
    embed.drag((6.5, 0.5), (5, 0.5), (4.5, 0.5))
    embed.reads("#headline", "No cover")
    assert embed.outlines() == [[[6, -1], [6, 2]]]
    reader.page.wait_for_function("heard.some((m) => m.scene?.tokens[1].x === 4.5)")
    assert reader.page.evaluate("heard[0]") == {"defilade": "ready"}
    assert ask(defilade="check", to="t", **{"from": "a"})["result"]["cover"] == "none"
    embed.press("Reset")
    embed.reads("#headline", "Half cover")

    assert "must be one of" in ask(defilade="eval")["error"]
    assert "ids" in ask(defilade="check", to=["t"])["error"]
    assert "version" in ask(defilade="load", scene={"format": "defilade"})["error"]
    blank = {"defilade": "load", "scene": {"format": "defilade", "version": 1}}
    reader.page.frames[2].evaluate("(message) => parent.frames[0].postMessage(message, '*')", blank)
    assert len(ask(defilade="scene")["result"]["tokens"]) == 2
    ask(**blank)
    expect(embed("[data-token]")).to_have_count(0)
    if not sandbox:
        stored = embed.frame.evaluate(
            "indexedDB.databases().then((all) => all.map((db) => db.name))"
        )
        assert not [name for name in stored if name.startswith("defilade:")]
        assert embed.frame.evaluate("localStorage.length") == 0


def test_ten_maps_cost_ten_pictures_until_one_is_tapped(newcomer, article, site_dir):
    reader = newcomer(touch=True)
    with Host({"/maps/": site_dir}) as host:
        address = f"{host.origin}/maps/"
        alive = element(address, f"{address}?embed{FRAGMENT}", "map.png", "An ambush")
        article(reader, alive * 10)
        expect(reader.page.get_by_role("img", name="An ambush")).to_have_count(10)
        reader.page.wait_for_load_state("networkidle")
        assert set(host.requested) == {"/maps/defilade-map.js"}

        reader.page.get_by_role("img", name="An ambush").first.tap()
        embed = inside(reader)
        expect(reader.page.locator("iframe")).to_have_count(1)
        embed.drag((3, 2.5), (3, 2), (3, 1), (3, 0))
        reader.page.wait_for_function("scrollY > 0")
        reader.page.wait_for_timeout(1000)
        reader.page.evaluate("scrollTo(0, 0)")
        embed.tap(3, 2)
        embed.drag((0.5, 0.5), (0.5, 1), (1.5, 1.5))
        assert (embed.token("a")["y"], reader.page.evaluate("scrollY")) == (1.5, 0)

        with reader.page.context.expect_page() as opened:
            embed("#to-editor").tap()
        editor = Player(opened.value)
        opened.value.wait_for_load_state()
        assert editor.ready().token("a")["y"] == 1.5
        expect(editor.button("Wall")).to_be_visible()


def test_an_embed_loads_a_scene_with_its_art_from_its_own_origin_only(newcomer, site_dir, tmp_path):
    site = shutil.copytree(site_dir, tmp_path / "site")
    art = {"a1": f"data:image/png;base64,{base64.b64encode(png(90, 30)).decode()}"}
    scene = {
        **native.plain(SCENE),
        "picture": {"hash": "a1", "width": 9, "height": 3},
        "assets": art,
    }
    (site / "ambush.json").write_text(json.dumps(scene))
    reader = newcomer()
    with serve_folder(site) as url, Host({"/": site}) as elsewhere:
        reader.visit(f"{url}?embed&scene=ambush.json")
        expect(reader("#layer-backdrop image[href^='blob:']")).to_be_visible()
        expect(reader("[data-token]")).to_have_count(2)
        assert reader.scene["picture"]["hash"] != "a1"
        reader.visit(f"{url}?embed&whole-map&scene=ambush.json")
        assert (reader.scene.get("audience"), len(reader.scene["tokens"])) == (None, 2)
        reader.visit(f"{url}?embed&scene={elsewhere.origin}/ambush.json")
        reader.reads("#notices", "must be on the same site")
        assert elsewhere.requested == []


def copied(author, *buttons):
    author.press(*buttons)
    author.reads("#dialog .dialog-notices", "copied")
    return author.page.evaluate("navigator.clipboard.readText()")


def test_a_map_with_art_works_as_pasted_and_one_upload_adds_the_art(newcomer, site_dir, tmp_path):
    author, reader = newcomer(), newcomer()
    author.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with Host({"/maps/": site_dir, "/art/": tmp_path}) as home, serve_folder(tmp_path) as wiki:

        def pasted(markup):
            (tmp_path / "index.html").write_text(ARTICLE.format(markup))
            reader.page.goto(wiki)
            if "<defilade-map" in markup:
                reader.page.get_by_role("img", name="The tomb").click()
            embed = inside(reader)
            embed.reads("#layer-notes", "The hall")
            return embed("#layer-backdrop image[href^='blob:']")

        author.visit(f"{home.origin}/maps/").load(**tomb(0, 1), name="The tomb")
        expect(pasted(copied(author, "Share", "Blue", "A frame", "Copy HTML"))).to_have_count(0)
        address = copied(author, "Notion and the like", "Copy address")
        expect(pasted(f'<iframe src="{address}" height="480"></iframe>')).to_have_count(0)

        author.press("A site that takes HTML")
        author.enter("With its art", True)
        (tmp_path / "the tomb.svg").write_bytes(author.download("Download the map with its art"))
        for folder, kind in ((f"{home.origin}/art/", "<iframe"), (wiki, "<defilade-map")):
            # With no Enter: the tap on Copy must take the address along.
            author.field("Upload it. Its address").fill(f"{folder}the tomb.svg")
            markup = copied(author, "Copy HTML")
            assert kind in markup
            expect(pasted(markup)).to_be_visible()
