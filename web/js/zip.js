// Several files as one download. They are stored as they are, since pictures would barely shrink.

import { crc32 } from "./png.js";

const UTF_8 = 0x800;
// 1 January 1980, the first day that a ZIP can name.
const DATE = 0x21;

/** `files` has a name and a blob for each. */
export async function zipOf(files) {
  const [parts, listing] = [[], []];
  let at = 0;
  for (const [name, blob] of files) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const title = new TextEncoder().encode(name);
    const about = [20, UTF_8, 0, 0, DATE, ...long(crc32(bytes)), ...long(blob.size), ...long(blob.size), title.length, 0];
    parts.push(words(0x4b50, 0x0403, ...about), title, blob);
    listing.push(words(0x4b50, 0x0201, 20, ...about, 0, 0, 0, 0, 0, ...long(at)), title);
    at += 30 + title.length + blob.size;
  }
  const size = new Blob(listing).size;
  const end = words(0x4b50, 0x0605, 0, 0, files.length, files.length, ...long(size), ...long(at), 0);
  return new Blob([...parts, ...listing, end], { type: "application/zip" });
}

function long(number) {
  return [number & 0xffff, number >>> 16];
}

function words(...numbers) {
  return Uint8Array.from(numbers.flatMap((number) => [number & 0xff, number >>> 8]));
}
