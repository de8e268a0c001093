// Files in: by the picker, a drop, a paste or a same-origin address.

import { joined, loaded, mediaType } from "./pictures.js";
import { carriedCode } from "./png.js";

// Checked here too, so that a file over Python's limit is refused before it is read.
const MOST_BYTES = 400e6;
const SMALL_BYTES = 1e5;
const PORTRAIT_PIXELS = 256;

export function acceptFiles(link, pictures, embedded) {
  const input = document.getElementById("file");
  let purpose = "map";

  /** Runs `work` on the files' names and bytes, and tells of whatever goes wrong. */
  async function reading(files, work) {
    const name = files.map((file) => file.name).join(", ");
    document.body.classList.add("busy");
    try {
      const size = files.reduce((sum, file) => sum + file.size, 0);
      if (size > MOST_BYTES) {
        throw new Error(`it has ${Math.round(size / 1e6)} MB, and the limit is ${MOST_BYTES / 1e6} MB.`);
      }
      const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
      await work(await Promise.all(files.map(read)), name);
    } catch (error) {
      link.send("complain", `Could not open ${name}: ${error.message}`);
    } finally {
      document.body.classList.remove("busy");
    }
  }

  async function open(name, bytes, use) {
    if (mediaType(bytes)) await link.send("picture", use, ...(await measured(bytes, use)), name);
    else if (use !== "map") throw new Error("it is not a PNG, JPEG or WebP picture.");
    else if (isZip(bytes)) await openTogether([[name, bytes]], name);
    else await link.sendBytes("open", pictures.lift(bytes), name);
  }

  /** A picture's hash, width and height, and the scene that rides in it. */
  async function measured(bytes, use = "map") {
    const code = mediaType(bytes) === "image/png" ? carriedCode(bytes) : null;
    let hash = pictures.add(bytes);
    const image = await loaded(pictures.url(hash));
    if (use.startsWith("portrait:")) hash = pictures.add(await shrunk(image));
    return [hash, image.naturalWidth, image.naturalHeight, code];
  }

  async function openTogether(files, title, visit = false) {
    const [others, art] = [[], []];
    for (const [name, whole] of files) {
      const parts = isZip(whole) ? (await import("./unzip.js")).unzip(whole, name) : [[name, whole]];
      for (const [path, bytes] of parts) {
        const picture = mediaType(bytes) && (await measured(bytes).catch(() => null));
        if (picture) art.push([...picture, path]);
        else others.push([mayBeAMap(bytes) ? pictures.lift(bytes) : endsOf(bytes), path]);
      }
    }
    const sender = visit ? link.host : link;
    for (const other of others) if ((await sender.sendBytes("gather", ...other)).error) return;
    await sender.send("open-gathered", title, art, visit);
  }

  // Maps and pictures that come at once belong together. Any other files are opened in turn.
  async function openAll(list, use = "map") {
    const files = [...list];
    const starts = await Promise.all(files.map((file) => file.slice(0, 12).arrayBuffer().catch(() => [])));
    const art = starts.filter((start) => mediaType(new Uint8Array(start))).length;
    if (use === "map" && art && art < files.length) return reading(files, openTogether);
    for (const file of files) await reading([file], ([one]) => open(...one, use));
  }

  if (!embedded) {
    input.addEventListener("change", () => {
      openAll(input.files, purpose);
      input.value = "";
      purpose = "map";
    });
    input.addEventListener("cancel", () => (purpose = "map"));
    watchDropAndPaste(openAll, (text) => link.sendBytes("open", pictures.lift(new TextEncoder().encode(text)), ""));
  }

  return {
    pick(use) {
      purpose = use;
      // Any extension may hold a map, and tablets grey out the ones that they do not know.
      input.accept = use === "map" ? "" : "image/png,image/jpeg,image/webp";
      input.click();
    },
    async openNamed(fetching, path) {
      try {
        const bytes = await fetching;
        const type = mediaType(bytes);
        // Python can read the scene that rides in a picture, but cannot measure a plain one.
        if (type && !(type === "image/png" && carriedCode(bytes))) {
          return link.host.send("picture", "visit", ...(await measured(bytes)), "");
        }
        if (isZip(bytes)) return await openTogether([["", bytes]], path, true);
        const { error } = await link.host.sendBytes("visit", pictures.lift(bytes));
        if (error) throw new Error(error);
      } catch (error) {
        link.send("complain", `Could not open ${path}: ${error.message}`);
      }
    },
  };
}

export async function fetchScene(path) {
  const url = new URL(path, location.href);
  // In a sandbox `location.origin` may be "null", so the address itself is asked.
  if (url.origin !== new URL(location.href).origin || !url.protocol.startsWith("http")) {
    throw new Error("a scene must be on the same site as this page.");
  }
  const response = await fetch(url, { credentials: "same-origin" });
  if (!response.ok) throw new Error(`the site answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

function isZip(bytes) {
  return ["PK\x03\x04", "PK\x05\x06"].includes(String.fromCharCode(...bytes.subarray(0, 4)));
}

// Less the zeros of wide encodings and any byte order mark, a map starts as JSON, markup or a link.
function mayBeAMap(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 64).filter((byte) => byte && byte < 0xbb));
  return !mediaType(bytes) && (bytes.length < SMALL_BYTES || /^\s*([[{<`]|http)/.test(start));
}

// Enough for Python to tell what a video, a database or a damaged picture is, without holding it.
function endsOf(bytes) {
  return joined([bytes.subarray(0, 200), bytes.subarray(Math.max(200, bytes.length - 8))]);
}

function watchDropAndPaste(openAll, openText) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const mark = (over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    openAll(event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    if (event.target.closest?.("input, textarea")) return;
    const text = event.clipboardData.getData("text/plain");
    if (event.clipboardData.files.length) openAll(event.clipboardData.files);
    else if (text.trim()) openText(text);
  });
}

async function shrunk(image) {
  const side = Math.min(image.naturalWidth, image.naturalHeight);
  const [x, y] = [(image.naturalWidth - side) / 2, (image.naturalHeight - side) / 2];
  const canvas = document.createElement("canvas");
  const size = (canvas.width = canvas.height = Math.min(side, PORTRAIT_PIXELS));
  canvas.getContext("2d").drawImage(image, x, y, side, side, 0, 0, size, size);
  const blob = await (await import("./canvas.js")).encoded(canvas, "image/webp");
  return new Uint8Array(await blob.arrayBuffer());
}
