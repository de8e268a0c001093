// Starts PyScript on Pyodide and imports the page's Python.

import { downloads, modules, pureModules } from "../vendor/parts.js";
import { unpack } from "./start/archive.js";
import { fetchBytes, fetchWasm } from "./start/download.js";
import { bootPyodide } from "./start/pyodide.js";
import { runInPyScript } from "./start/pyscript.js";
import { restore, snapshotStore } from "./start/snapshot.js";
import { ensureIndexedDB } from "./start/storage.js";

// The share of the progress bar that downloads fill.
const DOWNLOADED = 0.8;
const PATIENCE_SECONDS = 60;

// All of a start that needs no page, and so can go into the snapshot. The first verdict builds the
// models' validators. Collecting garbage among objects that all stay alive would only slow it.
// Play makes few cycles, so later collections can be rare too.
const PREPARE = `
import gc
import defilade as d
for name in ${JSON.stringify(pureModules)}:
    __import__(name)
tokens = [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 2, "y": 0}]
d.judge(d.loads({"format": "defilade", "version": 1, "tokens": tokens}), d.Query("a", "b"))
gc.freeze()
gc.set_threshold(50_000)
gc.enable()
`;
const PROGRAM = "from defilade.browser.main import start";

/**
 * Resolves to `defilade.browser.main.start`, or rejects with an Error that a player can read.
 * `onProgress(fraction, label)` is called with a fraction that rises to 1.
 */
export async function startPython(onProgress = () => {}) {
  const cancel = new AbortController();
  const watchdog = createWatchdog();
  const report = (fraction, label) => {
    watchdog.feed();
    if (!cancel.signal.aborted) onProgress(fraction, label);
  };
  try {
    return await Promise.race([start(report, cancel.signal), watchdog.expired]);
  } catch (error) {
    cancel.abort();
    throw readable(error);
  } finally {
    watchdog.stop();
  }
}

async function start(report, signal) {
  checkBrowser();
  const total = Object.values(downloads).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const onBytes = (count) => {
    received += count;
    if (received < total) report((DOWNLOADED * received) / total, "Loading Defilade");
    else report(DOWNLOADED, "Setting up the table");
  };
  onBytes(0);

  const archive = (part) => fetchBytes(part, onBytes, signal).then(unpack);
  const snapshots = snapshotStore(downloads.program.url);
  const interpreter = Promise.all([
    modules.loader(),
    modules.emscripten(),
    fetchWasm(downloads.wasm, onBytes, signal),
    fetchWasm(downloads.pydantic, onBytes, signal),
    downloads.kernel && fetchWasm(downloads.kernel, onBytes, signal),
    archive(downloads.library),
    archive(downloads.program),
    snapshots.read(),
  ]).then(async ([loader, emscripten, wasm, pydantic, kernel, library, program, snapshot]) => {
    const extensions = { _pydantic_core: pydantic, kernel };
    const parts = { loader, emscripten, wasm, extensions, files: [...library, ...program] };
    const restored = snapshot && (await restore(parts, snapshot).catch(snapshots.discard));
    if (restored) return restored;
    const pyodide = await bootPyodide(parts);
    report(0.9, "Loading the rules");
    await new Promise((resolve) => setTimeout(resolve));
    pyodide.runPython(PREPARE);
    snapshots.take(pyodide);
    return pyodide;
  });
  const [pyodide] = await Promise.all([
    interpreter,
    ensureIndexedDB(modules.indexedDB).then(() => runInPyScript(modules, interpreter, PROGRAM)),
  ]);
  report(1, "Ready");
  return pyodide.globals.get("start");
}

function checkBrowser() {
  if (typeof WebAssembly !== "object") {
    throw new Error(
      "This browser has no WebAssembly, or has it turned off (as Lockdown Mode does).",
    );
  }
  if (typeof DecompressionStream !== "function") {
    throw new Error("This browser is too old to run Python. Please update it.");
  }
}

// Counts ticks, not time, so that a sleeping tablet or a busy main thread is not taken for a hang.
function createWatchdog() {
  let idle = 0;
  let timer;
  const expired = new Promise((_, reject) => {
    timer = setInterval(() => {
      if (++idle < PATIENCE_SECONDS) return;
      reject(new Error("Nothing has arrived for a minute. Check the connection and reload."));
    }, 1000);
  });
  return { expired, feed: () => (idle = 0), stop: () => clearInterval(timer) };
}

function readable(error) {
  const message = String(error?.message ?? error).trim();
  if (message.startsWith("Traceback")) {
    console.error(message);
    return new Error(`Python stopped with ${message.split("\n").at(-1)}`, { cause: error });
  }
  if (error instanceof RangeError && /memory|allocat/i.test(message)) {
    return new Error("There is not enough memory. Close other tabs and reload.", { cause: error });
  }
  return error instanceof Error ? error : new Error(message);
}
