// Stores Python's memory as it is once the rules are imported, so that later visits skip those
// imports. It is taken before any scene is read, and is only a shortcut: without it Python starts afresh.

// Writing tens of megabytes would compete with the page's first frames.
const WRITE_AFTER_MS = 1500;

/** @typedef {ReturnType<typeof createSnapshots>} Snapshots */

/** @param {string} version An address that names all the code. */
export function createSnapshots(version) {
  const cacheName = `defilade-snapshot ${new URL(".", document.baseURI)}`;
  // Pyodide links itself differently according to what the browser can do.
  const key = `${version}?${encodeURIComponent(navigator.userAgent)}`;
  const isPossible = isSecureContext && !("defiladeSingleFile" in globalThis);

  async function read() {
    try {
      const stored = isPossible && (await caches.match(key, { cacheName }));
      return stored ? new Uint8Array(await stored.arrayBuffer()) : null;
    } catch {
      return null;
    }
  }

  /** @param {Uint8Array<ArrayBuffer>} snapshot */
  async function write(snapshot) {
    await caches.delete(cacheName);
    await (await caches.open(cacheName)).put(key, new Response(snapshot));
  }

  return {
    read,
    // An embedded map should not fill the storage of someone who is only reading a wiki.
    isWanted: isPossible && window.top === window,
    /** @param {Uint8Array<ArrayBuffer>} snapshot */
    keep: (snapshot) => setTimeout(() => write(snapshot).catch(() => {}), WRITE_AFTER_MS),
  };
}
