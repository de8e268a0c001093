// Keeps dragged tokens under the finger, on a sheet of their own. Moving that sheet waits for no
// answer, and has the browser paint nothing again.

/** @typedef {ReturnType<typeof createCarry>} Carry */

/** @param {{ lift: (ids: string[]) => void }} pieces */
export function createCarry(pieces) {
  const sheet = /** @type {HTMLElement} */ (document.getElementById("carried"));
  // Counts the drags, so that the end of one cannot put down the tokens of the next.
  let drag = 0;
  let isCarrying = false;

  return {
    /** @param {string[]} ids A guess, until Python says which they are. */
    begin(ids) {
      pieces.lift([]);
      pieces.lift(ids);
      [drag, isCarrying] = [drag + 1, true];
    },

    /** @param {string[]} ids */
    correct(ids) {
      if (isCarrying) pieces.lift(ids);
    },

    /** @type {(dx: number, dy: number) => void} In pixels, from where the press began. */
    follow(dx, dy) {
      sheet.style.transform = `translate(${dx}px, ${dy}px)`;
    },

    /** @param {Promise<unknown>} landed Until then they stay where they were let go. */
    async end(landed) {
      const ending = drag;
      isCarrying = false;
      await landed;
      if (ending === drag) pieces.lift([]);
    },
  };
}
