// Pictures' bytes. Python only ever sees `asset:` and a hash in their place.

const QUOTE = 0x22;
const STARTS = /^(data:\w+\\?\/[\w+.-]+;base64,)?(iVBORw0KGg|\\?\/9j\\?\/|UklGR)/;
const TEXT_KEY = /"(name|notes|team|id)"\s*:\s*$/;
// A user's text cannot match: its quotes are escaped.
const HREF = / href="asset:([0-9a-f]+)"/g;
const SHORTEST = 24;
const STEP = 0x8000 * 3;

export function createPictures() {
  const held = new Map();
  const urls = new Map();
  // Cut pictures that are still being made, and the last that was asked for in each place.
  const cutting = new Map();
  const places = new Map();

  function hold(hash, blob) {
    if (!held.has(hash)) held.set(hash, blob);
    return hash;
  }

  /** Keeps a picture and gives its hash, or null if the bytes are not one. */
  function add(bytes) {
    const type = mediaType(bytes);
    return type && hold(hashOf(bytes), new Blob([bytes], { type }));
  }

  function url(hash) {
    if (!held.has(hash)) return "";
    if (!urls.has(hash)) urls.set(hash, URL.createObjectURL(held.get(hash)));
    return urls.get(hash);
  }

  function drop(hash) {
    URL.revokeObjectURL(urls.get(hash));
    [held, urls].forEach((kept) => kept.delete(hash));
  }

  const ready = async (hash) => (await cutting.get(hash)) ?? held.get(hash);

  /** Makes `hash` from another picture. Images that were drawn meanwhile get it when it is done. */
  async function cut(hash, place, source, ...how) {
    // A picture from a UTF-16 file was never lifted out, and comes as its text.
    if (source.startsWith("data:")) source = add(fromBase64(new TextEncoder().encode(source)));
    if (places.get(place) === hash || !(held.has(source) || cutting.has(source))) return;
    drop(places.get(place));
    places.set(place, hash);
    const making = import("./cutter.js").then(async ({ cutPicture }) => cutPicture(await ready(source), ...how));
    cutting.set(hash, making);
    try {
      const blob = await making;
      if (places.get(place) === hash) hold(hash, blob);
      for (const image of document.querySelectorAll(`[data-awaits="${hash}"]`)) image.setAttribute("href", url(hash));
    } catch (error) {
      places.delete(place);
      throw error;
    } finally {
      cutting.delete(hash);
    }
  }

  /** The hash and the blob of each picture in some markup. */
  async function drawnIn(markups) {
    const hashes = new Set([...markups.join().matchAll(HREF)].map((found) => found[1]));
    const found = await Promise.all([...hashes].map(async (hash) => [hash, await ready(hash).catch(() => null)]));
    return found.filter(([, blob]) => blob);
  }

  /** A file's bytes, with each quoted base64 picture lifted out. */
  function lift(bytes) {
    const decoder = new TextDecoder("latin1");
    const kept = [];
    let from = 0;
    for (let at = bytes.indexOf(QUOTE), end; at >= 0; at = end) {
      end = bytes.indexOf(QUOTE, at + 1);
      if (end - at < SHORTEST || !STARTS.test(decoder.decode(bytes.subarray(at + 1, at + 50)))) continue;
      if (TEXT_KEY.test(decoder.decode(bytes.subarray(Math.max(0, at - 16), at)))) continue;
      const picture = fromBase64(bytes.subarray(at + 1, end));
      const hash = picture && add(picture);
      if (!hash) continue;
      kept.push(bytes.subarray(from, at + 1), new TextEncoder().encode(`asset:${hash}`));
      from = end;
    }
    return from ? joined([...kept, bytes.subarray(from)]) : bytes;
  }

  /** The parts of a file's text, with the pictures written back in. */
  async function inlined(text) {
    const parts = text.split(/"((?:bare-)?asset:[0-9a-f]+)"/);
    for (let i = 1; i < parts.length; i += 2) {
      const [kind, hash] = parts[i].split(":");
      const blob = await ready(hash);
      const head = kind === "asset" ? `data:${blob?.type};base64,` : "";
      parts[i] = blob ? new Blob([`"${head}`, ...(await toBase64(blob)), '"']) : `"${parts[i]}"`;
    }
    return parts;
  }

  return {
    add,
    hold,
    drop,
    url,
    lift,
    inlined,
    blob: (hash) => held.get(hash),
    hashes: () => [...held.keys()],
    liftText: (text) => new TextDecoder().decode(lift(new TextEncoder().encode(text))),
    linked: (markup) =>
      markup.replace(HREF, (_, hash) => (url(hash) ? ` href="${url(hash)}"` : ` data-awaits="${hash}"`)),
    cut,
    drawnIn,
    prepare: (hash, blob) => Object.assign(new Image(), { src: url(hold(hash, blob)) }).decode().catch(() => {}),
    dropUndrawn() {
      const drawn = new Set([...document.querySelectorAll("image")].map((image) => image.getAttribute("href")));
      [...urls].forEach(([hash, address]) => drawn.has(address) || drop(hash));
    },
  };
}

export function mediaType(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (start.startsWith("\x89PNG\r\n\x1a\n")) return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  return start.startsWith("RIFF") && start.endsWith("WEBP") ? "image/webp" : null;
}

// `decode()` refuses very large pictures that load and draw well.
export function loaded(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("the picture is damaged."));
    image.src = url;
  });
}

export function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

// Not SHA-256, because browsers offer that only on secure origins and only asynchronously.
// It tells one person's pictures apart, and guards nothing.
function hashOf(bytes) {
  let [a, b, c] = [0x811c9dc5, 0x1b873593, 0x2545f491];
  for (let i = 0; i < bytes.length; i++) {
    a = Math.imul(a ^ bytes[i], 0x01000193);
    b = (Math.imul((b << 13) | (b >>> 19), 0x85ebca6b) + a) | 0;
    c = ((c ^ (b >>> 7)) + Math.imul(a, 0x27d4eb2f)) | 0;
  }
  return [a, b, c, bytes.length].map((n) => (n >>> 0).toString(16).padStart(8, "0")).join("");
}

function fromBase64(written) {
  try {
    let text = new TextDecoder().decode(written);
    if (text.includes("\\")) text = JSON.parse(`"${text}"`);
    text = text.slice(text.lastIndexOf(",", 50) + 1);
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  } catch {
    // Left in the file, for Python to say what is wrong with it.
    return null;
  }
}

async function toBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const decoded = (part) => Array.from(part, (byte) => String.fromCharCode(byte)).join("");
  const parts = [];
  for (let at = 0; at < bytes.length; at += STEP) {
    const part = bytes.subarray(at, at + STEP);
    parts.push(part.toBase64 ? part.toBase64() : btoa(decoded(part)));
  }
  return parts;
}
