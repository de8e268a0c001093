// Fetches and compiles what a worker is made of. The page keeps it all, so that a second worker
// needs no network, and is of the same version.

import { fetchBytes, fetchWasm } from "../start/download.js";
import { createSnapshots } from "./snapshot.js";

/** @import { Parts } from "./messages.js" */
/** @import { Snapshots } from "./snapshot.js" */

/**
 * @typedef {object} Downloads
 * @property {Promise<string>} script The address of a blob with the worker's JavaScript.
 * @property {{ [Name in Exclude<keyof Parts, "snapshot">]: Promise<Parts[Name]> }} parts
 * @property {Promise<unknown>} all Rejects with an error that a player can read.
 * @property {Snapshots} snapshots
 */

const PATIENCE_SECONDS = 60;

/**
 * Returns the address and size of one of the files that the site's builder lists in the page.
 * @param {string} name
 * @returns {{ url: URL, size: number } | null}
 */
export function listedFile(name) {
  const found = JSON.parse(document.getElementById("parts")?.textContent ?? "{}")[name];
  return found ? { url: new URL(found.path, document.baseURI), size: found.size } : null;
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Downloads}
 */
export function download(onProgress) {
  checkBrowser();
  const cancel = new AbortController();
  let [total, received, silentSeconds] = [0, 0, 0];

  /** @type {(name: string, fetcher: Function) => Promise<any>} */
  async function fetched(name, fetcher) {
    const file = listedFile(name);
    total += file?.size ?? 0;
    return file && fetcher(file, onBytes, cancel.signal);
  }

  /** @param {number} count */
  function onBytes(count) {
    [received, silentSeconds] = [received + count, 0];
    if (!cancel.signal.aborted) onProgress(received / total);
  }

  onProgress(0);
  const script = fetched("worker", fetchBytes).then((bytes) =>
    URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })),
  );
  const parts = {
    wasm: fetched("wasm", fetchWasm),
    pydantic: fetched("pydantic", fetchWasm),
    kernel: fetched("kernel", fetchWasm),
    library: fetched("library", fetchBytes),
    program: fetched("program", fetchBytes),
  };
  let ticker = 0;
  const all = new Promise((resolve, reject) => {
    Promise.all([script, ...Object.values(parts)]).then(resolve, reject);
    // Counts ticks, not time, so that a sleeping tablet is not taken for a lost connection.
    ticker = setInterval(() => {
      if (++silentSeconds < PATIENCE_SECONDS) return;
      reject(new Error("Nothing has arrived for a minute. Check the connection and reload."));
    }, 1000);
  });
  all.catch(() => cancel.abort()).finally(() => clearInterval(ticker));
  return { script, parts, all, snapshots: createSnapshots(String(listedFile("program")?.url)) };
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
