// Finding each other through Nostr relays. They carry only the encrypted handshake.

/** @import { Servers } from "./codes.js" */

/** @typedef {Awaited<ReturnType<typeof call>>} Call */

// So long after the two have exchanged addresses, no route between them is to be expected.
const CONNECTING_MS = 10_000;
// Nothing of ours goes over trystero's own channel.
const MOST_BYTES_ON_ITS_CHANNEL = 2000;

/**
 * Each call has a trystero of its own, and so new sockets and a new peer id. Nothing that is left
 * of an earlier one, here or on another device, can then hold it up.
 * @param {(name: "trystero") => Promise<any>} runPart
 * @param {{ secret: string, servers: Servers, isGm: boolean }} room
 * @param {(connection: RTCPeerConnection) => void} onConnection
 */
export async function call(runPart, { secret, servers, isGm }, onConnection) {
  const { joinRoom, getRelaySockets, pauseRelayReconnection } = await runPart("trystero");
  /** When each connection learned the other's addresses, until it connects. @type {Map<object, number>} */
  const trying = new Map();
  const began = Date.now();
  let isOver = false;

  class Watched extends RTCPeerConnection {
    /** @param {RTCSessionDescriptionInit} description */
    setRemoteDescription(description) {
      trying.set(this, Date.now());
      this.addEventListener(
        "connectionstatechange",
        () => this.connectionState === "connected" && trying.delete(this),
      );
      return super.setRemoteDescription(description);
    }
  }

  const urls = servers.relay ? [servers.relay] : undefined;
  const config = {
    appId: "defilade",
    password: secret,
    relayConfig: { urls, manualReconnection: true, warnOnRelayFailure: false },
    rtcConfig: urls || servers.turn ? { iceServers: iceServers(servers) } : {},
    rtcPolyfill: Watched,
    maxReceiveBytes: MOST_BYTES_ON_ITS_CHANNEL,
    // The builder adds this setting: spokes do not connect to each other.
    spoke: !isGm,
  };
  const room = joinRoom(config, secret);
  const leaveIfDone = () => isOver && !Object.keys(room.getPeers()).length && room.leave();
  room.onPeerLeave = leaveIfDone;
  room.onPeerJoin = (/** @type {string} */ id) => {
    const connection = room.getPeers()[id];
    if (isOver) connection.close();
    else onConnection(connection);
  };
  /** @returns {WebSocket[]} */
  const sockets = () => Object.values(getRelaySockets());

  return {
    age: () => Date.now() - began,
    hasRelay: () => sockets().some((socket) => socket.readyState === WebSocket.OPEN),
    isRefused: () => sockets().every((socket) => socket.readyState === WebSocket.CLOSED),
    hasFoundSomeone: () => trying.size > 0,
    isBlocked: () => [...trying.values()].some((since) => Date.now() - since > CONNECTING_MS),
    /** Lets go of the relays. Connections that have been made go on. */
    hangUp() {
      isOver = true;
      pauseRelayReconnection();
      for (const socket of sockets()) socket.close();
      leaveIfDone();
    },
  };
}

/**
 * page/state/servers.py tells people which these are.
 * @param {Servers} servers
 */
function iceServers(servers) {
  const { turn: urls, "turn-user": username, "turn-password": credential } = servers;
  return urls ? [{ urls, username, credential }] : [];
}
