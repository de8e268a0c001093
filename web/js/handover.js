// Hands work that is not stored yet to the next worker, or to the next visit.

/** @import { Begin, Status, Unsent, Write } from "./python/messages.js" */

// Far more than are made between two checkpoints.
const WRITES_REMEMBERED = 50;

/**
 * @param {any} memory
 * @param {((request: string) => Promise<string>) | null} store An embed has none.
 */
export function createHandover(memory, store) {
  /** @type {Status} */
  let status = { unsavedId: null, isAtRisk: false };
  /** @type {Write[]} */
  let writes = [];
  /** @type {Begin["written"]} */
  let written = [];
  /** @type {Set<Promise<unknown>>} */
  const underWay = new Set();

  /** @param {string} request */
  async function ask(request) {
    const answer = await /** @type {NonNullable<typeof store>} */ (store)(request);
    const [name, guard, expected, texts] = JSON.parse(request);
    if (name === "write" && guard in texts && JSON.parse(answer).result) {
      written = [...written.slice(-WRITES_REMEMBERED), [guard, expected, texts[guard]]];
    }
    return answer;
  }

  return {
    /** @param {string} request */
    store(request) {
      const answer = ask(request);
      underWay.add(answer);
      return answer.finally(() => underWay.delete(answer));
    },

    /** @param {Status} now */
    follow(now) {
      [status, writes] = [now, now.writes ?? writes];
    },

    isAtRisk: () => status.isAtRisk,

    /** Waits until storage has done what the last worker asked of it. */
    async forNewWorker() {
      await Promise.allSettled(underWay);
      return { unfinished: memory.unfinishedWith(writes), written };
    },

    /** @param {Unsent | null} unsent */
    leave(unsent) {
      if (writes.length) memory.rememberUnfinished(memory.unfinishedWith(writes));
      if (status.unsavedId) memory.rememberScene(status.unsavedId);
      if (unsent) memory.rememberUnsent(unsent);
    },
  };
}
