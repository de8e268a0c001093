// What it takes to replace the worker: its last checkpoint, and the commands since.

/** @import { Checkpoint, Command, Reply, Unsent } from "./messages.js" */

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {Command} command
 * @property {boolean} byHost
 * @property {string} seed For its dice.
 * @property {Uint8Array} [bytes]
 * @property {((reply: Reply) => void) | null} answer Null once it has been answered.
 */

export function createJournal() {
  /** @type {Entry[]} */
  let entries = [];
  /** @type {Checkpoint | null} */
  let checkpoint = null;
  let isFromThisWorker = false;
  /** The view after the last command that was no part of a gesture, and that command's id. */
  let atRest = { view: "", through: 0 };

  return {
    entries: () => entries,
    checkpoint: () => checkpoint,
    /** @param {Entry} entry */
    add: (entry) => entries.push(entry),
    /** @param {number} id */
    find: (id) => entries.findLast((entry) => entry.id === id),

    /**
     * @param {Checkpoint} changes
     * @param {number} through
     */
    advance(changes, through) {
      const texts = isFromThisWorker && checkpoint ? checkpoint.texts : {};
      for (const [key, text] of Object.entries(changes.texts)) {
        if (text === null) delete texts[key];
        else texts[key] = text;
      }
      [checkpoint, isFromThisWorker] = [{ ...checkpoint, ...changes, texts }, true];
      entries = entries.filter(({ id }) => id > through);
    },

    /** A new worker's first checkpoint is whole. */
    changeWorker() {
      isFromThisWorker = false;
    },

    /**
     * Gives up the commands with ids above `after`, up to `through`, and returns whether there were any.
     * @param {number} after
     * @param {number} through
     */
    abandon(after, through) {
      const isAbandoned = (/** @type {Entry} */ { id }) => id > after && id <= through;
      const abandoned = entries.filter(isAbandoned);
      entries = entries.filter((entry) => !isAbandoned(entry));
      for (const entry of abandoned) entry.answer?.({ error: "It was stopped.", effects: [] });
      return abandoned.length > 0;
    },

    /**
     * @param {string} view
     * @param {number} through
     */
    rest(view, through) {
      atRest = { view, through };
    },

    /** @returns {Unsent | null} The user's commands that a closing page has no answer to. */
    unsent() {
      const since = entries.filter(
        ({ id, byHost, bytes }) => id > atRest.through && !byHost && !bytes,
      );
      if (!atRest.view || !since.some(({ answer }) => answer)) return null;
      return { view: atRest.view, commands: since.map(({ command }) => command) };
    },
  };
}
