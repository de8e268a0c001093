// Times the worker's silence while the page waits for it.

const TICK_MS = 250;
// What is on screen no longer matches what the user did.
const LATE_TICKS = 2;
// The page says that it is working, and offers to stop.
const SLOW_TICKS = 6;
// A worker acknowledges each message at once, unless it has said that it is working.
const DEAF_TICKS = 16;
const STUCK_TICKS = 120;

/** @typedef {"prompt" | "late" | "slow"} Pace */

/**
 * Counts ticks, not time, so that a sleeping tablet or a busy main thread is not taken for a hang.
 * @param {object} page
 * @param {() => boolean} page.isWaiting
 * @param {(pace: Pace) => void} page.onPace
 * @param {(isWorking: boolean) => void} page.onStuck
 */
export function createWatchdog({ isWaiting, onPace, onStuck }) {
  let [silentTicks, waitingTicks, ticker] = [0, 0, 0];
  let isWorking = false;
  /** @type {Pace} */
  let pace = "prompt";

  /** @param {Pace} now */
  function setPace(now) {
    if (now === "prompt" && pace === now) return;
    pace = now;
    onPace(pace);
  }

  function tick() {
    if (!isWaiting()) {
      clearInterval(ticker);
      silentTicks = waitingTicks = ticker = 0;
      return setPace("prompt");
    }
    // A browser may put the worker of a hidden page to sleep.
    if (document.hidden) return;
    silentTicks += 1;
    waitingTicks += 1;
    if (waitingTicks >= LATE_TICKS) setPace(waitingTicks >= SLOW_TICKS ? "slow" : "late");
    if (silentTicks === (isWorking ? STUCK_TICKS : DEAF_TICKS)) onStuck(isWorking);
  }

  return {
    /** Call when the page has asked something. */
    wind() {
      ticker ||= setInterval(tick, TICK_MS);
    },
    /** @param {boolean} [working] Whether the worker may now be silent for long, if it said. */
    heard(working = isWorking) {
      [silentTicks, isWorking] = [0, working];
    },
    /** Call when a frame has come. */
    answered() {
      waitingTicks = 0;
      setPace("prompt");
    },
    pace: () => pace,
  };
}
