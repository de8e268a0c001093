// Keeps the address of an embed's "Open in the editor" up to date. A middle click, a long press and
// "Copy link" all read it at once, and none of them is a click that could wait for Python.

/** @import { Link } from "./python/link.js" */

/**
 * Returns the function to call when the scene changes.
 * @param {Link} link
 */
export function keepEditorLink(link) {
  const anchor = () =>
    /** @type {HTMLAnchorElement | null} */ (document.getElementById("to-editor"));
  let address = "";
  let asked = 0;

  async function refresh() {
    asked += 1;
    address = (await link.host.send("editor-link")).result ?? address;
    asked -= 1;
    apply();
  }

  function apply() {
    const opener = anchor();
    if (opener && address && opener.href !== address) opener.href = address;
  }

  // The link has the shot too, which changes with a tap or a key, and is no change of the scene.
  for (const type of ["pointerup", "keyup"])
    addEventListener(type, (event) => isOnIt(event) || setTimeout(refresh));
  // Painting the header again puts the bare address back.
  for (const type of ["pointerdown", "focusin", "contextmenu"]) addEventListener(type, apply, true);
  addEventListener("click", async (event) => {
    if (!isOnIt(event)) return;
    apply();
    if (!asked) return;
    event.preventDefault();
    await refresh();
    open(address, "_blank", "noopener");
  });

  /** @param {Event} event */
  const isOnIt = ({ target }) => target instanceof Node && Boolean(anchor()?.contains(target));
  refresh();
  return refresh;
}
