// IndexedDB, as Python's library sees it: texts by key, and pictures by hash.

const FULL = "This browser's storage is full.";
const DENIED = "This browser does not let the page store anything.";

/** Gives the one function that Python calls, with JSON in and JSON out. */
export function createStore(memory, pictures, onWrite) {
  let factory;
  try {
    factory = indexedDB;
  } catch {
    // Every request then fails as denied.
  }
  let opening = null;

  function open() {
    opening ??= new Promise((resolve, reject) => {
      const request = factory.open(`defilade:${memory.place}`, 1);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("texts");
        request.result.createObjectStore("pictures");
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onclose = () => (opening = null);
        request.result.onversionchange = () => (request.result.close(), (opening = null));
        resolve(request.result);
      };
    });
    return opening;
  }
  open().catch(() => {});

  /** Resolves to what `work` gave, once all that it wrote is safe. */
  async function transact(mode, work) {
    const transaction = (await open()).transaction(["texts", "pictures"], mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("texts"), transaction.objectStore("pictures"));
    working.catch(() => transaction.error || transaction.abort()).catch(() => {});
    return (await Promise.all([working, finished]))[0];
  }

  // As bytes, since Safari cannot store a Blob in a private window.
  async function unstored(hashes) {
    const stored = hashes.length ? await transact("readonly", (_, kept) => done(kept.getAllKeys())) : [];
    const blobs = hashes.filter((hash) => !stored.includes(hash)).map((hash) => [hash, pictures.blob(hash)]);
    const read = async ([hash, blob]) => [hash, { type: blob.type, bytes: await blob.arrayBuffer() }];
    return Promise.all(blobs.filter(([, blob]) => blob).map(read));
  }

  const operations = {
    read: (prefixes) =>
      transact("readonly", async (texts) => (await Promise.all(prefixes.map((p) => under(texts, p)))).flat()),

    async write(guard, expected, changes, hashes = []) {
      const art = await unstored(hashes);
      const written = await transact("readwrite", async (texts, kept) => {
        if (((await done(texts.get(guard))) ?? null) !== expected) return false;
        for (const [key, text] of Object.entries(changes)) {
          if (text === null) texts.delete(key);
          else texts.put(text, key);
        }
        for (const [hash, picture] of art) kept.put(picture, hash);
        texts.transaction.commit?.();
        return true;
      });
      if (written) onWrite();
      return written;
    },

    async fetchPictures(hashes) {
      for (const hash of hashes.filter((hash) => !pictures.blob(hash))) {
        const found = await transact("readonly", (_, kept) => done(kept.get(hash)));
        if (found) pictures.hold(hash, new Blob([found.bytes], { type: found.type }));
      }
    },

    dropUnusedPictures: () =>
      transact("readwrite", async (texts, kept) => {
        const entries = (await Promise.all(["entry:", "bin:", "roster:"].map((p) => under(texts, p)))).join();
        for (const hash of await done(kept.getAllKeys())) {
          if (!entries.includes(hash)) kept.delete(hash);
        }
      }),
  };

  async function catchUp(writes) {
    // What storage still refuses stays, and Python takes it up as unsaved work.
    const refused = new Set();
    for (const write of writes) {
      if (!refused.has(write[0])) await operations.write(...write).catch(() => refused.add(write[0]));
    }
    const made = new Set(writes.filter(([guard]) => !refused.has(guard)).map((write) => JSON.stringify(write)));
    const left = memory.unfinished().filter((write) => !made.has(JSON.stringify(write)));
    if (made.size) memory.rememberUnfinished(left.length ? left : null);
  }
  const caughtUp = catchUp(memory.unfinished()).catch(() => {});

  return async (request) => {
    await caughtUp;
    const [name, ...rest] = JSON.parse(request);
    try {
      return JSON.stringify({ result: await operations[name](...rest) });
    } catch (error) {
      opening = null;
      return JSON.stringify({ error: error?.name === "QuotaExceededError" ? FULL : DENIED });
    }
  };
}

function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function under(texts, prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, values] = await Promise.all([done(texts.getAllKeys(range)), done(texts.getAll(range))]);
  return keys.map((key, i) => [key, values[i]]);
}
