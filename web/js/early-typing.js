// Takes what is typed between a tap and the field that Python shows for it. A tablet brings out its
// keyboard for the stand-in, during the tap, and keeps it for the real field.

/** @import { Link } from "./python/link.js" */
/** @import { Command } from "./python/messages.js" */

// A finger's click comes this long after it lifts, at most, and takes the focus back to the map.
const CLICK_WITHIN_MS = 400;

/** @param {Link} link */
export function createEarlyTyping(link) {
  const standIn = Object.assign(document.createElement("input"), {
    id: "stand-in",
    ariaLabel: "Words",
  });
  // Whether the user has pressed Enter in it, or left it.
  let isFinished = false;
  standIn.addEventListener("change", () => {
    isFinished = true;
  });

  return {
    /**
     * Call at the tap, after its command has been sent.
     * @param {Command} [command] Takes the words if they are finished before the field shows.
     */
    async expect(command) {
      const before = document.activeElement;
      [standIn.value, standIn.dataset.set, isFinished] = [
        "",
        command ? JSON.stringify(command) : "",
        false,
      ];
      (document.querySelector("dialog[open]") ?? document.body).append(standIn);
      standIn.focus({ preventScroll: true });
      await link.painted();
      // After `moveTo`, which waits for the same frame.
      setTimeout(() => {
        standIn.value = "";
        if (document.activeElement === standIn && before instanceof HTMLElement) before.focus();
        standIn.remove();
        isFinished = false;
      });
    },

    /** @param {string} id */
    async moveTo(id) {
      const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById(id));
      const focus = () => [field()?.focus(), field()?.select()];
      const wasSent = () => isFinished && Boolean(standIn.dataset.set);
      if (wasSent()) return;
      await link.painted();
      if (wasSent()) return;
      const [words, isWhole] = [standIn.value, isFinished];
      standIn.value = "";
      focus();
      if (words) document.execCommand("insertText", false, words);
      else
        addEventListener("click", focus, {
          once: true,
          signal: AbortSignal.timeout(CLICK_WITHIN_MS),
        });
      if (isWhole) field()?.blur();
    },
  };
}
