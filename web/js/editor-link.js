// Keeps the address of an embed's "Open in the editor" up to date. A long press and "Copy link" read
// it at once, and cannot wait for Python as a click can.

/** @import { Link } from "./python/link.js" */

// Packing a scene takes a moment, so it waits for a pause in the reader's moves.
const PAUSE_MS = 300;

/**
 * Returns the function to call when the scene changes.
 * @param {Link} link
 */
export function keepEditorLink(link) {
  let address = "";
  // Counts the changes, and holds the count that the address is for.
  let [changes, addressed] = [1, 0];
  let timer = 0;

  async function refresh() {
    clearTimeout(timer);
    const now = changes;
    address = (await link.host.send("editor-link")).result ?? address;
    addressed = now;
    apply();
  }

  function outdate() {
    changes += 1;
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  }

  /** Painting the header again puts the bare address back. */
  function apply() {
    if (address) document.getElementById("to-editor")?.setAttribute("href", address);
  }

  /** @param {Event} event */
  const isOnIt = ({ target }) => target instanceof Element && Boolean(target.closest("#to-editor"));

  // The link has the shot too, which a tap or a key changes without changing the scene.
  for (const type of ["pointerup", "keyup"])
    addEventListener(type, (event) => isOnIt(event) || outdate());
  for (const type of [
    "pointerover",
    "pointerdown",
    "focusin",
    "contextmenu",
    "click",
    "auxclick",
  ]) {
    addEventListener(type, async (event) => {
      if (!isOnIt(event)) return;
      apply();
      if (addressed === changes) return;
      const opens = type.endsWith("click") && /** @type {MouseEvent} */ (event).button < 2;
      if (opens) event.preventDefault();
      await refresh();
      if (opens) open(address, "_blank", "noopener");
    });
  }
  refresh();
  return outdate;
}
