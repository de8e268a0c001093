// Files in: by the picker, a drop, a paste or a same-origin address.

import { mediaType } from "./pictures.js";
import { carriedCode } from "./png.js";

// Checked here too, so that a file over Python's limit is refused before it is read.
const MOST_BYTES = 400e6;
const PORTRAIT_PIXELS = 256;

export function acceptFiles(link, pictures, embedded) {
  const input = document.getElementById("file");
  let purpose = "map";

  async function open(file, use = "map") {
    const refuse = (why) => link.send("complain", `Could not open ${file.name}: ${why}`);
    if (file.size > MOST_BYTES) {
      return refuse(`it has ${Math.round(file.size / 1e6)} MB, and the limit is ${MOST_BYTES / 1e6} MB.`);
    }
    document.body.classList.add("busy");
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (mediaType(bytes)) await openPicture(bytes, file.name, use);
      else if (use !== "map") refuse("it is not a PNG, JPEG or WebP picture.");
      else link.sendBytes("open", pictures.lift(bytes), file.name);
    } catch (error) {
      refuse(error.message);
    } finally {
      document.body.classList.remove("busy");
    }
  }

  async function openPicture(bytes, name, use, sender = link) {
    const code = mediaType(bytes) === "image/png" ? carriedCode(bytes) : null;
    let hash = pictures.add(bytes);
    const image = await loaded(pictures.url(hash));
    if (use.startsWith("portrait:")) hash = pictures.add(await shrunk(image));
    sender.send("picture", use, hash, image.naturalWidth, image.naturalHeight, code, name);
  }

  // A map's own file comes before its art, so that the art falls into place.
  async function openAll(files, use) {
    const isArt = (file) => Number(file.type.startsWith("image/"));
    for (const file of [...files].sort((a, b) => isArt(a) - isArt(b))) await open(file, use);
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
        if (type && !(type === "image/png" && carriedCode(bytes))) return await openPicture(bytes, "", "visit", link.host);
        const { error } = link.host.sendBytes("visit", pictures.lift(bytes));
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

// `decode()` refuses very large pictures that load and draw well.
function loaded(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("the picture is damaged."));
    image.src = url;
  });
}

async function shrunk(image) {
  const side = Math.min(image.naturalWidth, image.naturalHeight);
  const [x, y] = [(image.naturalWidth - side) / 2, (image.naturalHeight - side) / 2];
  const canvas = document.createElement("canvas");
  const size = (canvas.width = canvas.height = Math.min(side, PORTRAIT_PIXELS));
  canvas.getContext("2d").drawImage(image, x, y, side, side, 0, 0, size, size);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/webp", 0.9));
  return new Uint8Array(await blob.arrayBuffer());
}
