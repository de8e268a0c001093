// Keeps dragged tokens under the finger, on a sheet of their own. Moving that sheet waits for no
// answer, and has the browser paint nothing again.

/** @import { Hold, Pieces } from "./pieces.js" */

/** @typedef {ReturnType<typeof createCarry>} Carry */

/**
 * @param {Pieces} pieces
 * @param {(dx: number, dy: number) => number[]} toSquares
 */
export function createCarry(pieces, toSquares) {
  const sheet = /** @type {HTMLElement} */ (document.getElementById("carried"));
  /** The tokens that are carried, or have been let go and are waiting to land. @type {Map<string, Hold>} */
  const holds = new Map();
  let isCarrying = false;
  let offset = [0, 0];

  /** @type {(id: string, hold: Hold | null) => void} */
  function setHold(id, hold) {
    if (hold) holds.set(id, hold);
    else holds.delete(id);
    pieces.holdToken(id, hold);
  }

  /** @param {string[]} ids These are carried, and no others. */
  function lift(ids) {
    if (!isCarrying) return;
    for (const [id, { isCarried }] of holds) if (isCarried && !ids.includes(id)) setHold(id, null);
    for (const id of ids.filter((id) => !holds.get(id)?.isCarried)) {
      // One that has yet to land is taken up where it is seen.
      const place = holds.get(id)?.place ?? pieces.placeOfToken(id);
      if (place) setHold(id, { place, isCarried: true });
    }
  }

  return {
    /** @param {string[]} ids A guess, until Python says which they are. */
    begin(ids) {
      isCarrying = true;
      lift(ids);
    },
    correct: lift,

    /** @type {(dx: number, dy: number) => void} In pixels, from where the press began. */
    follow(dx, dy) {
      offset = [dx, dy];
      sheet.style.transform = `translate(${dx}px, ${dy}px)`;
    },

    /** @param {Promise<unknown>} landed Until then they stay where they were let go. */
    end(landed) {
      isCarrying = false;
      const shift = `translate(${toSquares(offset[0], offset[1]).join(" ")})`;
      for (const [id, { place, isCarried }] of holds) {
        if (!isCarried) continue;
        const hold = { place: `${shift} ${place}`, isCarried: false };
        setHold(id, hold);
        landed.then(() => holds.get(id) === hold && setHold(id, null));
      }
    },
  };
}
