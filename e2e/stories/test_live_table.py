"""A live table between separate browsers, through a real relay and real WebRTC."""

import base64
import io
import json
import re
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from defilade.site.single_file import single_page
from e2e.relay import Relay
from e2e.stories.live import ART, MORE, PACKED_TEXT, TABLET, TEXT, TV, Network, People
from tests.page.live.table import FIGHT

# The colors of the art in the first room, behind the door, and in a closet that nobody enters.
NEAR, FAR, CLOSET = (40, 160, 60), (40, 60, 200), (230, 20, 20)
SLOW = {"timeout": 40_000}
CLOCK_AHEAD = "{ const { now } = Date; Date.now = () => now() + 30_000; }"
# The camera sees whichever picture `inView` names.
CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
    const [pen, code] = [canvas.getContext("2d"), Object.assign(new Image(), { src: inView })];
    await code.decode();
    pen.rotate(0.05);
    pen.fillRect(0, -50, 700, 600);
    setInterval(() => pen.drawImage(code, 120, 10, 400, 400), 50);
    return canvas.captureStream();
}"""


@pytest.fixture(scope="module")
def _relay(tmp_path_factory):
    with Relay(tmp_path_factory.mktemp("relay")) as running:
        yield running


@pytest.fixture
def relay(_relay):
    _relay.start()
    return _relay


@pytest.fixture
def people(browser_type, browser_type_launch_args, origin_guard, open_page, faults):
    with People(browser_type, browser_type_launch_args, origin_guard.watch, open_page) as all_:
        yield all_
    # The browser itself reports a relay that is down, and trystero a connection that is cut.
    expected = re.compile(r"WebSocket connection to 'ws://127\.0\.0\.1|Trystero peer error")
    faults[:] = [fault for fault in faults if not expected.match(str(fault))]


@pytest.fixture
def gm(people, site_url, relay):
    return with_the_fight(people.arrive(TABLET).visit(f"{site_url}?relay={relay.url}"))


def with_the_fight(gm):
    art, file = Image.new("RGB", (640, 240), NEAR), io.BytesIO()
    art.paste(FAR, (240, 0, 480, 240))
    art.paste(CLOSET, (484, 0, 640, 240))
    art.save(file, "PNG")
    assets = {"art": f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"}
    return gm.load(
        **FIGHT, version=3, picture={"hash": "art", "width": 16, "height": 6}, assets=assets
    )


def colors_in(person):
    found = {color for _, color in person.art()[0].resize((64, 24), Image.NEAREST).getcolors(2000)}
    near = [one for one in (NEAR, FAR, CLOSET) for c in found if sum(map(_gap, one, c)) < 30]
    return set(near)


def _gap(a, b):
    return abs(a - b)


def take_turn(player, name, start, end):
    player.reads("#top", f"Your turn: {name}")
    player.drag(start, end)
    player.tap(*(player.token("t")[axis] for axis in "xy"))
    if player.button("Roll").count() == 0:
        player.press("Attack", "Less")
    player.press("Roll")
    player.reads("#why", "Attack roll")
    player.press("End turn")
    expect(player("#top")).not_to_contain_text("Your turn")


def test_two_phones_play_three_rounds_through_every_mishap(people, gm, relay):
    assert gm.wires("called") == []
    fetched = gm.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert not [name for name in fetched if re.search("live|trystero|scanner", name)]
    invitation = gm.start_table()
    mira, tom = people.arrive(), people.arrive(script=CLOCK_AHEAD)
    miras_network = Network(mira)
    mira.visit(invitation).reads("#dialog", f"the relay {relay.url.removeprefix('ws://')}")
    assert mira.wires("called") == []
    mira.field("Your name").fill("Mira")
    mira.press("Join")
    gm.admit(mira, "Mira", "Ash")
    gm.admit(tom.knock(invitation, "Tom"), "Tom", "Birch").press("Fit the fight")
    gm.press("Close")
    assert len(tom.wires("channels")) == 1, "players connect to the GM alone"
    assert colors_in(mira) == {NEAR}

    # Round 1. Tom tries a square while he waits, and points.
    said = len([one for one in tom.wires("said") if one[0] == TEXT])
    tom.drag((1.5, 3.5), (3.5, 4.5))
    tom.reads("#notices", "Only you see this")
    assert len([one for one in tom.wires("said") if one[0] == TEXT]) == said
    tom.press("Go back")
    tom.hold((3, 3))
    for person in (gm, mira):
        person.reads("#layer-guides", "Tom")
    tom.let_go()
    take_turn(mira, "Ash", (1.5, 1.5), (2.5, 2.5))
    tom.sees("a", 2.5, 2.5)
    relay.kill()
    take_turn(tom, "Birch", (1.5, 3.5), (5.5, 2.5))
    before = mira.bytes_heard(TEXT, PACKED_TEXT), mira.bytes_heard(ART)
    gm.drag((4.5, 1.5), (4.5, 0.5))
    mira.sees("t", 4.5, 0.5)
    assert 0 < mira.bytes_heard(TEXT, PACKED_TEXT) - before[0] < 1000
    assert mira.bytes_heard(ART) == before[1]
    gm.press("Next turn")

    # Round 2. Mira's network goes and comes back, and so does the relay.
    miras_network.cut()
    relay.start()
    expect(mira("#notices")).to_contain_text("as it last was", **SLOW)
    mira.tap(4.5, 0.5)
    mira.reads("#headline", "No cover")
    miras_network.restore()
    expect(mira("#top")).to_contain_text("Your turn", **SLOW)
    take_turn(mira, "Ash", (2.5, 2.5), (2.5, 1.5))
    tom.reload()
    expect(tom("#top")).to_contain_text("Your turn", **SLOW)
    tom.press("Open the door")
    mira.until("(scene) => scene.picture.width > 11")
    mira.settle()
    assert colors_in(mira) == {NEAR, FAR}
    assert mira.token("lurker")
    take_turn(tom, "Birch", (5.5, 2.5), (4.5, 3.5))

    # Round 3. The GM reloads, and then her worker and Mira's die.
    gm.saved()
    gm.reload().press("Next turn")
    expect(mira("#top")).to_contain_text("Your turn", **SLOW)
    for person in (gm, mira):
        with person.page.expect_worker():
            person.page.workers[-1].evaluate("setTimeout(close)")
        person.reads("#notices", "had to restart")
        person.press("Dismiss")
    take_turn(mira, "Ash", (2.5, 1.5), (1.5, 1.5))
    expect(tom("#top")).to_contain_text("Your turn", **SLOW)
    take_turn(tom, "Birch", (4.5, 3.5), (3.5, 3.5))

    mira.sees("b", 3.5, 3.5)
    scene = gm.scene
    assert (scene["turns"]["round"], scene["turns"]["current"]) == (3, "t")
    assert [entry["attacker"] for entry in scene["log"]] == ["a", "b"] * 3
    mira.until(f"(scene) => scene.log.length == {len(tom.scene['log'])}")
    assert mira.scene["tokens"] == tom.scene["tokens"]
    to_relays = str([person.wires("toRelays") for person in (gm, mira, tom)])
    secret = re.search(r"table=([\w-]+)", invitation)[1]
    assert "offerId" in to_relays
    assert not re.search(f"{secret}|Mira|Thorn|typ host|fingerprint", to_relays)

    gm.page.close()
    expect(tom("#notices")).to_contain_text("as it last was", **SLOW)
    tom.reload().tap(4.5, 0.5)
    tom.reads("#headline", "No cover")


def test_nobody_gets_in_or_gets_their_way_by_force(people, gm, site_url, relay):
    invitation = gm.start_table()
    mira = people.arrive().knock(invitation, "Mira")
    mira.reads("#dialog", "Waiting for the GM to admit you")
    mira.page.wait_for_function(f"() => wires.heard.some(([kind]) => kind == {TEXT})")
    assert mira.bytes_heard(TEXT, PACKED_TEXT, ART) == len('{"type":"waiting"}') + 1
    gm.admit(mira, "Mira", "Ash")
    before = gm.scene

    def send(*chunks):
        mira.page.evaluate(
            """(chunks) => chunks.forEach(([code, text]) => wires.channels.at(-1).send(
                new Uint8Array([code, ...new TextEncoder().encode(text)])))""",
            chunks,
        )

    def request(number, *command):
        return TEXT, json.dumps(
            {"type": "request", "number": number, "scene": 0, "command": command}
        )

    send(request(100, "edit", "1 a", {"changed": {"t": {"x": [4.5, 3.5]}}}, "walk"))
    mira.reads("#notices", "Only the GM can change that")
    send(request(101, "load", "{}"))
    mira.reads("#notices", "no command called")
    oversized = [(TEXT + MORE, "x" * 16_000), (TEXT, "x")]
    flood = [request(number, "undo", "") for number in range(200, 260)]
    for chunks in ([(TEXT, "<script>")], [(PACKED_TEXT, "xxxxx")], oversized, flood):
        count = len(mira.wires("channels"))
        send(*chunks)
        # She is hung up on, and her page then calls again.
        mira.page.wait_for_function(f"() => wires.channels.length > {count}", **SLOW)
        expect(mira("#top")).to_contain_text("Your turn", **SLOW)
    assert gm.scene == before

    # Someone who has the invitation poses as the GM, with all of it but her key.
    gm.press("Change the invitation")
    expect(gm.field("Invitation")).not_to_have_value(invitation)
    expect(mira.page).to_have_url(new := gm.field("Invitation").input_value())
    gm.page.goto("about:blank")
    secret, gm_id = re.search(r"table=([\w-]+)\.([\w-]+)", new).groups()
    impostor = people.arrive(TABLET).visit(f"{site_url}?relay={relay.url}")
    impostor.start_table()
    impostor.page.evaluate(
        """([secret, id]) => {
            const name = `defilade:${location.pathname}:table`;
            const table = JSON.parse(localStorage[name]);
            const identity = { ...table.identity, id };
            const forged = JSON.stringify({ ...table, secret, identity });
            addEventListener("pagehide", () => (localStorage[name] = forged));
        }""",
        [secret, gm_id],
    )
    impostor.reload()
    impostor.page.wait_for_function(
        "() => wires.channels.some((one) => one.readyState == 'closed')", **SLOW
    )
    assert impostor.bytes_heard(TEXT) == 0
    mira.reads("#top", "Not connected")
    impostor.page.close()

    gm.visit(f"{site_url}?relay={relay.url}")
    expect(mira("#top")).to_contain_text("Your turn", **SLOW)
    gm.press("Who is at the table", "Remove Mira")
    mira.reads("#dialog", "removed you")
    assert mira.reload().scene["tokens"] == []


def test_networks_that_cannot_meet_are_named_within_20_seconds_and_a_tv_needs_no_cable(people, gm):
    invitation, tv = gm.start_table(), people.arrive(TV)
    network = Network(tv)
    network.lose_only_webrtc()
    tv.knock(invitation, "", "Join as a screen")
    start = time.monotonic()
    expect(tv("#dialog")).to_contain_text("this network cannot reach hers. Join her Wi-Fi", **SLOW)
    expect(gm("#dialog")).to_contain_text("its network cannot reach yours", **SLOW)
    assert time.monotonic() - start < 20

    network.restore()
    gm.button("Admit").wait_for(**SLOW)
    gm.admit(tv, "Screen")
    tv.reads("#turn", "Ash")
    for turns, is_right in enumerate(
        [lambda a, t: t["x"] > a["x"], lambda a, t: t["y"] > a["y"], lambda a, t: t["x"] < a["x"]]
    ):
        expect(tv("html")).to_have_attribute("data-turns", str(turns))
        a, t = (tv(f'[data-token="{key}"]').bounding_box() for key in "at")
        assert is_right(a, t)
        assert all(0 < one["x"] < 900 and 0 < one["y"] < 500 for one in (a, t))
        gm.press("Turn")
    gm.press("Close")
    gm.hold((3, 3))
    tv.reads("#layer-guides", "GM")
    gm.let_go()


def test_two_devices_pair_by_code_with_no_relay_at_all(people, site, site_url, tmp_path):
    (file := tmp_path / "defilade.html").write_text(single_page(site), encoding="utf-8")
    gm = with_the_fight(people.arrive(TABLET, CAMERA).visit(file.as_uri()))
    gm.press("Menu", "Live table")
    gm.unfold("No internet?")
    gm.press("Pair a device")
    code = gm.field("Your code").input_value()
    assert code.startswith("pair=")
    mira = people.arrive().knock(f"{site_url}#{code}", "Mira")
    gm.enter("The player's reply", mira.field("Your reply").input_value()[:-40])
    gm.reads("#dialog", "cut short")
    expect(mira("#qr")).to_have_attribute("src", re.compile("^data:"))
    gm.page.evaluate("(src) => (window.inView = src)", mira("#qr").get_attribute("src"))
    gm.press("Scan")
    gm.admit(mira, "Mira", "Ash")
    mira.drag((1.5, 1.5), (2.5, 2.5))
    gm.sees("a", 2.5, 2.5)

    mira.reload().press("Why?")
    gm.press("Pair with no internet")
    with mira.page.expect_event("load"):
        mira.field("A new code from the GM").fill(gm.field("Your code").input_value())
        mira.page.keyboard.press("Enter")
    gm.enter("The player's reply", mira.ready().field("Your reply").input_value())
    expect(mira("#top")).to_contain_text("Your turn", **SLOW)
    assert set(gm.wires("called") + mira.wires("called")) == {"WebRTC"}

    mira.visit(f"{site_url}?embed#table={'a' * 22}.{'b' * 22}")
    assert (mira.wires("called"), mira("#dialog[open]").count()) == ([], 0)


def test_an_embeds_policy_lets_it_open_no_socket(browser, site_url, relay):
    with browser.new_context(service_workers="block") as context:
        (page := context.new_page()).goto(f"{site_url}?embed")
        refused = page.evaluate(
            """(url) => new Promise((resolve) => {
                addEventListener("securitypolicyviolation", (e) => resolve(e.violatedDirective));
                new WebSocket(url).onopen = () => resolve("nothing");
            })""",
            relay.url,
        )
    assert refused == "connect-src"
