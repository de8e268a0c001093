// What Python may ask of the browser.

import { pngOf } from "./png.js";

const TYPES = { svg: "image/svg+xml", json: "application/json" };
const PICTURE_AFTER_MS = 2500;

export function createEffects({ link, camera, pictures, memory, openings, taps, firstPicture, tellFact }) {
  const map = document.getElementById("map");
  const timers = new Map();
  let asked = false;

  function later(delay, key, then) {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(then, delay));
  }

  const file = async (text, type) => new Blob(await pictures.inlined(text), { type });
  // With a scene to carry, it is a PNG.
  const picture = (svg, code) => file(svg, TYPES.svg).then((blob) => (code ? pngOf(blob, code) : blob));
  const failed = (error) => link.send("complain", `The file could not be made: ${error.message}`);

  // Drawing it takes a moment, so it waits until the hands are off the map.
  function rememberPicture() {
    later(PICTURE_AFTER_MS, "picture", async () => {
      if (map.classList.contains("pressed")) return rememberPicture();
      memory.rememberPicture((await link.host.send("first-picture")).result ?? null);
    });
  }

  return {
    fit: (...how) => (firstPicture.showsTheMap() ? camera.fitUnlessMoved : camera.fit)(...how),
    "fit-by-turns": camera.fitByTurns,
    zoom: (factor) => camera.zoom(factor),
    reveal: camera.reveal,
    later: (delay, command) => later(delay, String(command), () => link.send(...command)),
    changed() {},
    prefer: memory.rememberPreference,
    "remember-view": memory.rememberView,
    "hand-over"(writes, guards) {
      const all = memory.unfinishedWith(writes, guards);
      memory.rememberUnfinished(all.length ? all : null);
    },
    opened: openings.finish,
    "open-anyway"(key) {
      memory.rememberOpening(key, null);
      location.reload();
    },
    // After the frame in which the dialog closes and hands the focus back to its button.
    focus: () => link.painted().then(() => map.focus({ preventScroll: true })),

    download(name, text) {
      const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
      file(text, type).then((blob) => offer(name, blob), failed);
    },
    "download-png": (name, svg, code) => picture(svg, code).then((blob) => offer(name, blob), failed),
    async "copy-png"(name, svg, code) {
      const png = picture(svg, code);
      const [made, written] = await Promise.allSettled([png, taps.copy("image/png", png)]);
      if (made.status === "rejected") return failed(made.reason);
      if (written.status === "fulfilled") return link.send("notify", "Image copied. Paste it into the chat.");
      offer(name, made.value);
      link.send("complain", `This browser cannot copy an image here, so it was downloaded as ${name}.`);
    },
    async "download-zip"(name, drawings) {
      try {
        const made = [];
        for (const [title, svg, code] of drawings) made.push([title, await picture(svg, code)]);
        offer(name, await (await import("./zip.js")).zipOf(made));
      } catch (error) {
        failed(error);
      }
    },
    cut: (...recipe) => pictures.cut(...recipe).catch(failed),
    async pixels(ticket, hash, ...how) {
      const reading = import("./pixels.js").then(({ reducedPixels }) => reducedPixels(pictures.blob(hash), ...how));
      link.sendBytes("pixels", await reading.catch(() => new Uint8Array()), ticket);
    },
    async copy(text, done) {
      if (await copied(text, taps)) link.send("notify", done);
      else link.send("complain", "This browser did not allow copying.");
    },

    theme(theme) {
      if (theme === "auto") delete document.documentElement.dataset.theme;
      else document.documentElement.dataset.theme = theme;
      memory.rememberTheme(theme);
    },
    remember(id) {
      if (!id) return;
      if (id !== memory.lastScene()) memory.rememberPicture(null);
      memory.rememberScene(id);
      // The reader's own copy has taken the link's place, and a reload must bring that.
      const kept = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => name === "relay"));
      if (location.hash || location.search) history.replaceState(null, "", location.pathname + (String(kept) && `?${kept}`));
      rememberPicture();
    },
    saved() {
      if (!asked) navigator.storage?.persist?.().then((granted) => tellFact("persistent", granted), () => {});
      asked = true;
      rememberPicture();
    },
  };
}

function offer(name, blob) {
  const anchor = Object.assign(document.createElement("a"), { download: name });
  anchor.href = URL.createObjectURL(blob);
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

async function copied(text, taps) {
  try {
    // At once, for Safari lends the tap to a worker's reply only while that is being handled.
    if (!navigator.clipboard) throw new Error("There is no clipboard");
    await taps.copy("text/plain", Promise.resolve(new Blob([text], { type: "text/plain" })));
    return true;
  } catch {
    // There is no clipboard API on a plain HTTP address, such as a laptop's on the table's network.
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill);
    const worked = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return worked;
  }
}
