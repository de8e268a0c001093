// Boots Pyodide from parts that are already in memory.

import { emptyZip } from "../../vendor/parts.js";

const LIBRARY = "/lib/python3.14";

export async function bootPyodide({ loader, emscripten, wasm, extensions, files }, snapshot) {
  // Pyodide swallows errors in its hooks and then waits for ever, so they reject from here.
  const pyodide = await new Promise((resolve, reject) => {
    const reporting = (hook) => (value) =>
      hook(value).catch((error) => {
        reject(error);
        return new Promise(() => {});
      });
    let runtime;
    const options = {
      indexURL: new URL(".", document.baseURI).href,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      packageBaseUrl: document.baseURI,
      // Emscripten builds its runtime on the very object that it is given.
      createPyodideModule: (settings) => emscripten.default((runtime = settings)),
      stdLibURL: emptyZip.href,
      env: { PYTHONPATH: LIBRARY, PYDANTIC_DISABLE_PLUGINS: "__all__" },
      fsInit: reporting(async (FS) => {
        await install(runtime, FS, files, extensions);
        if (snapshot?.length > runtime.HEAP8.length) runtime.growMemory(snapshot.length);
      }),
      _loadSnapshot: snapshot,
      // This exists only in our copy of the loader: see site/third_party.py.
      instantiateWasm: reporting(async (imports) => ({
        module: wasm,
        instance: await WebAssembly.instantiate(wasm, imports),
      })),
    };
    loader.loadPyodide(options).then(resolve, reject);
  });
  // Pyodide keeps its options, and with them these tens of megabytes.
  snapshot = pyodide._api.config._loadSnapshot = undefined;
  // PyScript writes its sources to the working folder, where they would hide our compiled copy.
  pyodide._api.sys.path.remove("");
  return pyodide;
}

async function install(runtime, FS, files, extensions) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
  // Linked before Python starts and in a fixed order, compiled modules get the same addresses every
  // time, which a snapshot relies on.
  for (const [path] of files.filter(([path]) => path.endsWith(".so"))) {
    const code = extensions[path.split("/").at(-1).split(".")[0]];
    const exports = await runtime.loadWebAssemblyModule(code, { loadAsync: true }, path, {});
    runtime.newDSO(path, undefined, exports).global = false;
  }
}
