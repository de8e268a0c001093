// Messages of any size over one WebRTC connection, however it was made, and word of when it fails.

import { deflateSync, inflateSync } from "../../vendor/fflate.js";
import { joined } from "../pictures.js";

/** @typedef {ReturnType<typeof openWire>} Wire */
/** @typedef {"text" | "art" | "proof"} Kind */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

// A chunk's first byte. MORE is added while its message goes on.
const [BEAT, ECHO, TEXT, PACKED_TEXT, ART, PROOF, MORE] = [0, 1, 2, 3, 4, 5, 128];
/** @type {Record<number, Kind>} */
const KINDS = { [TEXT]: "text", [PACKED_TEXT]: "text", [ART]: "art", [PROOF]: "proof" };
// Both ends open it under this number, so it needs no handshake of its own.
const CHANNEL = 16;
const CHUNK_BYTES = 16_000;
const WORTH_PACKING_BYTES = 400;
// Art is held back while this much waits to be sent, so that a move never queues behind much.
const MOST_BUFFERED_BYTES = 64_000;
const BEAT_MS = 2000;
// They are counted and not timed, so that a page that has slept does not blame the other.
const MOST_UNANSWERED_BEATS = 3;

/**
 * @param {RTCPeerConnection} connection
 * @param {object} owner
 * @param {number} owner.mostBytes Of one message. The wire is closed on a longer one.
 * @param {number} [owner.mostChunks] From one beat to the next.
 * @param {boolean} owner.packs Whether it may pack what it sends. The other end then may not.
 * @param {() => void} owner.onHeard At the first word, and at the first after a silence.
 * @param {(kind: Kind, bytes: Bytes) => void} owner.onMessage
 * @param {() => void} owner.onSilence
 * @param {() => void} owner.onClose
 */
export function openWire(connection, owner) {
  const channel = connection.createDataChannel("table", { negotiated: true, id: CHANNEL });
  channel.binaryType = "arraybuffer";
  channel.bufferedAmountLowThreshold = MOST_BUFFERED_BYTES / 2;
  /** Chunks that wait to be sent, the urgent and the others. @type {Bytes[][]} */
  const queues = [[], []];
  /** The chunks of each kind's unfinished message. @type {Map<number, Bytes[]>} */
  const arriving = new Map();
  let [unanswered, chunks, isHeard, isClosed] = [0, 0, false, false];

  function flush() {
    while (channel.readyState === "open" && channel.bufferedAmount < MOST_BUFFERED_BYTES) {
      const chunk = queues[0].shift() ?? queues[1].shift();
      if (!chunk) return;
      channel.send(chunk);
    }
  }

  /** @type {(code: number, bytes?: Uint8Array) => void} */
  function send(code, bytes = new Uint8Array()) {
    for (let at = 0; !at || at < bytes.length; at += CHUNK_BYTES) {
      const part = bytes.subarray(at, at + CHUNK_BYTES);
      const chunk = new Uint8Array(part.length + 1);
      chunk[0] = at + CHUNK_BYTES < bytes.length ? code + MORE : code;
      chunk.set(part, 1);
      queues[code === ART ? 1 : 0].push(chunk);
    }
    flush();
  }

  /** @param {Bytes} chunk Throws if no page of ours would have sent it. */
  function receive(chunk) {
    const code = chunk[0] % MORE;
    if (++chunks > (owner.mostChunks ?? Number.POSITIVE_INFINITY)) throw new Error("too fast");
    if (code === BEAT) send(ECHO);
    unanswered = 0;
    if (!isHeard) {
      isHeard = true;
      owner.onHeard();
    }
    if (code === BEAT || code === ECHO) return;
    if (!KINDS[code] || (code === PACKED_TEXT && owner.packs)) throw new Error("unknown kind");
    const parts = [...(arriving.get(code) ?? []), chunk.subarray(1)];
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const isUnfinished = chunk[0] >= MORE;
    if (size > owner.mostBytes || (isUnfinished && chunk.length <= CHUNK_BYTES))
      throw new Error("wrong size");
    arriving.set(code, isUnfinished ? parts : []);
    if (isUnfinished) return;
    const bytes = joined(parts);
    owner.onMessage(KINDS[code], code === PACKED_TEXT ? unpack(bytes, owner.mostBytes) : bytes);
  }

  function beat() {
    chunks = 0;
    if (["failed", "closed"].includes(connection.connectionState)) return close();
    if (channel.readyState !== "open") return;
    send(BEAT);
    if (++unanswered !== MOST_UNANSWERED_BEATS + 1) return;
    isHeard = false;
    owner.onSilence();
  }

  function close() {
    if (isClosed) return;
    isClosed = true;
    clearInterval(beating);
    connection.close();
    owner.onClose();
  }

  const beating = setInterval(beat, BEAT_MS);
  channel.onopen = () => send(BEAT);
  channel.onbufferedamountlow = flush;
  channel.onclose = close;
  channel.onmessage = ({ data }) => {
    try {
      if (!isClosed) receive(new Uint8Array(data instanceof ArrayBuffer ? data : []));
    } catch {
      close();
    }
  };
  if (channel.readyState === "open") queueMicrotask(() => send(BEAT));

  return {
    connection,
    close,
    isClosed: () => isClosed,
    /** @param {string} text */
    sendText(text) {
      const bytes = new TextEncoder().encode(text);
      if (owner.packs && bytes.length > WORTH_PACKING_BYTES) send(PACKED_TEXT, pack(bytes));
      else send(TEXT, bytes);
    },
    /** @param {Uint8Array} bytes */
    sendArt: (bytes) => send(ART, bytes),
    /** @param {Uint8Array} bytes */
    sendProof: (bytes) => send(PROOF, bytes),
  };
}

/**
 * Deflates them, after four bytes that give their length.
 * @param {Uint8Array} bytes
 */
export function pack(bytes) {
  const deflated = deflateSync(bytes);
  const packed = new Uint8Array(4 + deflated.length);
  new DataView(packed.buffer).setUint32(0, bytes.length);
  packed.set(deflated, 4);
  return packed;
}

/** @type {(packed: Bytes, mostBytes: number) => Bytes} */
export function unpack(packed, mostBytes) {
  const length = new DataView(packed.buffer, packed.byteOffset).getUint32(0);
  if (length > mostBytes) throw new Error("too long");
  return inflateSync(packed.subarray(4), { out: new Uint8Array(length) });
}
