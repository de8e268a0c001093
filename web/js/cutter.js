// Cuts a picture down to the ground that a team has explored. The other pixels are never copied.

import { encoded, penOf } from "./canvas.js";

// Safari draws on no larger canvas. The players' screen takes less, to have it sooner.
const MOST_PIXELS = 16e6;
const MOST_WHEN_FLAT = 8e6;

let decoded = {};
let releasing;

/**
 * `frame` and `blocks` are boxes, in parts of its sides, and the frame may reach beyond them.
 * A `flat` one need not be see-through. An export gives the `size` that it must have.
 */
export async function cutPicture(blob, frame, blocks, flat, size) {
  if (decoded.blob !== blob) decoded = { blob, bitmap: createImageBitmap(blob) };
  const whole = await decoded.bitmap;
  // The players' screen will ask again, and a live table's next tile may.
  clearTimeout(releasing);
  if (!flat) releasing = setTimeout(() => (decoded = {}), 1000);
  const inPixels = (box) => box.map((part, i) => Math.round(part * (i % 2 ? whole.height : whole.width)));
  const [left, top, right, bottom] = inPixels(frame);
  const [width, height] = [Math.max(1, right - left), Math.max(1, bottom - top)];
  const scale = Math.min(1, Math.sqrt((flat ? MOST_WHEN_FLAT : MOST_PIXELS) / (width * height)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = size ?? [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  const [across, down] = [canvas.width / width, canvas.height / height];
  const pen = penOf(canvas);
  const kept = blocks.map((block) => inPixels(block).map((at, i) => (i % 2 ? (at - top) * down : (at - left) * across)));
  for (const box of kept) {
    const [x0, y0, x1, y1] = box.map(Math.round);
    pen.rect(x0, y0, x1 - x0, y1 - y0);
  }
  pen.clip();
  if (flat) {
    pen.fillStyle = getComputedStyle(document.body).backgroundColor;
    pen.fill();
  }
  pen.drawImage(whole, -left * across, -top * down, whole.width * across, whole.height * down);
  return encoded(canvas, flat ? "image/jpeg" : blob.type, kept);
}
