// The players' screen itself. It runs no Python and reads no scene: it shows what it is sent.

import { createCamera } from "../camera.js";
import { createPictures } from "../pictures.js";
import { createPieces } from "../pieces.js";
import { redraw } from "../redraw.js";
import { CALL_EVERY_MS, listen, post } from "./channel.js";

// Words are read from across a table.
const MAGNIFIED = 1.6;
// Pixels to a square.
const PLAYABLE = 44;
const LARGEST = 130;
// So many calls go unanswered before the players are told.
const PATIENCE = 16;
const NOT_FOR_PLAYERS =
  "#top, #notices, #hint, #bar, #storeys, #why, #corner, #tabs, #details, #file, #dialog, #progress, #stop, #first-picture, #held-scene";

export function showScreen() {
  const [map, stage, words] = ["map", "stage", "starting-words"].map((id) => document.getElementById(id));
  const pictures = createPictures();
  const pieces = createPieces(pictures);
  const sitting = crypto.getRandomValues(new Uint32Array(2)).join();
  let [unanswered, framing, queue] = [0, null, Promise.resolve()];
  const call = (more) => opener && !opener.closed && post(opener, { sitting, ...more });
  const camera = createCamera(
    map,
    ([left, top, right, bottom, pixel, room]) => call({ view: [[left, top, right, bottom], pixel, room] }),
    MAGNIFIED,
  );

  function frame() {
    if (!framing) return;
    const { boxes, inches, exactly } = framing;
    const scaleFor = ([x0, y0, x1, y1]) => Math.min(stage.clientWidth / (x1 - x0), stage.clientHeight / (y1 - y0));
    const least = (PLAYABLE * innerHeight) / 1080;
    const box = boxes.find((one, i) => scaleFor(one) >= least || i === 2) ?? boxes[0];
    const fitting = exactly ? scaleFor(box) : Math.min(LARGEST, scaleFor(box));
    camera.center(box, inches ? Math.hypot(screen.width, screen.height) / inches : fitting);
  }

  async function paint(sent, blobs) {
    // Decoded first, or the map would blink as its art grows.
    await Promise.all(blobs.map(([hash, blob]) => pictures.prepare(hash, blob)));
    if (sent.afresh) {
      pieces.clear();
      document.body.dataset.state = "ready";
    }
    sent.layers.forEach(pieces.paint);
    for (const [id, markup] of Object.entries(sent.regions)) redraw(document.getElementById(id), pictures.linked(markup));
    if (blobs.length) pictures.dropUndrawn();
    if (sent.camera) framing = sent.camera;
    if (sent.camera) frame();
  }

  listen(
    (source) => source === opener,
    (message) => {
      unanswered = 0;
      document.body.classList.remove("alone");
      if (message.frame) queue = queue.then(() => paint(message.frame, message.pictures));
    },
  );

  function keepCalling() {
    call();
    const gone = !opener || opener.closed;
    document.body.classList.toggle("alone", gone || ++unanswered > PATIENCE);
    words.textContent = gone ? "The GM's window is closed. Open Players' screen from Defilade's menu." : "Waiting for the GM's window";
  }

  document.title = "Players' screen - Defilade";
  map.setAttribute("role", "img");
  map.ariaLabel = "Battle map";
  document.querySelectorAll(NOT_FOR_PLAYERS).forEach((one) => one.remove());
  const fill = () => document.fullscreenElement || document.documentElement.requestFullscreen?.().catch(() => {});
  addEventListener("click", fill);
  addEventListener("keydown", ({ key }) => ["f", "Enter"].includes(key) && fill());
  new ResizeObserver(frame).observe(stage);
  keepCalling();
  setInterval(keepCalling, CALL_EVERY_MS);
}
