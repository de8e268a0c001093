// One press on the map, from down to up. Python says whether a drag from it is the tool's or pans
// the map, and the finger does not wait for that.

/** @import { Carry } from "./carry.js" */
/** @import { Link } from "./python/link.js" */

/** @type {Record<string, number>} */
const SLOP = { mouse: 4, pen: 6, touch: 9 };
const LONG_PRESS_MS = 600;
// With no word from Python for this long, a press on bare ground pans.
const PATIENCE_MS = 250;

/**
 * @typedef {object} Page
 * @property {HTMLElement} map
 * @property {any} camera
 * @property {Link} link
 * @property {Carry} carry
 */

/**
 * Returns where an event is, as the pointer commands take it.
 * @param {any} camera
 * @param {PointerEvent} event
 * @param {number[]} panned How far the press has moved the map, in pixels.
 */
export function placeOf(camera, event, [dx, dy] = [0, 0]) {
  return [
    ...camera.locate(event.clientX + dx, event.clientY + dy),
    event.pointerType === "touch",
    event.shiftKey,
  ];
}

/**
 * @param {Page} page
 * @param {PointerEvent} down
 * @param {boolean} onlyTaps Whether any drag pans, whatever it starts on.
 */
export function beginPress({ map, camera, link, carry }, down, onlyTaps) {
  const isSelecting = map.dataset.tool === "select" && !down.shiftKey;
  const token = isSelecting ? /** @type {Element} */ (down.target).closest("[data-token]") : null;
  /** Whether a drag is the tool's. Null until Python has said. @type {boolean | null} */
  let isClaimed = onlyTaps ? false : null;
  let [hasTravelled, isOver, isGuessingPan] = [false, false, false];
  // In pixels: where the finger is from its start, and how much of that the camera has followed.
  let [offset, panned] = [
    [0, 0],
    [0, 0],
  ];

  link.send("down", ...placeOf(camera, down)).then(({ result }) => {
    isClaimed ??= Boolean(result);
    if (hasTravelled) show();
  });

  // At a live table, that points.
  setTimeout(() => isSelecting && !(hasTravelled || isOver) && link.send("held"), LONG_PRESS_MS);

  function show() {
    const pans = isClaimed === null ? isGuessingPan : !isClaimed;
    const wanted = pans ? offset : [0, 0];
    if (String(wanted) !== String(panned)) camera.pan(wanted[0] - panned[0], wanted[1] - panned[1]);
    panned = wanted;
    if (isOver) return;
    if (pans) carry.end(Promise.resolve());
    else carry.follow(offset[0], offset[1]);
  }

  /** @param {Parameters<Link["send"]>} command */
  function end(...command) {
    isOver = true;
    link.send(...command);
    if (hasTravelled) carry.end(link.painted());
  }

  return {
    hasTravelled: () => hasTravelled,

    /** @param {PointerEvent} event */
    move(event) {
      offset = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!hasTravelled) {
        if (Math.hypot(...offset) < (SLOP[event.pointerType] ?? SLOP.touch)) return;
        hasTravelled = true;
        if (isClaimed === false) link.send("release");
        else carry.begin(token ? [token.getAttribute("data-token") ?? ""] : []);
      }
      // Python takes a move that is not the tool's for a release.
      if (isClaimed !== false) link.sendLatest("move", ...placeOf(camera, event, panned));
      const isUnanswered =
        event.timeStamp - down.timeStamp > PATIENCE_MS || link.pace() !== "prompt";
      isGuessingPan ||= isSelecting && !token && isUnanswered;
      show();
    },

    /** @param {PointerEvent} event */
    up: (event) =>
      end(
        "up",
        ...placeOf(camera, event, panned),
        event.timeStamp - down.timeStamp > LONG_PRESS_MS,
      ),

    /** A second finger, or the system, has taken over. */
    cancel() {
      // The camera stays where it is, whatever Python says.
      offset = panned = [0, 0];
      end("release");
    },
  };
}
