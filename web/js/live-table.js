// The page's way in to a live table. The rest, in live/, is fetched when one is started or joined.

import { cutPicture } from "./cutter.js";
import { runPart } from "./parts.js";
import { becomeScreen } from "./screen/show.js";

/** @import { Link } from "./python/link.js" */
/** @import { Pieces } from "./pieces.js" */

/**
 * @typedef {object} Page
 * @property {Link} link
 * @property {any} pictures
 * @property {any} memory
 * @property {typeof runPart} runPart
 * @property {typeof cutPicture} cutPicture
 */

/** @typedef {{ effects: Record<string, Function>, greetNewWorker: () => void }} End */

const OF_THE_GM = `start-table change-invitation end-table offer-pairing take-reply remember-table
  to-device art-to-device hang-up`;
const OF_A_DEVICE = "join-table leave-table stop-calling new-invitation keep-copy to-gm";

/** Whether the address leads to someone else's table. No page in a frame follows it. */
export function isInvitation() {
  return /^#(table|pair)=/.test(location.hash) && parent === window;
}

/**
 * @param {Pick<Page, "link" | "pictures" | "memory"> & { camera: any, pieces: Pieces }} parts
 * @param {boolean} isInvited
 */
export function createLiveTable({ camera, pieces, ...parts }, isInvited) {
  const page = { ...parts, runPart, cutPicture };
  const { link, memory, pictures } = page;
  /** @type {Promise<End> | null} */
  let end = null;
  /** @type {ReturnType<typeof becomeScreen> | undefined} */
  let screen;

  /** @param {(end: End) => unknown} use In the order of the calls. */
  function withEnd(use) {
    end ??= runPart("live").then((live) => (isInvited ? live.sitAtTable : live.hostTable)(page));
    end.catch(() => {
      end = null;
    });
    return end
      .then(use)
      .catch((error) => link.host.send("complain", `Live table: ${error.message}`));
  }

  function asScreen() {
    screen ??= becomeScreen(camera, pieces, pictures);
    return screen;
  }

  /** @type {Record<string, Function>} */
  const effects = {
    "as-screen": (/** @type {any} */ frame) => asScreen().paint(frame, []),
    "screen-words": (/** @type {string} */ words) => asScreen().say(words),
    buzz: () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(200),
    "go-to-table"(/** @type {string} */ code) {
      history.replaceState(null, "", `${location.pathname}#${code}`);
      location.reload();
    },
    async scan() {
      try {
        const code = await (await runPart("scanner")).scan();
        if (code) link.send("take-code", code);
      } catch {
        link.send("complain", "The camera cannot be used here. Paste the code instead.");
      }
    },
  };
  for (const name of (isInvited ? OF_A_DEVICE : OF_THE_GM).split(/\s+/)) {
    effects[name] = (/** @type {unknown[]} */ ...rest) =>
      void withEnd((one) => one.effects[name](...rest));
  }

  return {
    effects,
    /** A device has told Python who it is, and given it its last copy, once this resolves. */
    seated: isInvited ? withEnd((one) => one.greetNewWorker()) : null,
    /** Goes on with the table that this tab was the GM's page of. */
    resume: () => !isInvited && memory.ofTab("hosting") && effects["start-table"](),
    greetNewWorker: () => end && withEnd((one) => one.greetNewWorker()),
  };
}
