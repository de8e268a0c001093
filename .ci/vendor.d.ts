// The modules that the site's builder writes to `vendor/`.

declare module "*/vendor/fake-indexeddb/auto/index.js";
declare module "*/vendor/fflate.js";
declare module "*/vendor/idiomorph.js";
declare module "*/vendor/pyodide/pyodide.asm.js";
declare module "*/vendor/pyodide/pyodide.js";
declare module "*/vendor/pyscript/core.js";
declare module "*/vendor/pyscript/worker.js";
declare module "*/vendor/qr/decode.js";
declare module "*/vendor/trystero/nostr.js";
declare module "*/vendor/uqr.js";
