// Asks Python for frames, one at a time, and paints them. Of several moves, only the newest is sent.

/** @import { Command, Frame } from "./messages.js" */

// A drag that stands still this long gets the whole card.
const REST_MS = 150;
// A drag's answer that costs the page more than this would make the finger's next frame late.
const CHEAP_MS = 10;
// After a dearer one, the finger has the main thread for this many times as long.
const PAUSE_PER_COST = 4;

/**
 * @param {object} link
 * @param {(command: Command) => void} link.send
 * @param {(hurried: boolean) => boolean} link.ask Returns false if there is no worker to ask.
 * @param {(frame: Frame, isCurrent: boolean) => void} link.paint
 * @param {() => void} link.onChange Called when `isBusy` may have changed.
 */
export function createFrames({ send, ask, paint, onChange }) {
  /** @type {Command | null} */
  let latest = null;
  let [isWanted, isAsked, isMoving] = [false, false, false];
  let [restTimer, pauseTimer] = [0, 0];
  // The ids of the last command that a frame must show, and of the last that one has.
  let [needed, painted] = [0, -1];
  /** Frames from before that command. Alone, each would show for a moment what is no longer so. @type {Frame[]} */
  let held = [];
  let heldThrough = -1;
  /** What the last few answers of a drag cost the main thread. @type {number[]} */
  let costs = [];
  /** @type {[number, () => void][]} */
  let waiting = [];

  function want() {
    isWanted = true;
    onChange();
    // Commands that are sent together share a frame.
    queueMicrotask(askIfDue);
  }

  function askIfDue() {
    if (!isWanted || isAsked || (isMoving && pauseTimer)) return;
    flush();
    isAsked = ask(isMoving);
    isWanted = !isAsked;
  }

  function flush() {
    const command = latest;
    latest = null;
    if (command) send(command);
  }

  function stopMoving() {
    clearTimeout(restTimer);
    isMoving = false;
  }

  function paintHeld() {
    const frames = held;
    [held, painted] = [[], Math.max(painted, heldThrough)];
    for (const frame of frames) paint(frame, frame === frames.at(-1) && painted >= needed);
    const due = waiting.filter(([id]) => id <= painted);
    waiting = waiting.filter(([id]) => id > painted);
    for (const [, resolve] of due) resolve();
  }

  /** @param {number} scriptMs What the frame has cost so far. Style, layout and paint are to come. */
  function pauseIfDear(scriptMs) {
    requestAnimationFrame(() => {
      const start = performance.now();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        const cost = scriptMs + performance.now() - start;
        costs = [...costs.slice(-4), cost];
      };
      port2.postMessage(0);
    });
    // The median, for one slow frame says little of the device.
    const cost = costs.toSorted((a, b) => a - b)[costs.length >> 1] ?? 0;
    if (cost <= CHEAP_MS) return;
    pauseTimer = setTimeout(() => {
      pauseTimer = 0;
      askIfDue();
    }, cost * PAUSE_PER_COST);
  }

  return {
    want,
    flush,
    paintHeld,
    paintedThrough: () => painted,
    isAsked: () => isAsked,
    isBusy: () => isWanted || isAsked || isMoving,

    /** @param {Command} command */
    sendLatest(command) {
      latest = command;
      stopMoving();
      if (command[0] === "move") {
        isMoving = true;
        restTimer = setTimeout(() => {
          stopMoving();
          want();
        }, REST_MS);
      }
      want();
    },

    /** @param {number} id A command that the next painted frame must show. */
    need(id) {
      needed = id;
      stopMoving();
    },

    /**
     * @param {number} id
     * @returns {Promise<void>} Resolves once that command shows.
     */
    shown: (id) =>
      new Promise((resolve) => (id <= painted ? resolve() : waiting.push([id, resolve]))),

    /**
     * @param {Frame | null} frame
     * @param {number} through
     */
    receive(frame, through) {
      const start = performance.now();
      [isAsked, heldThrough] = [false, through];
      isWanted ||= Boolean(frame?.again);
      if (frame) held.push(frame);
      // Commands may keep coming faster than frames, as from a key that is held down.
      if (through >= needed || held.length > 1) paintHeld();
      if (isMoving) pauseIfDear(performance.now() - start);
      askIfDue();
      onChange();
    },

    /** The worker that was asked is gone. */
    reset() {
      [isAsked, isWanted, held, heldThrough] = [false, true, [], painted];
    },
  };
}
