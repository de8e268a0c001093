// Reads a ZIP, by the same rules as formats/archives.py, so that its pictures never reach Python.

import { crc32 } from "./png.js";

const MOST_BYTES = 400e6;
const MOST_FILES = 2000;
const DAMAGED = "the archive is damaged or cut short.";
const UNUSUAL = "the archive has a password or an unusual packing. Unpack it first.";
const LITTER = /^__MACOSX|(^|[/\\])(\.[^/\\]*)?$/;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);

/** Resolves to a list of `[path, bytes]`. A ZIP inside, as a Dungeon Scrawl map is, is unpacked too. */
export async function unzip(bytes, name, room = { bytes: MOST_BYTES, files: MOST_FILES }, outer = true) {
  const entries = listing(bytes).filter(({ path }) => !LITTER.test(path));
  room.bytes -= entries.reduce((sum, { size }) => sum + size, 0);
  room.files -= entries.length;
  if (room.bytes < 0 || room.files < 0) {
    throw new Error(`the archive unpacks to more than the limit of ${MOST_BYTES / 1e6} MB or 2,000 files.`);
  }
  const files = [];
  for (const entry of entries) {
    if (entry.locked || ![0, 8].includes(entry.method)) throw new Error(UNUSUAL);
    const content = entry.method ? await inflated(entry) : entry.packed;
    if (!entry.method && crc32(content) >>> 0 !== entry.crc) throw new Error(DAMAGED);
    const isZip = String.fromCharCode(...content.subarray(0, 4)) === "PK\x03\x04";
    if (outer && isZip) files.push(...(await unzip(content, entry.path, room, false)));
    // Dungeon Scrawl calls every map this.
    else files.push([entry.path === "map" ? name : entry.path, content]);
  }
  return files;
}

function listing(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  try {
    let end = bytes.length - 22;
    while (long(end) !== 0x06054b50) end--;
    const entries = [];
    for (let at = long(end + 16), left = short(end + 10); left > 0; left--) {
      if (long(at) !== 0x02014b50) throw new RangeError();
      const local = long(at + 42);
      const start = local + 30 + short(local + 26) + short(local + 28);
      entries.push({
        path: new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28))),
        locked: short(at + 8) & 1,
        method: short(at + 10),
        crc: long(at + 16),
        size: long(short(at + 10) ? at + 24 : at + 20),
        packed: bytes.subarray(start, start + long(at + 20)),
        trailer: [bytes.subarray(at + 16, at + 20), bytes.subarray(at + 24, at + 28)],
      });
      at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    }
    return entries;
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

// Dressed as a gzip file, so that the browser checks its sum and its length.
async function inflated({ packed, trailer, size }) {
  const gzip = new Blob([GZIP_HEADER, packed, ...trailer]);
  const reader = gzip.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const content = new Uint8Array(size);
  try {
    // More than it declared does not fit, and ends the reading.
    for (let at = 0, part; (part = (await reader.read()).value); at += part.length) content.set(part, at);
  } catch (cause) {
    reader.cancel().catch(() => {});
    throw new Error(DAMAGED, { cause });
  }
  return content;
}
