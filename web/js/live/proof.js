// How a device knows the GM's page from a player's, who has the invitation too. Her id is the hash
// of her public key, and she signs the certificates of both ends of the very connection.

import { newSecret, toText } from "./codes.js";

/** @typedef {{ id: string, key?: JsonWebKey, publicKey?: number[] }} Identity */

const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const KEY_BYTES = 65;
// A page on plain HTTP cannot sign. It can only pair by code, where the code itself is the proof.
const UNSIGNED = "~";

/** @returns {Promise<Identity>} */
export async function newIdentity() {
  if (!crypto.subtle) return { id: UNSIGNED + newSecret() };
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  const key = await crypto.subtle.exportKey("jwk", pair.privateKey);
  return { id: await idOf(publicKey), key, publicKey: [...publicKey] };
}

/** @type {(identity: Identity, connection: RTCPeerConnection) => Promise<Uint8Array>} */
export async function prove({ key, publicKey = [] }, { localDescription, remoteDescription }) {
  if (!key) return new Uint8Array();
  const signer = await crypto.subtle.importKey("jwk", key, CURVE, false, ["sign"]);
  const signature = await crypto.subtle.sign(
    CURVE,
    signer,
    ends(localDescription, remoteDescription),
  );
  return new Uint8Array([...publicKey, ...new Uint8Array(signature)]);
}

/** @type {(id: string, proof: Uint8Array<ArrayBuffer>, connection: RTCPeerConnection) => Promise<boolean>} */
export async function isProved(id, proof, { localDescription, remoteDescription }) {
  if (id.startsWith(UNSIGNED) || !crypto.subtle) return true;
  const [publicKey, signature] = [proof.slice(0, KEY_BYTES), proof.slice(KEY_BYTES)];
  if ((await idOf(publicKey)) !== id) return false;
  const key = await crypto.subtle.importKey("raw", publicKey, CURVE, false, ["verify"]);
  return crypto.subtle.verify(CURVE, key, signature, ends(remoteDescription, localDescription));
}

/** @param {Uint8Array<ArrayBuffer>} publicKey */
async function idOf(publicKey) {
  return toText(new Uint8Array(await crypto.subtle.digest("SHA-256", publicKey), 0, 16));
}

/**
 * Every fingerprint counts, so that nobody can list hers beside their own.
 * @param {(RTCSessionDescription | null)[]} descriptions The GM's, then the device's.
 */
function ends(...descriptions) {
  const prints = descriptions.map((one) => [
    ...new Set(one?.sdp.toLowerCase().match(/fingerprint:[^\r\n]*/g)),
  ]);
  return new TextEncoder().encode(JSON.stringify(["defilade", ...prints]));
}
