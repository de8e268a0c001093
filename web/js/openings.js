// Marks a scene while it opens. A mark that outlasts its page shows that the scene hung it.

// A younger mark may be that of another tab, which is about to finish.
const PATIENCE_MS = 8000;
const LOOK_EVERY_MS = 100;
// A page that stood still for this long has hung, even if it then went on.
const FROZEN_MS = 15_000;
const TICK_MS = 1000;

/**
 * @typedef {object} Marks
 * @property {() => [string, number][]} openings Each mark's key, and when it was made.
 * @property {(key: string, time: number | null) => unknown} rememberOpening
 */

/**
 * @param {Marks} memory
 * @param {() => boolean} isStuck Whether Python has long been silent.
 */
export function createOpenings(memory, isStuck) {
  /** @type {Set<string>} */
  const underWay = new Set();
  let begun = 0;
  /** When the page last ran, while its marks are on. @type {number | null} */
  let ticked = null;
  let ticker = 0;
  let froze = false;

  function tick() {
    if (ticked === null) return;
    froze ||= performance.now() - ticked > FROZEN_MS;
    ticked = performance.now();
  }

  function mark() {
    if (!underWay.size) return;
    ticked ??= performance.now();
    for (const key of underWay) memory.rememberOpening(key, Date.now());
  }

  /** @param {boolean} hasHung */
  function unmark(hasHung) {
    tick();
    ticked = null;
    if (froze || hasHung) return;
    for (const key of underWay) memory.rememberOpening(key, null);
  }

  // A hidden tab may be put to sleep, or discarded without a word.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) mark();
    else if (document.body.dataset.state === "ready") unmark(isStuck());
  });
  // A page that can still hear this has not hung, though its worker may have.
  addEventListener("pagehide", () => unmark(isStuck()));

  return {
    /** @param {string} key */
    begin(key) {
      if (!underWay.size) {
        froze = false;
        ticker = setInterval(tick, TICK_MS);
      }
      underWay.add(key);
      begun += 1;
      mark();
    },

    /** Takes this page's marks off, once the browser has drawn the frame too. */
    finish() {
      const finished = begun;
      const drawn = () => {
        if (begun !== finished) return;
        unmark(false);
        underWay.clear();
        clearInterval(ticker);
      };
      if (document.hidden) drawn();
      else requestAnimationFrame(() => setTimeout(drawn));
    },

    /**
     * Returns the keys of the scenes that a new worker is not to open.
     * @param {boolean} isGivenUp Whether those that the last was opening are among them.
     */
    abandon(isGivenUp) {
      const keys = memory.openings().map(([key]) => key);
      const others = keys.filter((key) => !underWay.has(key));
      if (!isGivenUp) return others;
      const all = [...others, ...underWay];
      // Their marks stay, for the next visit too.
      underWay.clear();
      clearInterval(ticker);
      ticked = null;
      return all;
    },

    /** Resolves to the keys of the scenes that did not finish opening. */
    async stalled() {
      const deadline = Date.now() + PATIENCE_MS;
      const isYoung = (/** @type {[string, number]} */ [, time]) => Date.now() - time < PATIENCE_MS;
      while (Date.now() < deadline && memory.openings().some(isYoung)) {
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      }
      return memory.openings().map(([key]) => key);
    },
  };
}
