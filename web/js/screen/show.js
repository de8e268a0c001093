// Makes the page a screen that is only looked at, and paints the frames of page/onlookers_view.py.

import { redraw } from "../redraw.js";

/** @import { Pieces } from "../pieces.js" */
/** @import { Piece } from "../python/messages.js" */

/** @typedef {{ boxes: number[][], inches: number | null, exactly: boolean, turns: number }} Framing */
/** @typedef {{ afresh: boolean, layers: Piece[], regions: Record<string, string>, camera: Framing | null }} Frame */

// Words are read from across a table.
const MAGNIFIED = 1.6;
// Pixels to a square.
const PLAYABLE = 44;
const LARGEST = 130;

/**
 * @param {any} camera
 * @param {Pieces} pieces
 * @param {any} pictures
 */
export function becomeScreen(camera, pieces, pictures) {
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const [root, map, stage] = [document.documentElement, byId("map"), byId("stage")];
  /** @type {Framing | null} */
  let framing = null;
  let queue = Promise.resolve();

  function frame() {
    if (!framing) return;
    const { boxes, inches, exactly, turns } = framing;
    root.dataset.turns = String(turns);
    const scaleFor = (/** @type {number[]} */ [x0, y0, x1, y1]) =>
      Math.min(stage.clientWidth / (x1 - x0), stage.clientHeight / (y1 - y0));
    const least = (PLAYABLE * Math.min(innerWidth, innerHeight)) / 1080;
    const box = boxes.find((one, i) => scaleFor(one) >= least || i === 2) ?? boxes[0];
    const fitting = exactly ? scaleFor(box) : Math.min(LARGEST, scaleFor(box));
    camera.center(box, inches ? Math.hypot(screen.width, screen.height) / inches : fitting);
  }

  /** @type {(sent: Frame, blobs: [string, Blob][]) => Promise<void>} */
  async function paintNow(sent, blobs) {
    // Decoded first, or the map would blink as its art grows.
    await Promise.all(blobs.map(([hash, blob]) => pictures.prepare(hash, blob)));
    if (sent.afresh) {
      pieces.clear();
      document.body.dataset.state = "ready";
    }
    sent.layers.forEach(pieces.paint);
    for (const [id, markup] of Object.entries(sent.regions))
      redraw(byId(id), pictures.linked(markup));
    if (blobs.length) pictures.dropUndrawn();
    framing = sent.camera ?? framing;
    if (sent.camera) frame();
  }

  root.dataset.screen = "";
  document.title = "Players' screen - Defilade";
  map.setAttribute("role", "img");
  map.ariaLabel = "Battle map";
  camera.magnify(MAGNIFIED);
  const fill = () => document.fullscreenElement || root.requestFullscreen?.().catch(() => {});
  const isOnAControl = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("dialog, button");
  addEventListener("click", (event) => isOnAControl(event) || fill());
  addEventListener(
    "keydown",
    (event) => ["f", "Enter"].includes(event.key) && !isOnAControl(event) && fill(),
  );
  new ResizeObserver(frame).observe(stage);

  return {
    /** @type {(sent: Frame, blobs: [string, Blob][]) => void} With the pictures that it lacks. */
    paint(sent, blobs) {
      queue = queue.then(() => paintNow(sent, blobs));
    },
    /** @param {string} words Why the map is not following. Blank while it is. */
    say(words) {
      document.body.classList.toggle("alone", Boolean(words));
      if (words) byId("starting-words").textContent = words;
    },
  };
}
