"""People at a live table, each with a browser that can call nobody but the tests' own relay."""

import base64
import io
from contextlib import ExitStack, closing

from PIL import Image

from e2e.stories.player import Player

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 960, "height": 540}}
# Devices then meet on this machine's own addresses, and announce nothing to its network.
ON_ONE_MACHINE = (
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
)
# `wires` notes whom the page would call and what it sends, and lets it call only loopback.
WATCH = """{
    const wires = (window.wires = { called: [], toRelays: [], channels: [], said: [], heard: [] });
    const { WebSocket: Socket, RTCPeerConnection: Connection } = window;
    window.WebSocket = class extends Socket {
        constructor(url) {
            wires.called.push(url);
            super(url.startsWith("ws://127.0.0.1:") ? url : refuse());
        }
        send(text) { wires.toRelays.push(text); super.send(text); }
    };
    const refuse = () => { throw new Error("The page called a public service"); };
    window.RTCPeerConnection = class extends Connection {
        constructor(config) {
            wires.called.push("WebRTC");
            super(config?.iceServers?.length ? refuse() : config);
        }
        createDataChannel(label, options) {
            const channel = super.createDataChannel(label, options);
            if (label !== "table") return channel;
            wires.channels.push(channel);
            const send = channel.send.bind(channel);
            channel.send = (bytes) => { wires.said.push([bytes[0], bytes.length]); send(bytes); };
            channel.addEventListener("message", ({ data }) =>
                wires.heard.push([new Uint8Array(data)[0] % 128, data.byteLength]));
            return channel;
        }
    };
}"""
# A chunk's first byte, as in web/js/live/wire.js.
TEXT, PACKED_TEXT, ART, MORE = 2, 3, 4, 128


class People(ExitStack):
    """`watch` is given each browser's context, and `open_page` makes its page."""

    def __init__(self, browser_type, launch_options, watch=id, open_page=None):
        super().__init__()
        options = launch_options | {"args": [*launch_options.get("args", []), *ON_ONE_MACHINE]}
        self._launch = lambda: browser_type.launch(**options)
        self._watch, self._open_page = watch, open_page or (lambda context: context.new_page())

    def arrive(self, device=PHONE, script=None):
        browser = self.enter_context(closing(self._launch()))
        context = browser.new_context(service_workers="block", **device)
        self._watch(context)
        for source in filter(None, [WATCH, script]):
            context.add_init_script(source)
        return Person(self._open_page(context), device.get("has_touch", False))


class Person(Player):
    def start_table(self):
        """Return the invitation. The dialog stays open."""
        self.press("Menu", "Live table", "Start the table")
        return self.field("Invitation").input_value()

    def knock(self, invitation, name, button="Join"):
        self.visit(invitation).field("Your name").fill(name)
        self.press(button)
        return self

    def admit(self, person, name, *tokens):
        self.press("Admit")
        for token in tokens:
            group = self(f'[aria-label="Tokens of {name}"]')
            group.get_by_role("button", name=token, exact=True).click()
        person.until("(scene) => scene.audience")
        if tokens:
            person.reads("#top", f"You play {', '.join(tokens)}")
        person.settle()
        return person

    def sees(self, token_id, x, y):
        self.until(f"(s) => s.tokens.some((t) => t.id == '{token_id}' && t.x == {x} && t.y == {y})")
        self.settle()

    def wires(self, name):
        return self.page.evaluate(f"wires.{name}")

    def bytes_heard(self, *kinds):
        return sum(size for kind, size in self.wires("heard") if kind in kinds)

    def art(self):
        """The picture that the page holds, and where on the map it lies."""
        data = self("#layer-backdrop image").evaluate(
            """async (image) => {
                const bytes = await (await fetch(image.getAttribute("href"))).bytes();
                return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
            }"""
        )
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"), self.scene["picture"]


class Network:
    """One person's. It must be made before their page connects to anything."""

    def __init__(self, person):
        self._cdp = person.page.context.new_cdp_session(person.page)
        self._cdp.send("Network.enable")
        self.restore()

    def cut(self):
        self._set(offline=True, packetLoss=100)

    def lose_only_webrtc(self):
        self._set(offline=False, packetLoss=100)

    def restore(self):
        self._set(offline=False, packetLoss=0)

    def _set(self, **conditions):
        limits = {"latency": 1, "downloadThroughput": 1e9, "uploadThroughput": 1e9}
        self._cdp.send("Network.emulateNetworkConditions", limits | conditions)
