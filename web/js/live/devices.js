// The GM's connections to devices. What one sends is limited in size and rate, and goes to Python
// as bytes to be checked, never as a command.

import { prove } from "./proof.js";
import { createTileCutter } from "./tiles-out.js";
import { openWire } from "./wire.js";

/** @import { Page } from "../live-table.js" */
/** @import { Identity } from "./proof.js" */
/** @import { Recipe } from "./tiles-out.js" */
/** @import { Bytes, Wire } from "./wire.js" */

// As in page/live/messages.py.
const REQUEST_BYTES = 16_000;
const MOST_DEVICES = 40;
// A device may send so many messages at once, and then one in each interval. More wait their turn.
const [BURST, INTERVAL_MS, MOST_WAITING] = [8, 200, 30];
const MOST_CHUNKS_PER_BEAT = 100;
// For a last message to get out.
const FAREWELL_MS = 1000;

/**
 * @param {Page} page
 * @param {() => Identity | undefined} identity
 * @param {{ onArrival: (wire: Wire) => void, onSilence: () => void }} table
 */
export function createDevices(page, identity, table) {
  const { link } = page;
  const tiles = createTileCutter(page);
  /** By the number that Python knows each by. @type {Map<number, { wire: Wire, hasSpoken: boolean }>} */
  const devices = new Map();
  let lastNumber = 0;

  /**
   * @param {RTCPeerConnection} connection
   * @param {boolean} isPaired Such a one cannot call again, so it is waited for while there is hope.
   */
  function add(connection, isPaired) {
    const number = ++lastNumber;
    /** @type {Bytes[]} */
    const waiting = [];
    let [dueAt, isPassing, hasProof] = [0, false, false];

    async function pass() {
      isPassing = true;
      for (let bytes = waiting.shift(); bytes; bytes = waiting.shift()) {
        dueAt = Math.max(dueAt, Date.now() - BURST * INTERVAL_MS) + INTERVAL_MS;
        if (dueAt > Date.now()) await new Promise((then) => setTimeout(then, dueAt - Date.now()));
        if (devices.has(number)) await link.sendBytes("from-device", bytes, number);
      }
      isPassing = false;
    }

    const wire = openWire(connection, {
      mostBytes: REQUEST_BYTES,
      mostChunks: MOST_CHUNKS_PER_BEAT,
      packs: true,
      async onHeard() {
        const own = identity();
        if (hasProof || !own) return;
        hasProof = true;
        wire.sendProof(await prove(own, connection));
        table.onArrival(wire);
      },
      onMessage(kind, bytes) {
        device.hasSpoken = true;
        if (kind !== "text" || waiting.push(bytes) > MOST_WAITING) wire.close();
        else if (!isPassing) pass();
      },
      onSilence() {
        if (isPaired) return;
        wire.close();
        table.onSilence();
      },
      onClose() {
        waiting.length = 0;
        tiles.forget(wire);
        if (devices.delete(number) && device.hasSpoken) link.send("device-left", number);
      },
    });
    const device = { wire, hasSpoken: false };
    devices.set(number, device);
    if (devices.size > MOST_DEVICES) closeTheSilent(wire);
    return wire;
  }

  /** @param {Wire | null} but Those that have not said who they are, whom Python cannot turn away. */
  function closeTheSilent(but) {
    for (const { wire, hasSpoken } of devices.values())
      if (!hasSpoken && wire !== but) wire.close();
  }

  return {
    add,
    closeTheSilent,
    effects: {
      /** @type {(number: number, text: string) => void} */
      "to-device": (number, text) => devices.get(number)?.wire.sendText(text),
      /** @type {(number: number, recipes: Recipe[]) => Promise<void>} */
      async "art-to-device"(number, recipes) {
        const wire = devices.get(number)?.wire;
        if (wire) await tiles.send(wire, recipes);
      },
      /** @type {(number: number, lastWords?: string) => void} */
      "hang-up"(number, lastWords) {
        const wire = devices.get(number)?.wire;
        if (!wire) return;
        devices.delete(number);
        tiles.forget(wire);
        if (lastWords) wire.sendText(lastWords);
        setTimeout(wire.close, lastWords ? FAREWELL_MS : 0);
      },
    },
  };
}
