// Makes a picture's file from a canvas.

const QUALITY = 0.9;
// Scaling may leave a solid pixel a little short of 255.
const SOLID = 250;

/**
 * Safari makes no WebP, and would give a PNG of ten times the size. There the picture is a JPEG,
 * unless its art is see-through somewhere. Round the art a JPEG is black.
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {number[][]} art The boxes that were drawn in, as left, top, right and bottom.
 * @returns {Promise<Blob>}
 */
export function encoded(canvas, type, art = [[0, 0, canvas.width, canvas.height]]) {
  if (!canMake(type)) type = art.every((box) => isSolid(canvas, box)) ? "image/jpeg" : "image/png";
  /** @type {Promise<Blob>} */
  const file = new Promise((resolve, reject) => {
    const refused = () => reject(new Error("the picture is too large for this browser."));
    canvas.toBlob((blob) => (blob ? resolve(blob) : refused()), type, QUALITY);
  });
  return withFrames(file);
}

/**
 * Chromium encodes in idle time. A still page may get none, and then waits 6.7 seconds for its
 * file, or 13 on Android. Each frame is followed by some.
 * @param {Promise<Blob>} file
 */
function withFrames(file) {
  let request = 0;
  const askForFrame = () => {
    request = requestAnimationFrame(askForFrame);
  };
  askForFrame();
  return file.finally(() => cancelAnimationFrame(request));
}

/**
 * @param {number} width
 * @param {number} height
 */
export function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the picture is too large for this browser.");
  return pen;
}

/** @param {string} type */
function canMake(type) {
  return blankCanvas(1, 1).toDataURL(type).startsWith(`data:${type}`);
}

/**
 * Only pixels that lie wholly in the box count.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} box
 */
function isSolid(canvas, box) {
  const [left, top] = box.slice(0, 2).map(Math.ceil);
  const [right, bottom] = box.slice(2).map(Math.floor);
  if (right <= left || bottom <= top) return true;
  const rgba = penOf(canvas).getImageData(left, top, right - left, bottom - top).data;
  for (let alpha = 3; alpha < rgba.length; alpha += 4) if (rgba[alpha] < SOLID) return false;
  return true;
}
