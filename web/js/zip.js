// Several files as one download. They are stored as they are, since pictures would barely shrink.

import { zipSync } from "../vendor/fflate.js";

/** @param {[name: string, content: Blob][]} files */
export async function zipOf(files) {
  /** @type {Record<string, Uint8Array>} */
  const contents = {};
  for (const [name, blob] of files) contents[name] = new Uint8Array(await blob.arrayBuffer());
  return new Blob([zipSync(contents, { level: 0 })], { type: "application/zip" });
}
