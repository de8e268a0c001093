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
 * @param {string} script The address of worker/entry.js, which is the same at every call.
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
  const giveBack = lendGlobals({
    // PyScript's own worker is a module, which Chromium refuses in a sandbox and from a disk. This
    // starts a classic one, with the same code bundled in.
    Worker: class extends Worker {
      constructor() {
        super(script);
      }
    },
    // It opens a database for a feature that the page does not use, and sandboxes deny that.
    indexedDB: { open: () => ({}) },
  });
  const module = await import("../../vendor/pyscript/core.js").finally(giveBack);
  // PyScript builds its worker hooks with `Function()`, which the page's policy forbids.
  for (const callbacks of Object.values(module.hooks.worker)) callbacks.clear();
  // Its hooks are in force only from then.
  await customElements.whenDefined("py-script");
  return module;
}

/**
 * Replaces some globals, and returns the function that puts the real ones back.
 * @param {Record<string, unknown>} values
 */
function lendGlobals(values) {
  const real = Object.keys(values).map((name) => [
    name,
    Object.getOwnPropertyDescriptor(window, name) ?? { value: undefined },
  ]);
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(window, name, { value, configurable: true });
  }
  return () => Object.defineProperties(window, Object.fromEntries(real));
}
