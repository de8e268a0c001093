// A picture as a PNG, with its scene riding in a text chunk.

import { joined } from "./pictures.js";

const KEYWORD = "defilade\0";
const AFTER_HEADER = 33;

export async function pngOf(svg, code) {
  const [{ encoded }, { rasterized }] = await Promise.all([import("./canvas.js"), import("./rasterizer.js")]);
  const blob = await encoded(await rasterized(await svg.text()), "image/png");
  const parts = [blob.slice(0, AFTER_HEADER), textChunk(code), blob.slice(AFTER_HEADER)];
  return new Blob(parts, { type: "image/png" });
}

/** The scene that rides in a PNG, or null. A browser would show half a PNG, so that is refused. */
export function carriedCode(png) {
  const view = new DataView(png.buffer, png.byteOffset);
  const text = (from, to) => new TextDecoder("latin1").decode(png.subarray(from, to));
  const mark = `tEXt${KEYWORD}`;
  for (let at = 8; at + 12 <= png.length; at += view.getUint32(at) + 12) {
    const start = at + 4 + mark.length;
    if (text(at + 4, start) === mark) return text(start, at + 8 + view.getUint32(at));
    if (text(at + 4, at + 8) === "IEND") return null;
  }
  throw new Error("the picture is damaged or cut short.");
}

function textChunk(code) {
  const body = new TextEncoder().encode(`tEXt${KEYWORD}${code}`);
  return joined([word(body.length - 4), body, word(crc32(body))]);
}

function word(number) {
  return Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
}

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
