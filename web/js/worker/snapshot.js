// Saves Python's memory once the rules are imported, so that later visits skip those imports.
// It is taken before any scene is read, and is only a shortcut: if it fails, Python starts afresh.

/** @import { SnapshotPlace } from "../python/messages.js" */

// Writing tens of megabytes would compete with the page's first frames.
const WRITE_AFTER_MS = 1500;

/** @param {SnapshotPlace | null} place */
export function snapshotStore(place) {
  return {
    async read() {
      try {
        const stored = place && (await caches.match(place.key, { cacheName: place.cacheName }));
        return stored ? new Uint8Array(await stored.arrayBuffer()) : undefined;
      } catch {
        return undefined;
      }
    },

    /** @param {any} pyodide */
    take(pyodide) {
      if (!place?.mayWrite) return;
      try {
        // Set only now: set from the start, it would wrap every JavaScript object in a proxy.
        pyodide._api.config._makeSnapshot = true;
        const snapshot = pyodide.makeMemorySnapshot();
        setTimeout(() => write(place, snapshot).catch(() => {}), WRITE_AFTER_MS);
      } catch (error) {
        console.warn("Could not take a snapshot of Python", error);
      }
    },

    /** @param {unknown} error */
    async discard(error) {
      console.warn("Could not restore the snapshot of Python", error);
      if (place) await caches.delete(place.cacheName);
    },
  };
}

/**
 * @param {SnapshotPlace} place
 * @param {Uint8Array<ArrayBuffer>} snapshot
 */
async function write({ cacheName, key }, snapshot) {
  await caches.delete(cacheName);
  await (await caches.open(cacheName)).put(key, new Response(snapshot));
}
