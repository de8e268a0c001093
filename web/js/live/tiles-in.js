// Joins the tiles that the GM's page sends into one picture for each storey, and tells Python of it.

import { blankCanvas, encoded, penOf } from "../canvas.js";
import { mediaType } from "../pictures.js";
import { boundsOf } from "./tiles-out.js";

/** @import { Page } from "../live-table.js" */
/** @import { Bytes } from "./wire.js" */

/** @typedef {{ storey: string | null, box: number[], isFlat: boolean, blob: Blob }} Tile */

const MOST_PIXELS = 8e6;
const MOST_PIXELS_ACROSS = 8000;
const MOST_TILES = 5000;
const NEWLINE = 10;

/** @param {Page} page */
export function createTileJoiner({ link, pictures }) {
  /** @type {Map<string, Tile>} */
  const tiles = new Map();
  /** The hash of each, by its key. @type {Map<string, string>} */
  const portraits = new Map();
  /** Each storey's picture as Python takes it, and what it was made of. @type {Map<string | null, { parts: Tile[], picture: { hash: string } }>} */
  const joined = new Map();
  let queue = Promise.resolve();

  /** @param {string | null} storey */
  async function join(storey) {
    const parts = [...tiles.values()].filter((tile) => tile.storey === storey);
    const old = joined.get(storey);
    const isSame = old?.parts.length === parts.length && old.parts.every((t, i) => t === parts[i]);
    if (!parts.length) joined.delete(storey);
    else if (!isSame) joined.set(storey, { parts, picture: await pictureOf(parts) });
    const picture = joined.get(storey)?.picture ?? null;
    await link.host.send("table-art", storey, picture);
    // Not at once, for a finger may be keeping the old one on screen.
    const isUnused = () =>
      ![...joined.values()].some((one) => one.picture.hash === old?.picture.hash);
    if (old) setTimeout(() => isUnused() && pictures.drop(old.picture.hash), 10_000);
  }

  /** @param {Tile[]} parts */
  async function pictureOf(parts) {
    const [x, y, right, bottom] = boundsOf(parts.map((tile) => tile.box));
    const blob = await drawn(parts, [x, y, right, bottom]);
    const hash = pictures.add(new Uint8Array(await blob.arrayBuffer()));
    // Decoded first, or the map would blink as its art grows.
    await pictures.prepare(hash, blob);
    return { hash, x, y, width: right - x, height: bottom - y };
  }

  function tell() {
    for (const [key, hash] of portraits) link.host.send("table-portrait", key, hash);
    const storeys = new Set([...joined.keys(), ...[...tiles.values()].map((tile) => tile.storey)]);
    for (const storey of storeys) queue = queue.then(() => join(storey)).catch(console.warn);
  }

  return {
    tellAgain: tell,

    /** @param {Bytes} message Anything but a picture with a place is passed over. */
    take(message) {
      const split = message.indexOf(NEWLINE);
      const head = parsed(message.subarray(0, split));
      const bytes = message.subarray(split + 1);
      const type = mediaType(bytes);
      if (Array.isArray(head.all)) {
        for (const kept of [tiles, portraits])
          for (const name of kept.keys()) if (!head.all.includes(name)) kept.delete(name);
        tell();
      } else if (type && typeof head.portrait === "string") {
        portraits.set(head.portrait, pictures.add(bytes));
      } else if (type && isBox(head.box) && tiles.size < MOST_TILES) {
        const storey = typeof head.storey === "string" ? head.storey : null;
        const blob = new Blob([bytes], { type });
        tiles.set(String(head.name), { storey, box: head.box, isFlat: head.isFlat === true, blob });
      }
    },
  };
}

/** @param {Uint8Array} line */
function parsed(line) {
  try {
    return JSON.parse(new TextDecoder().decode(line)) ?? {};
  } catch {
    return {};
  }
}

/** @param {any} box */
function isBox(box) {
  const isNumbers = Array.isArray(box) && box.length === 4 && box.every(Number.isFinite);
  return isNumbers && box[0] < box[2] && box[1] < box[3];
}

/** @type {(parts: Tile[], frame: number[]) => Promise<Blob>} */
async function drawn(parts, frame) {
  const [across, down] = [frame[2] - frame[0], frame[3] - frame[1]];
  const first = await createImageBitmap(parts[0].blob);
  const scale = Math.min(
    first.width / (parts[0].box[2] - parts[0].box[0]),
    Math.sqrt(MOST_PIXELS / (across * down)),
    MOST_PIXELS_ACROSS / Math.max(across, down),
  );
  first.close();
  const inPixels = (/** @type {number[]} */ box) =>
    box.map((at, i) => Math.round((at - frame[i % 2]) * scale));
  const [, , width, height] = inPixels(frame);
  const canvas = blankCanvas(Math.max(1, width), Math.max(1, height));
  const pen = penOf(canvas);
  const { isFlat } = parts[0];
  pen.fillStyle = getComputedStyle(document.body).backgroundColor;
  if (isFlat) pen.fillRect(0, 0, width, height);
  for (const { box, blob } of parts) {
    const [bitmap, [left, top, right, bottom]] = [await createImageBitmap(blob), inPixels(box)];
    pen.drawImage(bitmap, left, top, right - left, bottom - top);
    bitmap.close();
  }
  return encoded(canvas, isFlat ? "image/jpeg" : "image/png");
}
