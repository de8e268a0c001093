// Mouse, pen and fingers on the map. Each press is the tool's or the camera's, never both.

import { beginPress, placeOf } from "./press.js";

/** @import { FirstPicture } from "./first-picture.js" */
/** @import { Page } from "./press.js" */
/** @import { Taps } from "./taps.js" */

const DOUBLE_TAP = { ms: 500, pixels: 24 };
const WITHOUT_HOVER = [undefined, "select", "token", "erase"];

/** @param {Page & { taps: Taps, firstPicture: FirstPicture, embedded: boolean }} page */
export function watchPointers(page) {
  const { map, camera, link, taps, firstPicture, embedded } = page;
  /** Where each is, by its id. @type {Map<number, number[]>} */
  const pointers = new Map();
  /** Null while the pointers are the camera's. @type {ReturnType<typeof beginPress> | null} */
  let press = null;
  let isAwake = !embedded;

  /**
   * An embed leaves the wheel and fingers to the page round it, until it is tapped.
   * @param {boolean} now
   */
  function setAwake(now) {
    isAwake = now || !embedded;
    document.body.classList.toggle("awake", isAwake);
  }
  setAwake(false);
  map.addEventListener("click", () => setAwake(true));
  addEventListener("blur", () => setAwake(false));

  /**
   * A button that goes when pressed leaves the map under the second tap of a double one, and a
   * thing that is erased leaves another.
   * @type {MouseEvent | null}
   */
  let once = null;
  addEventListener(
    "click",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const erases = map.contains(target) && map.dataset.tool === "erase";
      once = erases || target.closest?.("[data-once]") ? event : null;
    },
    true,
  );
  const isSecondTap = (/** @type {PointerEvent} */ { timeStamp, clientX, clientY }) =>
    once &&
    timeStamp - once.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(clientX - once.clientX, clientY - once.clientY) < DOUBLE_TAP.pixels;
  // The click comes after the focus has gone to the map.
  map.addEventListener(
    "click",
    () => map.dataset.tool === "label" && taps.expectTyping(["label-words"]),
  );

  map.addEventListener("pointerdown", (event) => {
    if ((!isAwake && event.pointerType !== "mouse") || isSecondTap(event)) return;
    // Leaving a field sends its value, which must come before the press.
    map.focus({ preventScroll: true });
    map.classList.remove("keyboard");
    map.classList.add("pressed");
    map.setPointerCapture(event.pointerId);
    // A finger's end can go missing, as when the system takes over. A first finger starts afresh.
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    press?.cancel();
    // A tap before the first frame is kept only if there was a map to aim it at.
    const isBlind = firstPicture.isThere() && !firstPicture.showsTheMap();
    const isCameras = pointers.size > 1 || event.button !== 0 || isBlind;
    press = isCameras ? null : beginPress(page, event, firstPicture.isThere());
  });

  map.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) {
      if (!pointers.size && !WITHOUT_HOVER.includes(map.dataset.tool))
        link.sendLatest("hover", ...placeOf(camera, event));
      return;
    }
    const before = spread(pointers);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    if (press) return press.move(event);
    const after = spread(pointers);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.size > 0 && after.size > 0) camera.zoom(after.size / before.size, after.x, after.y);
  });

  /** @param {PointerEvent} event */
  function end(event) {
    if (!pointers.delete(event.pointerId)) return;
    if (!pointers.size) map.classList.remove("pressed");
    if (event.type === "pointercancel") press?.cancel();
    else press?.up(event);
    if (press && !press.hasTravelled() && firstPicture.isThere()) {
      const [x, y] = camera.locate(event.clientX, event.clientY);
      firstPicture.markTap(x, y);
    }
    press = null;
  }
  map.addEventListener("pointerup", end);
  map.addEventListener("pointercancel", end);
  // Chromium takes a quick stroke for a fling, and spends the next tap anywhere on stopping it.
  map.addEventListener(
    "touchmove",
    (event) => isAwake && event.cancelable && event.preventDefault(),
    { passive: false },
  );
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", () => map.classList.add("keyboard"));
  map.addEventListener("wheel", (event) => isAwake && turnWheel(camera, event), { passive: false });
}

/**
 * A wheel zooms. A trackpad, which also moves sideways, pans, and pinches as Ctrl and wheel.
 * @param {any} camera
 * @param {WheelEvent} event
 */
function turnWheel(camera, event) {
  event.preventDefault();
  const lines = event.deltaMode ? 20 : 1;
  if (!event.ctrlKey && (event.deltaX || event.shiftKey)) {
    camera.pan(-event.deltaX * lines, -event.deltaY * lines);
    return;
  }
  const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
  camera.zoom(
    Math.exp(-event.deltaY * lines * (isPinch ? 0.01 : 0.0018)),
    event.clientX,
    event.clientY,
  );
}

/**
 * Returns the middle of the fingers, and how far apart the first two are.
 * @param {Map<number, number[]>} pointers
 */
function spread(pointers) {
  const [a, b = a] = pointers.values();
  return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, size: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}
