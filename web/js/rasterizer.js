// Draws an SVG on a canvas, with every picture that is embedded in it.
//
// Safari may call an SVG loaded before its pictures are, and then draws it without them. No event
// tells when they have come. So each is put in again, small, in a strip below the drawing, and the
// drawing is taken once they all show there.

import { blankCanvas, penOf } from "./canvas.js";
import { loaded } from "./pictures.js";

// A user's text cannot match these: its brackets and quotes are escaped.
const PICTURE = /<image [^>]*>/g;
const ADDRESS = /data:[^"]*/;
const SIZE = /<svg [^>]*?\bwidth="(\d+)" height="(\d+)"/;
const CELL = 32;
// With fewer pixels in its cell, a picture is so nearly blank that two drawings of it may differ.
const FEWEST_PIXELS = 16;
const PAUSE_MS = 50;
const MOST_TRIES = 400;

/** @typedef {{ url: string, x: number, y: number }} Cell */

/** @param {string} svg */
export async function rasterized(svg) {
  const [width, height] = (SIZE.exec(svg) ?? []).slice(1).map(Number);
  // Those with no size are only carried.
  const drawn = (svg.match(PICTURE) ?? []).filter((tag) => tag.includes(" width="));
  const urls = [...new Set(drawn.flatMap((tag) => tag.match(ADDRESS) ?? []))];
  const across = Math.floor(width / CELL);
  const cells = urls.map((url, i) => ({
    url,
    x: CELL * (i % across),
    y: CELL * Math.floor(i / across),
  }));
  const strip = penOf(blankCanvas(width, CELL * Math.ceil(urls.length / across) || 1));
  const awaited = await thoseThatShow(cells, strip);
  const address = URL.createObjectURL(withStrip(svg, awaited, height, strip.canvas));
  try {
    const image = await loaded(address);
    const pen = penOf(blankCanvas(width, height));
    if (awaited.length) {
      // A first drawing may be what sets the pictures decoding.
      redraw(pen, image, 0);
      await untilShown(awaited, strip, image, height);
    }
    redraw(pen, image, 0);
    return pen.canvas;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * The cells whose pictures show when they are drawn directly, and so are not damaged or blank.
 * @param {Cell[]} cells
 * @param {CanvasRenderingContext2D} strip
 */
async function thoseThatShow(cells, strip) {
  for (const { url, x, y } of cells) {
    const picture = await loaded(url).catch(() => null);
    if (picture) strip.drawImage(picture, x, y, CELL, CELL);
  }
  return cells.filter((cell) => pixelsIn(cell, strip) >= FEWEST_PIXELS);
}

/**
 * @param {string} svg
 * @param {Cell[]} cells
 * @param {number} top
 * @param {{ width: number, height: number }} strip
 */
function withStrip(svg, cells, top, { width, height }) {
  const start = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${top + height}">`;
  const size = `width="${CELL}" height="${CELL}" preserveAspectRatio="none"`;
  const copies = cells.map(
    ({ url, x, y }) => `<image href="${url}" x="${x}" y="${top + y}" ${size}/>`,
  );
  return new Blob([start, svg, ...copies, "</svg>"], { type: "image/svg+xml" });
}

/**
 * @param {Cell[]} cells
 * @param {CanvasRenderingContext2D} strip
 * @param {HTMLImageElement} image
 * @param {number} top Where the strip is in the image.
 */
async function untilShown(cells, strip, image, top) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    redraw(strip, image, top);
    if (cells.every((cell) => pixelsIn(cell, strip) > 0)) return;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  throw new Error("this browser would not draw the map's art. Try a smaller part, or an SVG.");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} image
 * @param {number} top
 */
function redraw(pen, image, top) {
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.drawImage(image, 0, -top, image.width, image.height);
}

/**
 * How many are not blank, less the cell's rim, into which a neighbor may bleed.
 * @param {Cell} cell
 * @param {CanvasRenderingContext2D} strip
 */
function pixelsIn({ x, y }, strip) {
  const rgba = strip.getImageData(x + 1, y + 1, CELL - 2, CELL - 2).data;
  return rgba.filter((value, i) => i % 4 === 3 && value > 0).length;
}
