// Timings taken in the page, in milliseconds. Pointer events go through the page's own listeners.

/** @typedef {[x: number, y: number]} Point */

Object.assign(window, { bench: createBench() });

function createBench() {
  const ANY_CHANGE = { subtree: true, childList: true, attributes: true };
  const { defilade, exports: peer } = /** @type {any} */ (window);
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const map = byId("map");
  const frame = () => new Promise(requestAnimationFrame);
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const isBusy = () => map.ariaBusy === "true";

  /** Resolves once the browser has painted its next frame. */
  async function painted() {
    await frame();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  }

  async function answered() {
    do await frame();
    while (isBusy());
  }

  /**
   * Resolves to whether the element changed before Python had answered.
   * @param {Element} element
   */
  async function changed(element) {
    /** @type {MutationObserver | undefined} */
    let observer;
    const change = new Promise((resolve) => {
      observer = new MutationObserver(() => resolve(true));
      observer.observe(element, ANY_CHANGE);
    });
    const found = await Promise.race([change, answered()]);
    observer?.disconnect();
    return Boolean(found);
  }

  /** @param {unknown[]} command */
  function send(...command) {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.do = JSON.stringify(command);
    button.click();
    button.remove();
  }

  // Only a real pointer can be captured.
  map.setPointerCapture = () => {};
  /** @type {(type: string, at: Point, target?: Element) => void} */
  function pointer(type, [x, y], target = map) {
    const [left, top, width] = String(map.firstElementChild?.getAttribute("viewBox"))
      .split(" ")
      .map(Number);
    const scale = innerWidth / width;
    const at = { clientX: (x - left) * scale, clientY: (y - top) * scale };
    target.dispatchEvent(
      new PointerEvent(type, { ...at, pointerType: "mouse", isPrimary: true, bubbles: true }),
    );
  }

  /** @type {(count: number, each?: (i: number) => unknown) => Promise<number[]>} */
  async function frameTimes(count, each = () => {}) {
    const times = [];
    await frame();
    for (let i = 0, last = performance.now(); i < count; i++) {
      if (each(i) === false) break;
      await frame();
      times.push(performance.now() - last);
      last += times[i];
    }
    return times;
  }

  /** The place that the answer on screen is for. The selection's ring is a part of it. */
  function answeredAt() {
    const ring = byId("layer-selection").firstElementChild?.getAttribute("transform");
    return ring?.match(/-?[\d.]+/g)?.map(Number) ?? [];
  }

  return {
    send,
    answered,
    idle: (/** @type {number} */ count) => frameTimes(count),

    /** @type {(scene: object, box: number[], rest: number) => Promise<number>} */
    async show(scene, box, rest) {
      const start = performance.now();
      await defilade.load(scene);
      await painted();
      const took = performance.now() - start;
      send("fit", box);
      send("all-grades", true);
      await answered();
      await pause(rest);
      return took;
    },

    /** @type {(segments: Point[][], points: Point[], crossing: boolean) => number[]} */
    peer(segments, points, crossing) {
      const walls = crossing ? peer.breakIntersections(segments) : segments;
      const start = performance.now();
      for (const point of points) peer.compute(point, walls);
      return [(performance.now() - start) / points.length];
    },

    /**
     * Drags the token t0, with one move in each frame. Returns the frames' times, and for each
     * move the number of frames up to the one that paints its answer or a later one's. Throws if
     * the token left the pointer, or the last answer is not the last move's.
     * @type {(from: Point, path: Point[], leastBadges: number) => Promise<number[][]>}
     */
    async drag(from, path, leastBadges) {
      send("snapping");
      await answered();
      const token = /** @type {Element} */ (map.querySelector('[data-token="t0"]'));
      /** @type {number[]} */
      const delays = [];
      let followed = 0;
      /** @param {number} now */
      function noteAnswer(now) {
        const [x, y] = answeredAt();
        const isShown = (/** @type {Point} */ point) =>
          Math.hypot(point[0] - x, point[1] - y) < 0.02;
        const shown = path.slice(0, now).findLastIndex(isShown);
        while (delays.length <= shown) delays.push(now - delays.length + 1);
      }
      pointer("pointerdown", from, token);
      const times = await frameTimes(path.length, (i) => {
        noteAnswer(i);
        const before = byId("carried").style.transform;
        pointer("pointermove", path[i]);
        if (
          byId("carried").querySelector('[data-token="t0"]') &&
          byId("carried").style.transform !== before
        )
          followed++;
      });
      await frameTimes(600, (i) => {
        noteAnswer(path.length + i + 1);
        return delays.length < path.length;
      });
      const badges = byId("layer-badges").childElementCount;
      pointer("pointermove", from);
      pointer("pointerup", from);
      send("snapping");
      await answered();
      // The first move or two are within a press's slop.
      if (followed < path.length - 2 || delays.length < path.length || badges < leastBadges) {
        throw new Error(
          `Of ${path.length} moves, ${followed} were followed and ${delays.length} answered, with ${badges} badges`,
        );
      }
      return [times, delays];
    },

    /**
     * Returns the longest time between frames, and the time until the page has no more work to do.
     * @type {(scene: object, box: number[], commands: unknown[][], quietFrames: number) => Promise<number[]>}
     */
    async pauses(scene, box, commands, quietFrames) {
      send("view-as", "");
      await defilade.load({ format: "defilade", version: 1 });
      await pause(600);
      const text = JSON.stringify(scene);
      const steps = [() => defilade.load(text), () => send("fit", box)];
      steps.push(...commands.map((command) => () => send(...command)));
      let [busy, quiet] = [0, 0];
      const times = await frameTimes(Infinity, (i) => {
        steps[i]?.();
        if (i <= steps.length || isBusy()) [busy, quiet] = [i, 0];
        return quiet++ < quietFrames;
      });
      return [Math.max(...times), times.slice(0, busy + 1).reduce((sum, time) => sum + time)];
    },

    /**
     * From the press to the frame that shows it. Each gesture is a list of places.
     * @param {Point[][]} gestures
     */
    async edits(gestures) {
      const times = [];
      for (const [first, ...rest] of gestures) {
        await answered();
        await pause(120);
        await painted();
        const start = performance.now();
        pointer("pointerdown", first);
        for (const point of rest) pointer("pointermove", point);
        pointer("pointerup", rest.at(-1) ?? first);
        if (!(await changed(byId("layer-walls")))) continue;
        await painted();
        times.push(performance.now() - start);
        send("undo");
      }
      return times;
    },

    /**
     * Moves the token t0. Returns the time until this page has painted it, and until the players'
     * screen has changed too, if it `isWatched`.
     * @type {(to: Point, isWatched: boolean) => Promise<number[]>}
     */
    async move([x, y], isWatched) {
      const layer =
        isWatched && open("", "players-screen")?.document.getElementById("layer-tokens");
      const shown =
        layer &&
        new Promise((resolve, reject) => {
          setTimeout(reject, 60_000, new Error("The move never reached the screen"));
          new MutationObserver(resolve).observe(layer, ANY_CHANGE);
        });
      await painted();
      const start = performance.now();
      send("select", "t0");
      send("aim", "source", "t0");
      send("stand", x, y);
      send("confirm-moves");
      if (!(await changed(byId("layer-tokens")))) throw new Error("The token did not move");
      await painted();
      const own = performance.now() - start;
      await shown;
      return [own, performance.now() - start];
    },

    async coverMap() {
      send("tab", "tactics");
      await answered();
      send("study", "cover");
      const times = await frameTimes(5000, (i) => !i || !document.getElementById("study-done"));
      send("study", "cover");
      send("sheet", false);
      await answered();
      return times;
    },
  };
}
