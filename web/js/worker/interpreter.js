// Builds Pyodide from the parts that the main thread sends, and imports the page's Python.

import { unpack } from "../start/archive.js";
import { bootPyodide } from "./pyodide.js";

/** @import { FromWorker, Parts } from "../python/messages.js" */

// All of a start that needs no page, and so can go into the snapshot. Collecting garbage among
// objects that all stay alive would only slow it. Play makes few cycles, so later collections can
// be rare too.
const prepare = (/** @type {boolean} */ forSnapshot) => `
import gc
gc.disable()
from defilade.browser.main import rehearse
${forSnapshot ? "rehearse()" : ""}
gc.freeze()
gc.set_threshold(50_000)
gc.enable()
`;
// Without a new seed, every visit would roll the same dice. The rest proves that the snapshot works.
const WAKE = `
import random, pydantic_core
random.seed()
assert pydantic_core.SchemaValidator({"type": "int"}).validate_json("7") == 7
`;

/** @param {(message: FromWorker, transfer?: Transferable[]) => void} post */
export function createInterpreter(post) {
  /** @type {Map<string, (value: any) => void>} */
  const awaited = new Map();
  /** @type {(name: keyof Parts | "wantsSnapshot") => Promise<any>} */
  const arrival = (name) => new Promise((resolve) => awaited.set(name, resolve));

  async function build() {
    const archives = [arrival("library").then(unpack), arrival("program").then(unpack)];
    const parts = {
      wasm: arrival("wasm"),
      extensions: { _pydantic_core: arrival("pydantic"), kernel: arrival("kernel") },
      files: Promise.all(archives).then(
        (files) => /** @type {[string, Uint8Array][]} */ (files.flat()),
      ),
    };
    const [wantsSnapshot, snapshot] = await Promise.all([
      arrival("wantsSnapshot"),
      arrival("snapshot"),
    ]);
    try {
      if (snapshot) {
        const restored = await bootPyodide(parts, snapshot);
        restored.runPython(WAKE);
        return restored;
      }
    } catch (error) {
      console.warn("Could not restore the snapshot of Python", error);
    }
    const pyodide = await bootPyodide(parts);
    post({ type: "importing" });
    pyodide.runPython(prepare(wantsSnapshot));
    if (wantsSnapshot) sendSnapshot(pyodide);
    return pyodide;
  }

  /** @param {any} pyodide */
  function sendSnapshot(pyodide) {
    try {
      // Set only now: set from the start, it would wrap every JavaScript object in a proxy.
      pyodide._api.config._makeSnapshot = true;
      const snapshot = pyodide.makeMemorySnapshot();
      post({ type: "snapshot", snapshot }, [snapshot.buffer]);
    } catch (error) {
      console.warn("Could not take a snapshot of Python", error);
    }
  }

  return {
    /** @type {Promise<any>} */
    pyodide: build(),
    /** @type {(name: keyof Parts | "wantsSnapshot", value: unknown) => void} */
    take(name, value) {
      awaited.get(name)?.(value);
      awaited.delete(name);
    },
  };
}
