// Takes the main thread's messages, and hands PyScript the interpreter that they build.

import { ENVELOPE } from "../python/messages.js";
import { createInterpreter } from "./interpreter.js";
import { createServer } from "./server.js";

/** @import { FromWorker, ToWorker } from "../python/messages.js" */

/** @type {(message: FromWorker, transfer?: Transferable[]) => void} */
const post = (message, transfer = []) => self.postMessage({ [ENVELOPE]: message }, { transfer });
/** @param {unknown} error */
const die = (error) => post({ type: "died", cause: String(error) });

const interpreter = createInterpreter(post);
/** @type {ReturnType<typeof createServer>} */
let serve;
const ready = interpreter.pyodide.then((pyodide) => {
  pyodide._api.on_fatal = die;
  serve = createServer(pyodide, post);
  // For the tests, the benchmark and the browser's console.
  Object.assign(self, { pyodide });
  return pyodide;
});
// PyScript waits, and the main thread ends this worker.
const handedOver = ready.catch((error) => new Promise(() => die(error)));

// The bundle turns PyScript's `import()` of its interpreter into a call of this.
Object.assign(self, { require: () => ({ loadPyodide: () => handedOver }) });

self.addEventListener("message", (event) => {
  /** @type {ToWorker | undefined} */
  const message = event.data?.[ENVELOPE];
  // PyScript's own order to start. Its hooks would only import its Python package, which is for the DOM.
  if (event.data?.hooks) event.data.hooks = undefined;
  if (!message) return;
  event.stopImmediatePropagation();
  if (message.type === "boot") {
    // PyScript and Pyodide resolve addresses against this, and in a sandbox a blob's is no base.
    Object.defineProperty(self, "location", { value: new URL(message.base) });
    interpreter.take("wantsSnapshot", message.wantsSnapshot);
    holdLock(message.lock);
  } else if (message.type === "part") interpreter.take(message.name, message.part);
  else serve(message);
});

/**
 * The browser frees a lock when its holder dies, which is the only news of that there is.
 * @param {string} name
 */
function holdLock(name) {
  const forever = () => new Promise(() => post({ type: "locked" }));
  // Sandboxes and plain HTTP have no locks.
  navigator.locks?.request(name, forever).catch(() => {});
}
