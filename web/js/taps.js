// What a browser allows only during the user's own tap. Python's reply comes after that, so each is
// begun at the tap, from the command's name, and finished by the effect that Python then asks for.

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
  "copy-image": "image/png",
};
const ASK_FOR_TYPING = ["start-game", "add-grade"];
// A finger's click comes this long after it lifts, at most, and takes the focus back to the map.
const CLICK_WITHIN_MS = 400;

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
  // A tablet brings out its keyboard for this field, and keeps it for the real one.
  const standIn = Object.assign(document.createElement("input"), {
    id: "stand-in",
    ariaLabel: "Words",
  });

  /** @param {Command} command */
  async function send(command) {
    const [name, argument] = command;
    const reserved = Object.hasOwn(COPIES, name) ? reserveClipboard(COPIES[name]) : null;
    clipboard = reserved ?? clipboard;
    if (name === "pick-file") {
      files.pick(argument);
      done.add("pick");
    } else if (name === "players-screen" && screen && !screen.isOpen()) {
      screen.open();
      done.add("open-screen");
    }
    const reply = link.send(...command);
    if (ASK_FOR_TYPING.includes(name)) expectTyping();
    await reply;
    // Python may have refused.
    done.clear();
    reserved?.fill(Promise.reject(new Error("There is nothing to copy.")));
    if (clipboard === reserved) clipboard = null;
  }

  /** Takes the keys until the command that was just sent shows its field, if it has one. */
  async function expectTyping() {
    const before = document.activeElement;
    standIn.value = "";
    (document.querySelector("dialog[open]") ?? document.body).append(standIn);
    standIn.focus({ preventScroll: true });
    await link.painted();
    // After the effect, which waits for the same frame.
    setTimeout(() => {
      if (document.activeElement === standIn && before instanceof HTMLElement) before.focus();
      standIn.value = "";
      standIn.remove();
    });
  }

  /** @param {string} id */
  async function typeIn(id) {
    const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById(id));
    const focus = () => [field()?.focus(), field()?.select()];
    await link.painted();
    focus();
    if (standIn.value) document.execCommand("insertText", false, standIn.value);
    else
      addEventListener("click", focus, {
        once: true,
        signal: AbortSignal.timeout(CLICK_WITHIN_MS),
      });
  }

  return {
    send,
    expectTyping,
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
      "type-in": typeIn,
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
