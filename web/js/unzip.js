// Reads a ZIP, by the same rules as formats/archives.py, so that its pictures never reach Python.

import { unzipSync, ZipPassThrough } from "../vendor/fflate.js";

const MOST_BYTES = 400e6;
const MOST_FILES = 2000;
const TOO_LARGE = `the archive unpacks to more than the limit of ${MOST_BYTES / 1e6} MB or 2,000 files.`;
const DAMAGED = "the archive is damaged or cut short.";
const UNUSUAL = "the archive has a password or an unusual packing. Unpack it first.";
const LITTER = /^__MACOSX|(^|[/\\])(\.[^/\\]*)?$/;
const STORED = 0;
const DEFLATED = 8;
const RECORD_MARK = 0x02014b50;
const SHORTEST_RECORD = 46;

/**
 * @typedef {{ name: string, compression: number, size: number, originalSize: number }} Listed
 * @typedef {Listed & { index: number, locked: boolean, crc: number }} Entry
 */

/**
 * A ZIP inside, as a Dungeon Scrawl map is, is unpacked too.
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {[path: string, content: Uint8Array][]}
 */
export function unzip(bytes, name, room = { bytes: MOST_BYTES, files: MOST_FILES }, outer = true) {
  const entries = listing(bytes).filter((entry) => !LITTER.test(entry.name));
  // fflate keeps no more of a file than it declares, whatever it really holds.
  room.bytes -= entries.reduce((sum, entry) => sum + entry.originalSize, 0);
  room.files -= entries.length;
  if (room.bytes < 0 || room.files < 0) throw new Error(TOO_LARGE);
  if (entries.some((entry) => entry.locked || ![STORED, DEFLATED].includes(entry.compression))) {
    throw new Error(UNUSUAL);
  }
  // Files that overlap would have the same bytes unpacked again and again.
  if (entries.reduce((sum, entry) => sum + entry.size, 0) > bytes.length) throw new Error(DAMAGED);
  // fflate gives one file for each name, so an earlier one of the same name is fetched alone.
  const lastNamed = new Map(entries.map((entry) => [entry.name, entry]));
  const contents = extract(bytes, [...lastNamed.values()]);
  return entries.flatMap((entry) => {
    const isLast = lastNamed.get(entry.name) === entry;
    const content = (isLast ? contents : extract(bytes, [entry]))[entry.name];
    if (content.length !== entry.originalSize || crcOf(content) !== entry.crc)
      throw new Error(DAMAGED);
    if (outer && startsWithFile(content)) return unzip(content, entry.name, room, false);
    // Dungeon Scrawl calls every map this.
    return [[entry.name === "map" ? name : entry.name, content]];
  });
}

/**
 * fflate checks no sums and notices no password, so those two fields are read from the directory
 * at the archive's end, which has a record for each file.
 * @param {Uint8Array} bytes
 * @returns {Entry[]}
 */
function listing(bytes) {
  /** @type {Listed[]} */
  const files = [];
  read(bytes, (file) => {
    files.push(file);
    return false;
  });
  if (!files.length && startsWithFile(bytes)) throw new Error(DAMAGED);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries = [];
  for (let at = bytes.length - SHORTEST_RECORD, index = files.length - 1; index >= 0; at--) {
    if (at < 0) throw new Error(DAMAGED);
    if (!isRecord(view, at)) continue;
    const [locked, crc] = [Boolean(bytes[at + 8] & 1), view.getInt32(at + 16, true)];
    entries.push({ ...files[index], index: index--, locked, crc });
  }
  return entries.reverse();
}

/**
 * A record has its mark, and after its name, extra field and comment comes another "PK".
 * @param {DataView} view
 * @param {number} at
 */
function isRecord(view, at) {
  if (view.getUint32(at, true) !== RECORD_MARK) return false;
  const lengths = [28, 30, 32].map((field) => view.getUint16(at + field, true));
  const next = lengths.reduce((sum, length) => sum + length, at + SHORTEST_RECORD);
  return next + 2 <= view.byteLength && view.getUint16(next) === 0x504b;
}

/** @param {Uint8Array} bytes */
function startsWithFile(bytes) {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
}

/**
 * @param {Uint8Array} bytes
 * @param {Entry[]} entries
 */
function extract(bytes, entries) {
  const wanted = new Set(entries.map((entry) => entry.index));
  let index = 0;
  return read(bytes, () => wanted.has(index++));
}

/**
 * @param {Uint8Array} bytes
 * @param {(file: Listed) => boolean} filter Is asked of each file in turn whether to unpack it.
 * @returns {Record<string, Uint8Array>}
 */
function read(bytes, filter) {
  // Many programs write names in UTF-8 without saying so.
  const filenameDecoder = (/** @type {Uint8Array} */ name) => new TextDecoder().decode(name);
  try {
    return unzipSync(bytes, { filter, filenameDecoder });
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

/**
 * fflate works a sum out only for a file that it is to pack.
 * @param {Uint8Array} content
 * @returns {number}
 */
function crcOf(content) {
  const file = new ZipPassThrough("");
  file.ondata = () => {};
  file.push(content, true);
  return file.crc;
}
