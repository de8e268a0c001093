// Invitations and pairing codes. Both follow the # of an address, which no host is ever sent.

import { pack, unpack } from "./wire.js";

/** @typedef {{ relay: string, turn: string, "turn-user": string, "turn-password": string }} Servers */

/**
 * `gm` is the id of the GM's page. An invitation has a `secret`, and a pairing code an `offer`.
 * @typedef {{ gm: string, secret?: string, servers: Servers, offer?: string }} Code
 */

const SERVERS = /** @type {const} */ (["relay", "turn", "turn-user", "turn-password"]);
const LONGEST_DESCRIPTION = 20_000;

/** 128 random bits. */
export function newSecret() {
  return toText(crypto.getRandomValues(new Uint8Array(16)));
}

/** @type {(secret: string, gm: string, servers: Servers) => string} */
export function invitationOf(secret, gm, servers) {
  const named = SERVERS.filter((name) => servers[name]).map((name) => [name, servers[name]]);
  // A full stop at the end of a link is taken for the end of a sentence.
  const rest = String(new URLSearchParams(named)).replace(/\.$/, "%2E");
  return `table=${secret}.${gm}${rest && "&"}${rest}`;
}

/**
 * @param {string} text
 * @returns {Code | null} Null if it is damaged.
 */
export function readCode(text) {
  const fields = new URLSearchParams(text.replace(/[.,)]+$/, ""));
  const servers = /** @type {Servers} */ (
    Object.fromEntries(SERVERS.map((name) => [name, fields.get(name) ?? ""]))
  );
  const invited = /^([\w-]{22})\.([\w-]{22})$/.exec(fields.get("table") ?? "");
  if (invited) return { secret: invited[1], gm: invited[2], servers };
  const paired = /^(~?[\w-]{22})(?:\.([\w-]+))?$/.exec(fields.get("pair") ?? "");
  return paired && { gm: paired[1], offer: paired[2], servers };
}

/**
 * Returns a connection's own description as short text, once it has found its addresses.
 * @param {RTCPeerConnection} connection
 */
export async function describe(connection) {
  await connection.setLocalDescription();
  await new Promise((resolve) => {
    const look = () => connection.iceGatheringState === "complete" && resolve(null);
    connection.addEventListener("icegatheringstatechange", look);
    setTimeout(resolve, 3000);
    look();
  });
  return toText(pack(new TextEncoder().encode(connection.localDescription?.sdp)));
}

/**
 * Gives a connection the other end's description. Rejects if the text is damaged.
 * @type {(connection: RTCPeerConnection, type: "offer" | "answer", text: string) => Promise<void>}
 */
export async function takeDescription(connection, type, text) {
  const sdp = new TextDecoder().decode(unpack(fromText(text), LONGEST_DESCRIPTION));
  await connection.setRemoteDescription({ type, sdp });
}

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function fromText(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}
