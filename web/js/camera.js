// Which part of the map is on screen. Panning and zooming never call Python.

// Pixels to a square.
const NEAREST = 400;
const FARTHEST = 0.5;
const LARGEST_FIT = 72;
const PLAYABLE = 39;
const PLAYABLE_WHEN_SMALL = 28;
const LEGIBLE = 16;
const SMALLEST_GRID = 7;
// Labels keep their size on screen until a square is this small, and then shrink with the map.
const SMALLEST_LABELLED = 26;
const SMALL_SCREEN = 600;
// In squares.
const MARGIN = 0.8;
const FAR = 100_000;
const REST_MS = 120;

export function createCamera(map, onRest) {
  let magnified = 1;
  const sheets = map.querySelectorAll(":scope > svg");
  let [left, top, scale] = [0, 0, 50];
  let drawnScale;
  let fitted = null;
  let filled = null;
  let resting;
  // The view as it was before the sheet opened, until the user chooses another.
  let beforeSheet = null;

  function draw() {
    const [width, height] = [map.clientWidth / scale, map.clientHeight / scale];
    left = clamp(left, -FAR - width / 2, FAR);
    top = clamp(top, -FAR - height / 2, FAR);
    sheets.forEach((sheet) => sheet.setAttribute("viewBox", `${left} ${top} ${width} ${height}`));
    if (scale !== drawnScale) {
      drawnScale = scale;
      map.style.setProperty("--pixel", 1 / scale);
      map.style.setProperty("--chip", 1 / Math.max(scale / magnified, SMALLEST_LABELLED));
      map.classList.toggle("small", scale < SMALLEST_LABELLED);
      map.classList.toggle("far", scale < SMALLEST_GRID);
    }
    clearTimeout(resting);
    resting = setTimeout(report, REST_MS);
  }

  function report() {
    clearTimeout(resting);
    resting = null;
    const room = freeRoom();
    const on = (x, y) => [left + x / scale, top + y / scale];
    const stage = [...on(room.left, room.top), ...on(room.right, room.bottom)];
    onRest([left, top, ...on(map.clientWidth, map.clientHeight), magnified / scale, stage]);
  }

  /** After a jump there is no finger to wait for, and labels placed for the old view would hop. */
  function reportAtOnce() {
    queueMicrotask(() => resting && report());
  }

  /** Shows the first box that leaves tokens large enough to play with, or else the last. */
  function fit(boxes, sparse = false) {
    [fitted, filled, beforeSheet] = [[boxes, sparse], null, null];
    const room = freeRoom();
    const scaleFor = ([x0, y0, x1, y1]) => Math.min(room.width / (x1 - x0), room.height / (y1 - y0));
    const small = Math.min(map.clientWidth, map.clientHeight) < SMALL_SCREEN;
    // On a small screen, a small map with few tokens is worth seeing whole.
    const least = (i) => (!small ? PLAYABLE : sparse && i === 0 ? LEGIBLE : PLAYABLE_WHEN_SMALL);
    const box = boxes.find((one, i) => scaleFor(one) >= least(i)) ?? boxes.at(-1);
    const most = box === boxes[0] ? LARGEST_FIT : least(1) * 1.3;
    center(box, Math.min(most, scaleFor(box)));
  }

  function center(box, wanted) {
    const room = freeRoom();
    scale = clamp(wanted, FARTHEST, NEAREST);
    left = (box[0] + box[2]) / 2 - (room.left + room.width / 2) / scale;
    top = (box[1] + box[3]) / 2 - (room.top + room.height / 2) / scale;
    draw();
    reportAtOnce();
  }

  /** As an image fills its box, so that the first picture does not jump. */
  function fill(box) {
    const room = freeRoom();
    filled = box;
    center(box, Math.min(room.width / (box[2] - box[0]), room.height / (box[3] - box[1])));
  }

  function pan(dx, dy) {
    filled = null;
    fitted = beforeSheet = null;
    left -= dx / scale;
    top -= dy / scale;
    draw();
  }

  function zoom(factor, x, y) {
    const room = x === undefined && freeRoom();
    if (room) [x, y] = [room.left + room.width / 2, room.top + room.height / 2];
    const old = scale;
    scale = clamp(scale * factor, FARTHEST, NEAREST);
    left += x / old - x / scale;
    top += y / old - y / scale;
    pan(0, 0);
  }

  /** Brings places into view with the least of moves, unless a finger is at work on the map. */
  function reveal(...points) {
    if (map.classList.contains("pressed")) return;
    const room = freeRoom();
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [x0, x1] = [Math.min(...xs) - MARGIN, Math.max(...xs) + MARGIN];
    const [y0, y1] = [Math.min(...ys) - MARGIN, Math.max(...ys) + MARGIN];
    const wanted = Math.min(room.width / (x1 - x0), room.height / (y1 - y0));
    if (wanted < scale && points.length > 1) zoom(wanted / scale);
    const shift = (from, to, start, end) => Math.max(start - from * scale, Math.min(0, end - to * scale));
    const dx = shift(x0 - left, x1 - left, room.left, room.right);
    const dy = shift(y0 - top, y1 - top, room.top, room.bottom);
    if (dx || dy) pan(dx, dy);
    reportAtOnce();
  }

  /** Keeps a box in what an open sheet leaves of the map, as large as a finger needs if it fits. */
  function makeRoom(box) {
    const room = freeRoom();
    const fitting = Math.min(room.width / (box[2] - box[0]), room.height / (box[3] - box[1]));
    beforeSheet ??= { left, top, scale, fitted };
    fitted = null;
    center(box, Math.min(fitting, Math.max(scale, PLAYABLE)));
  }

  // When the screen turns, what was in the middle stays in the middle.
  const stage = document.getElementById("stage");
  let middle;
  let screenWidth;
  const resized = new ResizeObserver(() => {
    const room = freeRoom();
    const [before, now] = [middle, [room.left + room.width / 2, room.top + room.height / 2]];
    if (screenWidth !== map.clientWidth) beforeSheet = null;
    [middle, screenWidth] = [now, map.clientWidth];
    if (stage.dataset.inView) makeRoom(stage.dataset.inView.split(",").map(Number));
    else if (beforeSheet) {
      ({ left, top, scale, fitted } = beforeSheet);
      beforeSheet = null;
      draw();
    } else if (fitted) fit(...fitted);
    else if (filled) fill(filled);
    else if (before) pan(now[0] - before[0], now[1] - before[1]);
    reportAtOnce();
  });
  resized.observe(stage);
  return {
    fit,
    fill,
    /** Words and signs that keep their size on screen become so many times their usual one. */
    magnify(factor) {
      [magnified, drawnScale, fitted, filled] = [factor, undefined, null, null];
    },
    /** Fits the opening scene, unless the user has moved its first picture. Then the view stays as the controls come. */
    fitUnlessMoved: (...how) => (filled ? fit(...how) : (middle = undefined)),
    toSquares: (dx, dy) => [dx / scale, dy / scale],
    center,
    fitByTurns: (first, second) => fit(String(fitted?.[0]) === String(first) ? second : first),
    pan,
    zoom,
    reveal,
    /** A place on screen as x and y on the map, and the width of a pixel there. */
    locate: (x, y) => [left + x / scale, top + y / scale, 1 / scale],
  };
}

// The styles lay this element over the part of the screen that no control covers.
function freeRoom() {
  const stage = document.getElementById("stage");
  // A screen may be turned, and the camera works in the map's own directions.
  const isTurned = Number(document.documentElement.dataset.turns);
  return isTurned ? new DOMRect(stage.offsetLeft, stage.offsetTop, stage.offsetWidth, stage.offsetHeight) : stage.getBoundingClientRect();
}

function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value || 0));
}
