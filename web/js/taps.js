// What a browser allows only during the user's own tap. Python's reply comes after that, so each is
// begun at the tap, from the command's name, and finished by the effect that Python then asks for.

import { createEarlyTyping } from "./early-typing.js";

/** @import { Link } from "./python/link.js" */
/** @import { Command } from "./python/messages.js" */

/** @typedef {ReturnType<typeof createTaps>} Taps */
/** @typedef {{ fill: (data: Promise<Blob>) => void, written: Promise<void> }} Reservation */

/** @type {Record<string, string>} */
const COPIES = {
  "copy-ruling": "text/plain",
  "copy-things": "text/plain",
  "copy-log": "text/plain",
  "copy-shared": "text/plain",
  "copy-code": "text/plain",
  "copy-image": "image/png",
};
/** The effects that a command would ask for. @type {Record<string, string>} */
const DONE_AT_ONCE = { "pick-file": "pick", "players-screen": "open-screen" };
const ASK_FOR_TYPING = ["start-game", "add-grade"];

/**
 * @param {Link} link
 * @param {{ pick: (use: string) => void }} files
 * @param {{ open: () => void, isOpen: () => boolean } | null} screen
 */
export function createTaps(link, files, screen) {
  /** The effects that were carried out at the tap. @type {Set<string>} */
  const done = new Set();
  /** @type {Reservation | null} */
  let clipboard = null;
  const typing = createEarlyTyping(link);

  /** @param {Command} command */
  async function send(command) {
    const [name, argument] = command;
    const reserved = Object.hasOwn(COPIES, name) ? reserveClipboard(COPIES[name]) : null;
    clipboard = reserved ?? clipboard;
    if (name === "pick-file") {
      files.pick(argument);
      done.add(DONE_AT_ONCE[name]);
    } else if (name === "players-screen" && screen && !screen.isOpen()) {
      screen.open();
      done.add(DONE_AT_ONCE[name]);
    }
    const reply = link.send(...command);
    if (ASK_FOR_TYPING.includes(name)) typing.expect();
    await reply;
    // Python may have refused.
    done.delete(DONE_AT_ONCE[name]);
    reserved?.fill(Promise.reject(new Error("There is nothing to copy.")));
    if (clipboard === reserved) clipboard = null;
  }

  return {
    send,
    expectTyping: typing.expect,
    /** @type {(type: string, data: Promise<Blob>) => Promise<void>} Rejects if it is not allowed. */
    copy(type, data) {
      const reservation = clipboard ?? reserveClipboard(type);
      clipboard = null;
      reservation.fill(data);
      return reservation.written;
    },
    effects: {
      pick: (/** @type {string} */ use) => done.has("pick") || files.pick(use),
      "open-screen": () => done.has("open-screen") || screen?.open(),
      "type-in": typing.moveTo,
    },
  };
}

/**
 * Has the clipboard wait for data that is still being made. Only the first `fill` counts.
 * @param {string} type
 * @returns {Reservation}
 */
function reserveClipboard(type) {
  /** @type {(data: Promise<Blob>) => void} */
  let resolve = () => {};
  /** @type {Promise<Blob>} */
  const data = new Promise((settle) => {
    resolve = settle;
  });
  const write = async () => navigator.clipboard.write([new ClipboardItem({ [type]: data })]);
  const written = write();
  for (const promise of [data, written]) promise.catch(() => {});
  return {
    written,
    fill(made) {
      made.catch(() => {});
      resolve(made);
    },
  };
}
