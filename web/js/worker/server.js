// Passes the main thread's commands to Python, and its replies, frames and requests back.

/** @import { FromWorker, ToWorker } from "../python/messages.js" */

/**
 * @param {any} pyodide
 * @param {(message: FromWorker) => void} post
 * @returns {(message: ToWorker) => void}
 */
export function createServer(pyodide, post) {
  /** An instance of `defilade.browser.main.Bridge`. @type {any} */
  let python;
  let through = 0;
  /** @type {Set<string>} */
  const pictures = new Set();
  /** @type {Map<number, (answer: string) => void>} */
  const storeRequests = new Map();
  let lastRequest = 0;

  const page = {
    holds: (/** @type {string} */ hash) => pictures.has(hash),
    mark: (/** @type {string} */ key) => post({ type: "mark", key }),
    wake: () => post({ type: "wake" }),
    store: (/** @type {string} */ request) =>
      new Promise((resolve) => {
        storeRequests.set(++lastRequest, resolve);
        post({ type: "store", id: lastRequest, request });
      }),
  };

  /**
   * Whatever went wrong, the scene is as it was, and the page should go on.
   * @param {any} error
   */
  function complain(error) {
    if (error?.pyodide_fatal_error) throw error;
    console.error(error);
    const cause = String(error.message).trim().split("\n").at(-1);
    for (const command of [["release"], ["complain", `Something went wrong: ${cause}`]]) {
      python.send(JSON.stringify(command), true, String(Date.now()));
    }
    return cause;
  }

  /** @param {Extract<ToWorker, { type: "command" }>} message */
  function reply({ command, byHost, seed, bytes }) {
    try {
      return python.send(command, byHost, seed, bytes);
    } catch (error) {
      return JSON.stringify({ error: complain(error), effects: [] });
    }
  }

  /** @param {boolean} hurried */
  function draw(hurried) {
    let frame = null;
    try {
      frame = python.frame(hurried);
    } catch (error) {
      complain(error);
    }
    post({ type: "frame", through, frame, status: python.status() });
    try {
      if (frame) post({ type: "aftermath", through, aftermath: python.aftermath(hurried) });
    } catch (error) {
      complain(error);
    }
  }

  /** @param {ToWorker} message */
  async function handle(message) {
    for (const hash of message.pictures ?? []) pictures.add(hash);
    if (message.type === "command") through = message.id;
    post({ type: "heard", through, isWorking: true });
    if (message.type === "begin") {
      python = pyodide.globals.get("Bridge")(message.begin, page);
      post({ type: "begun", keys: await python.begin() });
    } else if (message.type === "command") {
      post({ type: "reply", id: message.id, reply: reply(message), status: python.status() });
    } else if (message.type === "frame") draw(message.hurried);
    else if (message.type === "icons") python.take_icons(message.outlines);
    else if (message.type === "stored") {
      storeRequests.get(message.id)?.(message.answer);
      storeRequests.delete(message.id);
      return;
    }
    // A task goes on by itself unless it waits for storage.
    post({ type: "done", isWorking: python.has_tasks() && !storeRequests.size });
  }

  return (message) =>
    void handle(message).catch((error) => post({ type: "died", cause: String(error) }));
}
