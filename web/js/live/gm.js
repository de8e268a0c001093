// The GM's browser at her live table: it is found, and carries what Python and the devices say.

import { keepAwake, onReturn } from "./awake.js";
import { describe, invitationOf, newSecret, takeDescription } from "./codes.js";
import { createDevices } from "./devices.js";
import { newIdentity } from "./proof.js";
import { call } from "./relays.js";

/** @import { End, Page } from "../live-table.js" */
/** @import { Servers } from "./codes.js" */
/** @import { Identity } from "./proof.js" */
/** @import { Call } from "./relays.js" */
/** @import { Wire } from "./wire.js" */

/**
 * What the browser keeps of it. With no `servers` it calls nobody. `saved` is Python's.
 * @typedef {{ identity: Identity, secret: string, servers: Servers | null, saved: string }} Table
 */

const RELAY_PATIENCE_MS = 10_000;
const PAIRING_PATIENCE_MS = 15_000;
// A page that is reloading lets go of its lock sooner than this.
const LOCK_PATIENCE_MS = 2000;

/**
 * @param {Page} page
 * @returns {End}
 */
export function hostTable(page) {
  const { link, memory } = page;
  /** @type {Table | null} */
  let table = null;
  /** @type {Promise<Call> | null} */
  let calling = null;
  /** @type {Wire | null} */
  let pairing = null;
  /** @type {string | null} */
  let trouble = null;
  /** What to undo when it ends. @type {(() => void)[]} */
  let held = [];
  // Starting awaits the browser, and a second tap must not start a second table meanwhile.
  let turn = Promise.resolve();

  const devices = createDevices(page, () => table?.identity, {
    onArrival(wire) {
      if (trouble !== "no-relay") report(null);
      if (wire !== pairing) return;
      pairing = null;
      link.host.send("pairing-code", "");
    },
    onSilence: callAgain,
  });

  /** @param {string | null} now */
  function report(now) {
    if (now !== trouble) link.host.send("table-trouble", now);
    trouble = now;
  }

  function keep() {
    memory.shared("table", table && JSON.stringify(table));
    memory.ofTab("hosting", table && "yes");
  }

  function callAgain() {
    calling?.then((old) => old.hangUp()).catch(() => {});
    calling = null;
    if (!table?.servers) return;
    const room = { secret: table.secret, servers: table.servers, isGm: true };
    calling = call(page.runPart, room, (connection) => devices.add(connection, false));
    calling.catch(() => report("no-relay"));
  }

  async function watchRelays() {
    const now = await calling?.catch(() => null);
    if (!now) return callAgain();
    if (now.isBlocked()) report("no-route");
    else if (now.hasRelay()) return trouble === "no-relay" && report(null);
    else if (now.age() > RELAY_PATIENCE_MS) report("no-relay");
    else return;
    callAgain();
  }

  /** @param {Servers | null} [servers] Those of the last start, if they are left out. */
  async function start(servers) {
    trouble = null;
    if (servers && !crypto.subtle) return report("insecure");
    if (!table) {
      const unlock = await lock(`defilade:${memory.place}:table`);
      if (!unlock) {
        memory.ofTab("hosting", null);
        return report("elsewhere");
      }
      const kept = JSON.parse(memory.shared("table"));
      if (!kept && servers === undefined) return unlock();
      table = kept ?? { identity: await newIdentity(), secret: newSecret(), saved: "" };
      const watching = setInterval(watchRelays, 2000);
      held = [unlock, keepAwake(), () => clearInterval(watching)];
    }
    if (table && servers !== undefined) table.servers = servers;
    open();
  }

  function open() {
    if (!table) return;
    const { secret, identity, servers, saved } = table;
    keep();
    link.host.send(
      "table-opened",
      saved,
      servers ? invitationOf(secret, identity.id, servers) : "",
    );
    callAgain();
  }

  async function offerPairing() {
    if (!table) await start(null);
    if (!table) return;
    report(null);
    pairing?.close();
    pairing = devices.add(new RTCPeerConnection(), true);
    link.host.send(
      "pairing-code",
      `pair=${table.identity.id}.${await describe(pairing.connection)}`,
    );
  }

  /** @param {string} code */
  async function takeReply(code) {
    const wire = pairing;
    if (wire?.connection.signalingState !== "have-local-offer") return;
    try {
      await takeDescription(wire.connection, "answer", code.slice("reply=".length));
    } catch {
      return link.host.send("complain", "That reply is cut short or damaged. Try it again.");
    }
    const giveUp = () => wire === pairing && offerPairing().then(() => report("no-pair"));
    setTimeout(giveUp, PAIRING_PATIENCE_MS);
  }

  /** @type {(work: (argument: any) => unknown) => (argument: any) => Promise<unknown>} */
  const inTurn = (work) => (argument) => {
    const done = turn.then(() => work(argument));
    turn = done.then(
      () => {},
      () => {},
    );
    return done;
  };

  onReturn(callAgain);
  return {
    // Its checkpoint has the seats.
    greetNewWorker() {},
    effects: {
      ...devices.effects,
      "start-table": inTurn(start),
      "offer-pairing": inTurn(offerPairing),
      "take-reply": takeReply,
      "remember-table"(/** @type {string} */ saved) {
        if (!table || !saved) return;
        table.saved = saved;
        keep();
      },
      "change-invitation"() {
        if (table) table.secret = newSecret();
        devices.closeTheSilent(pairing);
        open();
      },
      "end-table"() {
        [table, pairing, trouble] = [null, null, null];
        devices.closeTheSilent(null);
        for (const undo of held.splice(0)) undo();
        keep();
        callAgain();
      },
    },
  };
}

/**
 * @param {string} name
 * @returns {Promise<(() => void) | null>} What lets go of it, or null if another tab has it.
 */
function lock(name) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(() => {});
    const hold = () => new Promise((release) => resolve(() => release(null)));
    navigator.locks
      .request(name, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold)
      .catch((error) => resolve(error.name === "SecurityError" ? () => {} : null));
  });
}
