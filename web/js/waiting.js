// What the page shows while it waits for Python: as it starts, and in long work.

/** @import { FrameState } from "./python/messages.js" */
/** @import { Pace } from "./python/watchdog.js" */

// The share of the progress bar that downloads fill.
const DOWNLOADED = 0.8;

/** What the user is told when a worker has been replaced. */
export const REPLACED = {
  died: "Defilade had to restart. Your scene is whole.",
  stopped: "Stopped. Your scene is as it was before.",
  failed: "Defilade could not finish the last step, and left it out.",
  unopened: "The map was stopped before it had opened. Reload the page to try again.",
};

/** @param {() => void} stop */
export function createWaiting(stop) {
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const [map, box, words, stopButton] = ["map", "starting", "starting-words", "stop"].map(byId);
  const [bar, working] = /** @type {HTMLProgressElement[]} */ (["progress", "working"].map(byId));
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const home = /** @type {HTMLElement} */ (box.parentElement);
  const { dataset } = document.body;
  stopButton.addEventListener("click", stop);

  /** @type {(fraction: number, label: string) => void} */
  function showStart(fraction, label) {
    if (dataset.state !== "starting") return;
    bar.value = fraction;
    words.textContent = label;
  }

  return {
    /** @param {number} fraction */
    downloaded: (fraction) =>
      showStart(DOWNLOADED * fraction, fraction < 1 ? "Loading Defilade" : "Setting up the table"),
    importing: () => showStart(0.9, "Loading the rules"),

    /** @param {FrameState} state */
    painted({ progress }) {
      if (dataset.state === "starting") {
        showStart(1, "Ready");
        dataset.state = "ready";
      }
      if (progress < 1) working.value = progress;
      if (working.hidden !== (progress === 1)) working.hidden = progress === 1;
    },

    /** @param {boolean} isBusy Whether the map has yet to show its final answer. */
    setBusy(isBusy) {
      // Setting an attribute to what it already is still costs a style pass.
      if (map.getAttribute("aria-busy") !== String(isBusy))
        map.setAttribute("aria-busy", String(isBusy));
    },

    /** @type {(pace: Pace, canStop: boolean) => void} */
    setPace(pace, canStop) {
      const isSlow = pace === "slow";
      dataset.pace = pace;
      stopButton.hidden = !(isSlow && canStop);
      // Nothing outside an open dialog can be pressed.
      const parent = isSlow && dialog.open ? dialog : home;
      if (box.parentElement !== parent) parent.append(box);
      if (!isSlow || dataset.state === "failed") return;
      words.textContent = canStop ? "Still working" : "Restarting";
      bar.removeAttribute("value");
    },

    /** @param {Error} error */
    fail(error) {
      dialog.close();
      home.append(box);
      [dataset.state, stopButton.hidden, words.role] = ["failed", true, "alert"];
      words.textContent = `Defilade has stopped. Reload the page to go on. ${error.message}`;
    },
  };
}

/**
 * Returns an error that a player can read.
 * @param {unknown} cause
 */
export function readable(cause) {
  const message = (cause instanceof Error ? cause.message : String(cause)).trim();
  if (message.includes("Traceback"))
    return new Error(`Python stopped with ${message.split("\n").at(-1)}`, { cause });
  if (/RangeError/.test(String(cause)) && /memory|allocat/i.test(message)) {
    return new Error("There is not enough memory. Close other tabs and reload.", { cause });
  }
  return cause instanceof Error ? cause : new Error(`Python stopped: ${message}.`);
}
