// Builds Pyodide from the parts that the main thread sends, and imports the page's Python.

import { unpack } from "../start/archive.js";
import { bootPyodide } from "./pyodide.js";
import { snapshotStore } from "./snapshot.js";

/** @import { Parts, SnapshotPlace } from "../python/messages.js" */

// All of a start that needs no page, and so can go into the snapshot. Collecting garbage among
// objects that all stay alive would only slow it. Play makes few cycles, so later collections can
// be rare too.
const PREPARE = `
import gc
from defilade.browser.main import rehearse
rehearse()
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

/** @param {() => void} onImporting Called if there is no snapshot to spare the imports. */
export function createInterpreter(onImporting) {
  /** @type {Map<string, (value: any) => void>} */
  const awaited = new Map();
  /** @type {(name: keyof Parts | "boot") => Promise<any>} */
  const arrival = (name) => new Promise((resolve) => awaited.set(name, resolve));
  /** @type {(name: string, value: unknown) => void} */
  function take(name, value) {
    awaited.get(name)?.(value);
    awaited.delete(name);
  }

  async function build() {
    const stored = arrival("boot").then(async (place) => {
      const snapshots = snapshotStore(place);
      return { snapshots, snapshot: await snapshots.read() };
    });
    const [{ snapshots, snapshot }, wasm, pydantic, kernel, library, program] = await Promise.all([
      stored,
      arrival("wasm"),
      arrival("pydantic"),
      arrival("kernel"),
      arrival("library").then(unpack),
      arrival("program").then(unpack),
    ]);
    const extensions = { _pydantic_core: pydantic, kernel };
    const files = /** @type {[string, Uint8Array][]} */ ([...library, ...program]);
    const parts = { wasm, extensions, files };
    try {
      if (snapshot) {
        const restored = await bootPyodide(parts, snapshot);
        restored.runPython(WAKE);
        return restored;
      }
    } catch (error) {
      await snapshots.discard(error);
    }
    const pyodide = await bootPyodide(parts);
    onImporting();
    pyodide.runPython(PREPARE);
    snapshots.take(pyodide);
    return pyodide;
  }

  return {
    /** @type {Promise<any>} */
    pyodide: build(),
    take,
    /** @param {SnapshotPlace | null} place */
    boot: (place) => take("boot", place),
  };
}
