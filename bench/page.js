// Timings taken in the page, in milliseconds. Pointer events go through the page's own listeners.
window.bench = (() => {
  const ANY_CHANGE = { subtree: true, childList: true, attributes: true };
  const map = document.getElementById("map");
  const frame = () => new Promise(requestAnimationFrame);
  const task = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  const painted = () => frame().then(task);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  let inside;

  async function python() {
    const pyscript = document.querySelector('link[href$="pyscript/core.js"]').href;
    return (await (await import(pyscript)).whenDefined("py")).interpreter;
  }

  function send(...command) {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.do = JSON.stringify(command);
    button.click();
    button.remove();
  }

  // Only a real pointer can be captured.
  map.setPointerCapture = () => {};
  function pointer(type, [x, y]) {
    const [left, top, width] = map.firstElementChild.getAttribute("viewBox").split(" ").map(Number);
    const scale = innerWidth / width;
    const at = { clientX: (x - left) * scale, clientY: (y - top) * scale };
    map.dispatchEvent(new PointerEvent(type, { ...at, pointerType: "mouse", isPrimary: true }));
  }

  async function frameTimes(count, each = () => {}) {
    const times = [];
    await frame();
    for (let i = 0, last = performance.now(); i < count; i++) {
      if (each(i) === false) break;
      await frame();
      times.push(performance.now() - last);
      last += times.at(-1);
    }
    return times;
  }

  return {
    send,
    idle: (count) => frameTimes(count),

    async show(scene, box, rest) {
      const start = performance.now();
      defilade.load(scene);
      await painted();
      const took = performance.now() - start;
      send("fit", box);
      send("all-grades", true);
      await pause(rest);
      return took;
    },

    async install(code) {
      const pyodide = await python();
      inside = pyodide.runPython(code, { globals: pyodide.toPy({}) });
    },
    inside: (request) => JSON.parse(inside(JSON.stringify(request))),

    peer(segments, points, crossing) {
      const walls = crossing ? exports.breakIntersections(segments) : segments;
      const start = performance.now();
      points.forEach((point) => exports.compute(point, walls));
      return [(performance.now() - start) / points.length];
    },

    /** One move in each frame. Throws if the page did not draw them all, but for the `blind`. */
    async drag(from, path, blind, leastBadges) {
      send("snapping");
      let drawn = 0;
      const shadows = new MutationObserver(() => drawn++);
      shadows.observe(document.getElementById("layer-sight"), ANY_CHANGE);
      pointer("pointerdown", from);
      const times = await frameTimes(path.length, (i) => pointer("pointermove", path[i]));
      const badges = document.getElementById("layer-badges").childElementCount;
      pointer("pointermove", from);
      pointer("pointerup", from);
      await painted();
      shadows.disconnect();
      send("snapping");
      if (drawn < (path.length - blind) * 0.95 || badges < leastBadges) {
        throw new Error(`${drawn} shadows for ${path.length} moves, and ${badges} badges`);
      }
      return times;
    },

    /** The longest time between frames, and the time until the page has no more work to do. */
    async pauses(scene, box, commands, quietFrames) {
      send("view-as", "");
      defilade.load({ format: "defilade", version: 1 });
      await pause(600);
      const text = JSON.stringify(scene);
      const steps = [() => defilade.load(text), () => send("fit", box)];
      steps.push(...commands.map((command) => () => send(...command)));
      let [busy, quiet] = [0, 0];
      const times = await frameTimes(Infinity, (i) => {
        steps[i]?.();
        if (i <= steps.length || map.ariaBusy === "true") [busy, quiet] = [i, 0];
        return quiet++ < quietFrames;
      });
      return [Math.max(...times), times.slice(0, busy + 1).reduce((sum, time) => sum + time)];
    },

    /** From the press to the frame that shows it. Each gesture is a list of places. */
    async edits(gestures) {
      const times = [];
      for (const [first, ...rest] of gestures) {
        await pause(120);
        await painted();
        const before = map.firstElementChild.getElementById("layer-walls");
        let changed = false;
        const walls = new MutationObserver(() => (changed = true));
        walls.observe(before, ANY_CHANGE);
        const start = performance.now();
        pointer("pointerdown", first);
        rest.forEach((point) => pointer("pointermove", point));
        pointer("pointerup", rest.at(-1) ?? first);
        await painted();
        if (changed) times.push(performance.now() - start);
        walls.disconnect();
        if (changed) send("undo");
      }
      return times;
    },

    async coverMap() {
      send("tab", "tactics");
      await pause(200);
      send("study", "cover");
      const times = await frameTimes(5000, (i) => !i || !document.getElementById("study-done"));
      send("study", "cover");
      send("sheet", false);
      return times;
    },

    /** Python's whole heap, and the number of objects alive in it. */
    async heap() {
      const pyodide = await python();
      const objects = pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())");
      return [pyodide._module.HEAP8.length, objects];
    },
  };
})();
