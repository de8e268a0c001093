// Boots Pyodide from the main thread's parts. Its own JavaScript gets going while they arrive.

const LIBRARY = "/lib/python3.14";
// The library travels as plain files, which import faster, but Pyodide wants a zip too.
const EMPTY_ZIP = new Blob(["PK\x05\x06", new Uint8Array(18)]);

/**
 * @typedef {object} Unpacked
 * @property {Promise<WebAssembly.Module>} wasm
 * @property {Record<string, Promise<WebAssembly.Module>>} extensions By the name of the Python module.
 * @property {Promise<[string, Uint8Array][]>} files
 */

/**
 * @param {Unpacked} parts
 * @param {Uint8Array} [snapshot]
 * @returns {Promise<any>}
 */
export async function bootPyodide({ wasm, extensions, files }, snapshot) {
  // Pyodide refuses a classic worker, which it knows by this. Bundled, it needs no other kind.
  Object.assign(self, { importScripts: undefined });
  const [loader, emscripten] = await Promise.all([
    import("../../vendor/pyodide/pyodide.js"),
    import("../../vendor/pyodide/pyodide.asm.js"),
  ]);
  // Pyodide swallows errors in its hooks and then waits for ever, so they reject from here.
  const pyodide = await new Promise((resolve, reject) => {
    /** @type {(hook: (value: any) => Promise<unknown>) => (value: any) => Promise<unknown>} */
    const reporting = (hook) => (value) =>
      hook(value).catch((error) => new Promise(() => reject(error)));
    /** @type {any} */
    let runtime;
    const options = {
      indexURL: location.href,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      packageBaseUrl: location.href,
      createPyodideModule(/** @type {object} */ settings) {
        // Emscripten builds its runtime on the very object that it is given.
        runtime = settings;
        return emscripten.default(settings);
      },
      stdLibURL: URL.createObjectURL(EMPTY_ZIP),
      env: { PYTHONPATH: LIBRARY, PYDANTIC_DISABLE_PLUGINS: "__all__" },
      fsInit: reporting(async (FS) => {
        await install(runtime, FS, await files, extensions);
        if (snapshot && snapshot.length > runtime.HEAP8.length) runtime.growMemory(snapshot.length);
      }),
      _loadSnapshot: snapshot,
      // This exists only in our copy of the loader: see site/third_party.py.
      instantiateWasm: reporting(async (imports) => ({
        module: await wasm,
        instance: await WebAssembly.instantiate(await wasm, imports),
      })),
    };
    loader.loadPyodide(options).then(resolve, reject);
  });
  // Pyodide keeps its options, and with them these tens of megabytes.
  snapshot = pyodide._api.config._loadSnapshot = undefined;
  return pyodide;
}

/**
 * @param {any} runtime
 * @param {any} FS
 * @param {Awaited<Unpacked["files"]>} files
 * @param {Unpacked["extensions"]} extensions
 */
async function install(runtime, FS, files, extensions) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
  // Linked before Python starts and in a fixed order, compiled modules get the same addresses every
  // time, which a snapshot relies on.
  for (const [path] of files.filter(([path]) => path.endsWith(".so"))) {
    const code = await extensions[path.slice(path.lastIndexOf("/") + 1).split(".")[0]];
    const exports = await runtime.loadWebAssemblyModule(code, { loadAsync: true }, path, {});
    runtime.newDSO(path, undefined, exports).global = false;
  }
}
