// The page's line to Python. Commands wait while there is no worker, and one that dies or sticks
// is replaced.

import { createFrames } from "./frames.js";
import { createJournal } from "./journal.js";
import { createWatchdog } from "./watchdog.js";
import { startWorker } from "./worker.js";

/** @import { Downloads } from "./downloads.js" */
/** @import { Entry } from "./journal.js" */
/** @import { Aftermath, Begin, Checkpoint, Command, Effect, Frame, FromWorker, Reply, Status, ToWorker } from "./messages.js" */
/** @import { Pace } from "./watchdog.js" */
/** @import { PythonWorker } from "./worker.js" */

/** @typedef {ReturnType<typeof createLink>} Link */

/**
 * Why a worker was replaced. With "stopped" and "failed", what it was doing is given up.
 * @typedef {"died" | "failed" | "stopped"} Reason
 */

/**
 * @typedef {object} Page
 * @property {(checkpoint: Checkpoint | null, reason: Reason | null) => Promise<Begin>} begin
 * @property {(frame: Frame, how: { isAfresh: boolean, isCurrent: boolean }) => void} paint A new
 *   worker's first frame is afresh, and one that shows every press and tap so far is current.
 * @property {() => boolean} mayDraw
 * @property {(effects: Effect[]) => void} perform
 * @property {(request: string) => Promise<string>} store
 * @property {() => string[]} pictures The hashes of those that it holds.
 * @property {(key: string) => void} mark
 * @property {(status: Status) => void} onStatus
 * @property {(isBusy: boolean) => void} onBusy
 * @property {(pace: Pace, canStop: boolean) => void} onPace
 * @property {() => void} onImporting
 * @property {(reason: Reason, hasScene: boolean) => void} onReplaced
 * @property {(cause: unknown) => void} onFailure No worker could be made to run.
 */

// These move the camera, which must not happen before the map that they are about is painted.
const WITH_THE_FRAME = new Set(["fit", "fit-by-turns", "reveal"]);
// The page sends these by itself, and no frame is held back for them.
const UNASKED = new Set([
  "view",
  "scene",
  "check",
  "screen-view",
  "editor-link",
  "first-picture",
  "catch-up",
  "held",
  "from-device",
  "device-left",
  "from-gm",
  "keep-copy",
]);
// So many workers in a row may die before they have drawn anything.
const MOST_DEATHS = 3;

/**
 * @param {Downloads} downloads
 * @param {Page} page
 */
export function createLink(downloads, page) {
  const journal = createJournal();
  /** @type {PythonWorker} */
  let worker;
  /** @type {"starting" | "beginning" | "running" | "failed"} */
  let phase = "starting";
  // The last command that was given, and the last that the worker has taken up.
  let [lastId, takenId] = [0, 0];
  let [deaths, hasRun, isAfresh] = [0, false, true];
  /** @type {Set<string>} */
  let toldPictures;
  /** @type {string[]} */
  let keys = [];
  /** @type {Effect[]} */
  let cameraMoves = [];

  const frames = createFrames({
    send: (command) => void enter(command, false),
    ask(hurried) {
      const mayAsk = phase === "running" && page.mayDraw();
      if (mayAsk) post({ type: "frame", hurried });
      return mayAsk;
    },
    paint(frame, isCurrent) {
      const moves = cameraMoves;
      cameraMoves = [];
      page.perform(moves);
      page.paint(frame, { isAfresh, isCurrent });
      isAfresh = false;
      page.perform(frame.effects);
    },
    onChange: () => page.onBusy(frames.isBusy()),
  });

  const watchdog = createWatchdog({
    isWaiting: () => phase === "beginning" || (phase === "starting" && hasRun) || frames.isAsked(),
    onPace(pace) {
      if (pace === "late") frames.paintHeld();
      page.onPace(pace, phase !== "starting");
    },
    // Work that is long the second time too may just be long, and only the user stops it.
    onStuck: (isWorking) =>
      phase !== "starting" && !(isWorking && deaths) && died("it gave no answer"),
  });

  /** @param {ToWorker} message */
  function post(message) {
    const pictures = page.pictures().filter((hash) => !toldPictures.has(hash));
    for (const hash of pictures) toldPictures.add(hash);
    worker.post({ ...message, pictures });
    watchdog.wind();
  }

  /** @param {Entry} entry */
  function postEntry({ id, command, byHost, seed, bytes }) {
    post({ type: "command", id, command: JSON.stringify(command), byHost, seed, bytes });
  }

  /** @type {(command: Command, byHost: boolean, bytes?: Uint8Array) => Promise<Reply>} */
  function enter(command, byHost, bytes) {
    return new Promise((answer) => {
      if (phase === "failed") return answer({ error: "Defilade has stopped.", effects: [] });
      const seed = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
      const entry = { id: ++lastId, command, byHost, seed, bytes, answer };
      journal.add(entry);
      if (phase === "running") postEntry(entry);
    });
  }

  /** @type {(command: Command, byHost: boolean, bytes?: Uint8Array) => Promise<Reply>} */
  function send(command, byHost, bytes) {
    frames.flush();
    const reply = enter(command, byHost, bytes);
    if (!UNASKED.has(command[0])) frames.need(lastId);
    // Nobody is waiting for the next visit's picture, however long it takes.
    if (command[0] !== "first-picture") frames.want();
    return reply;
  }

  /** @type {(text: string, through: number) => void} */
  function takeStatus(text, through) {
    /** @type {Status} */
    const status = JSON.parse(text);
    if (status.view) journal.rest(status.view, through);
    page.onStatus(status);
  }

  /** @type {(entry: Entry | undefined, reply: Reply) => void} */
  function takeReply(entry, reply) {
    // One that is sent again to a new worker has had its effects.
    if (!entry?.answer) return;
    entry.answer(reply);
    entry.answer = null;
    cameraMoves.push(...reply.effects.filter(([name]) => WITH_THE_FRAME.has(name)));
    page.perform(reply.effects.filter(([name]) => !WITH_THE_FRAME.has(name)));
  }

  /** @type {(aftermath: Aftermath, through: number) => void} */
  function takeAftermath({ effects, again, checkpoint }, through) {
    if (checkpoint) journal.advance(checkpoint, through);
    deaths = 0;
    page.perform(effects);
    if (again) frames.want();
  }

  /** @param {FromWorker} message */
  function hear(message) {
    watchdog.heard(message.isWorking);
    switch (message.type) {
      case "heard":
        takenId = message.through;
        break;
      case "importing":
        return page.onImporting();
      case "begun":
        [phase, hasRun, keys] = ["running", true, JSON.parse(message.keys)];
        journal.entries().forEach(postEntry);
        return frames.want();
      case "reply":
        takeStatus(message.status, message.id);
        return takeReply(journal.find(message.id), JSON.parse(message.reply));
      case "frame":
        watchdog.answered();
        takeStatus(message.status, message.through);
        return frames.receive(message.frame && JSON.parse(message.frame), message.through);
      case "aftermath":
        return takeAftermath(JSON.parse(message.aftermath), message.through);
      case "store":
        return answerFromStorage(worker, message.id, message.request);
      case "mark":
        return page.mark(message.key);
      case "wake":
        return frames.want();
      case "died":
        return died(message.cause);
    }
  }

  /** @type {(asker: PythonWorker, id: number, request: string) => Promise<void>} */
  async function answerFromStorage(asker, id, request) {
    const answer = await page.store(request);
    if (asker === worker) post({ type: "stored", id, answer });
  }

  /** @param {Reason | null} reason */
  async function start(reason) {
    const started = startWorker(downloads, hear);
    [worker, phase, toldPictures, takenId, isAfresh] = [started, "starting", new Set(), 0, true];
    try {
      const [begin] = await Promise.all([
        page.begin(journal.checkpoint(), reason),
        started.started,
        downloads.all,
      ]);
      if (started !== worker) return;
      phase = "beginning";
      post({ type: "begin", begin: JSON.stringify(begin) });
    } catch (error) {
      if (started === worker) fail(error);
    }
  }

  /** @param {unknown} cause */
  function fail(cause) {
    worker.end();
    phase = "failed";
    frames.reset();
    journal.abandon(0, lastId);
    page.onFailure(cause);
  }

  /** @param {string} cause */
  function died(cause) {
    console.warn(`Python stopped: ${cause}`);
    deaths += 1;
    if ((phase === "starting" && !hasRun) || deaths > MOST_DEATHS) fail(cause);
    // What ends a second worker too is given up.
    else replace(deaths > 1 ? "failed" : "died");
  }

  /** @param {Reason} reason */
  function replace(reason) {
    worker.end();
    // Stop gives up all that is not on screen yet, and a failure only what the worker had begun.
    const through = { died: 0, failed: takenId, stopped: lastId }[reason];
    const hasGivenUp = journal.abandon(frames.paintedThrough(), through);
    if (hasGivenUp) cameraMoves = [];
    journal.changeWorker();
    frames.reset();
    watchdog.heard(false);
    start(reason);
    watchdog.wind();
    if (hasGivenUp) send(["release"], true);
    const isWhole = reason === "failed" && !hasGivenUp && journal.checkpoint();
    page.onReplaced(isWhole ? "died" : reason, Boolean(journal.checkpoint()));
  }

  /** @param {boolean} byHost */
  const sender = (byHost) => ({
    /** @param {Command} command */
    send: (...command) => send(command, byHost),
    /** @type {(name: string, bytes: Uint8Array, ...rest: unknown[]) => Promise<Reply>} */
    sendBytes: (name, bytes, ...rest) => send([name, ...rest], byHost, bytes),
  });

  return {
    ...sender(false),
    /** For what the page's address or a program asks, which the viewer's rights do not limit. */
    host: sender(true),
    /** Of several that come before the next frame, only the last is sent. @param {Command} command */
    sendLatest: (...command) => frames.sendLatest(command),
    start: () => start(null),
    /** Gives up what Python is doing, and goes back to what was last on screen. */
    stop: () => phase !== "starting" && phase !== "failed" && replace("stopped"),
    /** Resolves once every command so far shows on the page. */
    painted: () => frames.shown(lastId),
    /** @param {string} outlines */
    giveIcons: (outlines) => phase === "running" && post({ type: "icons", outlines }),
    /** @param {string} key */
    isBound: (key) => keys.includes(key),
    pace: watchdog.pace,
    unsent() {
      frames.flush();
      return journal.unsent();
    },
  };
}
