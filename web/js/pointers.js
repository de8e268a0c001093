// Mouse, pen and fingers on the map. Each press is the tool's or the camera's, never both.

const SLOP = { mouse: 4, pen: 6, touch: 9 };
const LONG_PRESS_MS = 600;
const DOUBLE_TAP = { ms: 500, pixels: 24 };

export function watchPointers(map, camera, link, embedded) {
  const pointers = new Map();
  // "tool" and "ground" are presses that have yet to travel.
  let mode = null;
  let start;
  let pressedAt;
  let awake = !embedded;

  const where = (event) => [
    ...camera.locate(event.clientX, event.clientY),
    event.pointerType === "touch",
    event.shiftKey,
  ];

  // An embed leaves the wheel and fingers to the page round it, until it is tapped.
  function setAwake(now) {
    awake = now || !embedded;
    document.body.classList.toggle("awake", awake);
  }
  setAwake(false);
  map.addEventListener("click", () => setAwake(true));
  addEventListener("blur", () => setAwake(false));

  // A button that goes when pressed leaves the map under the second tap of a double one.
  let once = null;
  addEventListener("click", (event) => (once = event.target.closest?.("[data-once]") ? event : null), true);
  // And a thing that is erased leaves another.
  map.addEventListener("click", (event) => map.dataset.tool === "erase" && (once = event));
  const isSecondTap = ({ timeStamp, clientX, clientY }) =>
    once &&
    timeStamp - once.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(clientX - once.clientX, clientY - once.clientY) < DOUBLE_TAP.pixels;

  map.addEventListener("pointerdown", (event) => {
    if (!awake && event.pointerType !== "mouse") return;
    if (isSecondTap(event)) return;
    // Leaving a field sends its value, which must come before the press.
    map.focus({ preventScroll: true });
    map.classList.remove("keyboard");
    map.classList.add("pressed");
    map.setPointerCapture(event.pointerId);
    // A finger's end can go missing, as when the system takes over. A first finger starts afresh.
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    if (pointers.size > 1 || event.button !== 0) {
      if (mode !== "camera") link.send("release");
      mode = "camera";
      return;
    }
    start = [event.clientX, event.clientY];
    pressedAt = event.timeStamp;
    mode = link.send("down", ...where(event)).result ? "tool" : "ground";
  });

  map.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) {
      const drawing = !["select", "token", "erase"].includes(map.dataset.tool);
      if (!mode && drawing) link.sendLatest("hover", ...where(event));
      return;
    }
    if (mode === "tool" || mode === "ground") {
      const travelled = Math.hypot(event.clientX - start[0], event.clientY - start[1]);
      if (travelled < (SLOP[event.pointerType] ?? SLOP.touch)) return;
      mode = mode === "tool" ? "drag" : "camera";
      if (mode === "camera") link.send("release");
    }
    const before = spread(pointers);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    if (mode === "drag") return link.sendLatest("move", ...where(event));
    const after = spread(pointers);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.size > 0 && after.size > 0) camera.zoom(after.size / before.size, after.x, after.y);
  });

  function end(event) {
    if (!pointers.delete(event.pointerId)) return;
    if (!pointers.size) map.classList.remove("pressed");
    if (mode !== "camera") {
      const long = event.timeStamp - pressedAt > LONG_PRESS_MS;
      if (event.type === "pointerup") link.send("up", ...where(event), long);
      else link.send("release");
    }
    if (!pointers.size) mode = null;
  }
  map.addEventListener("pointerup", end);
  map.addEventListener("pointercancel", end);
  // Chromium takes a quick stroke for a fling, and spends the next tap anywhere on stopping it.
  map.addEventListener("touchmove", (event) => awake && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", () => map.classList.add("keyboard"));

  map.addEventListener(
    "wheel",
    (event) => {
      if (!awake) return;
      event.preventDefault();
      const lines = event.deltaMode ? 20 : 1;
      // A wheel zooms. A trackpad, which also moves sideways, pans, and pinches as Ctrl and wheel.
      if (!event.ctrlKey && (event.deltaX || event.shiftKey)) {
        return camera.pan(-event.deltaX * lines, -event.deltaY * lines);
      }
      const pinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
      const factor = Math.exp(-event.deltaY * lines * (pinch ? 0.01 : 0.0018));
      camera.zoom(factor, event.clientX, event.clientY);
    },
    { passive: false },
  );
}

/** The middle of the fingers, and how far apart the first two are. */
function spread(pointers) {
  const [a, b = a] = pointers.values();
  return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, size: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}
