// Has PyScript start a worker, and run Defilade's Python in it.

const PROGRAM = "from defilade.browser.main import Bridge";
const PLUGINS = [
  "codemirror",
  "deprecations-manager",
  "donkey",
  "error",
  "py-editor",
  "py-game",
  "py-terminal",
];

/** @type {Promise<any> | undefined} */
let pyscript;

/**
 * Resolves once Python has run the program. `onCreated` gets the worker well before that.
 * @param {string} script The address of worker/main.js, which is the same at every call.
 * @param {(worker: Worker) => void} onCreated
 */
export async function runInWorker(script, onCreated) {
  pyscript ??= importPyScript(script);
  const { PyWorker, hooks } = await pyscript;
  hooks.main.onWorker.clear();
  hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) =>
    onCreated(worker),
  );
  // Python never touches the DOM, so the page needs no special headers.
  const config = { sync_main_only: true };
  // Any address will do for the version: worker/listen.js answers for the interpreter.
  await PyWorker(URL.createObjectURL(new Blob([PROGRAM])), { config, version: "./bundled" });
}

/** @param {string} script */
async function importPyScript(script) {
  // PyScript reads its configuration as it is imported, and loads every plugin that it leaves on.
  const textContent = JSON.stringify({ plugins: PLUGINS.map((name) => `!${name}`) });
  for (const name of ["py-config", "mpy-config"]) {
    document.head.append(Object.assign(document.createElement(name), { textContent }));
  }
  // PyScript's own worker is a module, which Chromium refuses in a sandbox and from a disk. So it
  // gets this class, which starts a classic one with the same code bundled in.
  const { Worker } = globalThis;
  globalThis.Worker = class extends Worker {
    constructor() {
      super(script);
    }
  };
  try {
    const module = await import("../../vendor/pyscript/core.js");
    // PyScript builds its worker hooks with `Function()`, which the page's policy forbids.
    for (const callbacks of Object.values(module.hooks.worker)) callbacks.clear();
    return module;
  } finally {
    globalThis.Worker = Worker;
  }
}
