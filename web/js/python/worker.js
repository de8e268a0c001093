// One worker, from its start to its end, as the main thread sees it.

import { ENVELOPE } from "./messages.js";
import { runInWorker } from "./pyscript.js";

/** @import { Downloads } from "./downloads.js" */
/** @import { FromWorker, ToWorker } from "./messages.js" */

/**
 * @typedef {object} PythonWorker
 * @property {Promise<void>} started Resolves when it can take its "begin".
 * @property {(message: ToWorker) => void} post
 * @property {() => void} end After this it is heard no more.
 */

/**
 * @param {Downloads} downloads
 * @param {(message: FromWorker) => void} onMessage Also gets a "died" for any silent death.
 * @returns {PythonWorker}
 */
export function startWorker(downloads, onMessage) {
  const lock = `defilade-worker ${crypto.getRandomValues(new Uint32Array(2))}`;
  /** @type {Worker | undefined} */
  let worker;
  let hasEnded = false;
  const { snapshots, parts } = downloads;
  // Unlike the other parts it is handed over, and not copied.
  const snapshot = snapshots.read();

  /** @param {FromWorker} message */
  function hear(message) {
    if (hasEnded) return;
    if (message.type === "snapshot") snapshots.keep(message.snapshot);
    else if (message.type !== "locked") onMessage(message);
    else navigator.locks.request(lock, () => hear({ type: "died", cause: "the browser ended it" }));
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} transfer
   */
  function post(message, transfer = []) {
    // PyScript's own method would hold a message back until its handshake is done.
    if (worker) Worker.prototype.postMessage.call(worker, { [ENVELOPE]: message }, { transfer });
  }

  /** @param {Worker} created */
  function adopt(created) {
    worker = created;
    if (hasEnded) return worker.terminate();
    worker.addEventListener("message", ({ data }) => data?.[ENVELOPE] && hear(data[ENVELOPE]));
    worker.addEventListener("error", ({ message }) => {
      hear({ type: "died", cause: message ?? "the browser did not let its worker start" });
    });
    const base = new URL(".", document.baseURI).href;
    post({ type: "boot", base, wantsSnapshot: snapshots.isWanted, lock });
    snapshot.then((part) =>
      post({ type: "part", name: "snapshot", part }, part ? [part.buffer] : []),
    );
    for (const name of /** @type {(keyof typeof parts)[]} */ (Object.keys(parts))) {
      // A failed download is told through `downloads.all`.
      parts[name].then(
        (part) => post({ type: "part", name, part }),
        () => {},
      );
    }
  }

  return {
    started: downloads.script.then((script) => runInWorker(script, adopt)),
    post,
    end() {
      hasEnded = true;
      worker?.terminate();
    },
  };
}
