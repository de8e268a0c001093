// Loads the scripts that most visits never need. The builder makes each a function that runs it.

import { listedFile } from "./python/downloads.js";

/** @type {Map<string, Promise<() => any>>} */
const loading = new Map();

/**
 * @param {"live" | "trystero" | "scanner"} name
 * @returns {Promise<any>} Its exports. It is run afresh each time, and shares no state.
 */
export async function runPart(name) {
  const part = loading.get(name) ?? load(name);
  loading.set(name, part);
  part.catch(() => loading.delete(name));
  return (await part)();
}

/** @param {string} name */
async function load(name) {
  const url = String(listedFile(name)?.url);
  const script = /** @type {HTMLScriptElement & { run: () => any }} */ (
    document.createElement("script")
  );
  if ("defiladeSingleFile" in globalThis) {
    script.textContent = await (await fetch(url)).text();
    document.head.append(script);
  } else {
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error("a part of the page could not be fetched."));
      document.head.append(Object.assign(script, { src: url }));
    });
  }
  return script.run;
}
