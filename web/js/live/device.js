// A player's browser at a live table: it finds the GM's page, again and again, and hears only that.

import { keepAwake, onReturn } from "./awake.js";
import { describe, newSecret, readCode, takeDescription } from "./codes.js";
import { isProved } from "./proof.js";
import { call } from "./relays.js";
import { createTileJoiner } from "./tiles-in.js";
import { openWire } from "./wire.js";

/** @import { End, Page } from "../live-table.js" */
/** @import { Call } from "./relays.js" */
/** @import { Wire } from "./wire.js" */

const MOST_BYTES = 50_000_000;
const MOST_PROOF_BYTES = 200;
// How long a call may come to nothing before the player is told why, and it is made again.
const PATIENCE_MS = 14_000;
const AFTER_REFUSAL_MS = 4000;
// While a relay listens, the GM's page is heard when it returns.
const WHILE_LISTENING_MS = 60_000;

/**
 * @param {Page} page
 * @returns {End}
 */
export function sitAtTable(page) {
  const { link, memory } = page;
  let code = readCode(location.hash.slice(1));
  const [seatName, copyName] = [`seat:${code?.gm}`, `copy:${code?.gm}`];
  const known = JSON.parse(memory.shared(seatName));
  const seat = known ?? { key: newSecret(), name: "", isScreen: false };
  const tiles = createTileJoiner(page);
  /** The one that has proved to lead to the GM's page. @type {Wire | null} */
  let gm = null;
  /** @type {Promise<Call> | null} */
  let calling = null;
  let [reach, reply] = [code ? "unasked" : "damaged", ""];
  let [isWanted, lostAt] = [false, 0];
  /** @type {string | null} */
  let copy = memory.ofTab(copyName);

  /** @type {(now: string, replyCode?: string) => void} */
  function report(now, replyCode = "") {
    if (now !== reach) link.host.send("reached", now, replyCode);
    [reach, reply] = [now, replyCode];
  }

  function stopCalling() {
    calling?.then((old) => old.hangUp()).catch(() => {});
    calling = null;
  }

  function callAgain() {
    if (!isWanted || gm || !code?.secret) return;
    stopCalling();
    calling = call(
      page.runPart,
      { secret: code.secret, servers: code.servers, isGm: false },
      listen,
    );
    calling.catch(() => report("no-relay"));
  }

  async function watchTheCall() {
    const now = await calling?.catch(() => null);
    if (!now) return callAgain();
    if (gm) return;
    const why = now.hasFoundSomeone() ? "no-route" : now.hasRelay() ? "no-gm" : "no-relay";
    const isRefused = why === "no-relay" && now.isRefused() && now.age() > AFTER_REFUSAL_MS;
    const isOverdue = now.age() > PATIENCE_MS;
    if (isRefused || isOverdue || (reach === "calling" && Date.now() - lostAt > PATIENCE_MS))
      report(why);
    if (isRefused || (why === "no-gm" ? now.age() > WHILE_LISTENING_MS : isOverdue)) callAgain();
  }

  function lose() {
    [gm, lostAt] = [null, Date.now()];
    report(code?.secret ? "calling" : "unpaired");
    callAgain();
  }

  /** @param {RTCPeerConnection} connection Nothing is said on it, or taken from it, without proof. */
  function listen(connection) {
    let isHers = false;
    const owner = {
      mostBytes: MOST_PROOF_BYTES,
      packs: false,
      // A paired one may come back from a silence.
      onHeard: () => isHers && take(),
      /** @type {Parameters<typeof openWire>[1]["onMessage"]} */
      async onMessage(kind, bytes) {
        if (wire === gm && kind === "text") link.sendBytes("from-gm", bytes);
        else if (wire === gm && kind === "art") tiles.take(bytes);
        else if (!isHers && kind === "proof") {
          isHers = await isProved(code?.gm ?? "", bytes, connection).catch(() => false);
          if (isHers) take();
          else wire.close();
        }
      },
      onSilence: () => (code?.secret ? wire.close() : wire === gm && lose()),
      onClose: () => (wire === gm || reach === "pairing") && lose(),
    };
    const wire = openWire(connection, owner);

    function take() {
      if (gm || !isWanted || wire.isClosed()) return wire === gm || wire.close();
      [gm, owner.mostBytes] = [wire, MOST_BYTES];
      stopCalling();
      report("connected");
    }
  }

  async function join() {
    [isWanted, lostAt] = [true, Date.now()];
    if (seat.isScreen) keepAwake();
    if (code?.secret) {
      isWanted = Boolean(crypto.subtle);
      report(isWanted ? "calling" : "insecure");
      return callAgain();
    }
    if (!code?.offer) return report("unpaired");
    // The offer is good for one connection, and a reload must not try it again.
    history.replaceState(null, "", `#pair=${code.gm}`);
    const connection = new RTCPeerConnection();
    try {
      await takeDescription(connection, "offer", code.offer);
      listen(connection);
      report("pairing", `reply=${await describe(connection)}`);
    } catch {
      report("damaged");
    }
  }

  /** @param {boolean} forgets Whether the seat and the copy go too. */
  function stop(forgets) {
    const wire = gm;
    [isWanted, gm] = [false, null];
    stopCalling();
    wire?.close();
    report("unasked");
    if (!forgets) return;
    copy = null;
    memory.shared(seatName, null);
    memory.ofTab(copyName, null);
  }

  setInterval(watchTheCall, 1000);
  onReturn(callAgain);
  return {
    greetNewWorker() {
      const { relay = "", turn = "" } = code?.servers ?? {};
      link.host.send("invited", seat.key, seat.name, seat.isScreen, relay, turn, !code?.secret);
      if (copy) link.sendBytes("from-gm", new TextEncoder().encode(copy));
      tiles.tellAgain();
      if (known && reach === "unasked" && !lostAt) join();
      else link.host.send("reached", reach, reply);
    },
    effects: {
      /** @type {(name: string, isScreen: boolean) => Promise<void>} */
      async "join-table"(name, isScreen) {
        if (isWanted) return;
        memory.shared(seatName, JSON.stringify(Object.assign(seat, { name, isScreen })));
        await join();
      },
      "to-gm": (/** @type {string} */ text) => gm?.sendText(text),
      "stop-calling": stop,
      async "leave-table"() {
        // For its last message to get out.
        if (gm) await new Promise((then) => setTimeout(then, 300));
        stop(true);
        history.replaceState(null, "", location.pathname);
        location.reload();
      },
      "keep-copy"(/** @type {string} */ text) {
        copy = text;
        memory.ofTab(copyName, text);
      },
      "new-invitation"(/** @type {string} */ text) {
        const next = readCode(text);
        if (!(code?.secret && next?.secret && next.gm === code.gm)) return;
        code = next;
        history.replaceState(null, "", `#${text}`);
      },
    },
  };
}
