// Buttons, fields and keys. Each button and field carries the command that it sends.

const MAP_KEYS = /^(Shift\+)?(Arrow.*|Enter| )$/;
const REPEATING_KEYS = /Arrow|Page|Ctrl\+(Shift\+)?[zy]|^[-+=az]$/;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 16;
const TYPING_MS = 400;

/** Gives a function that sends whatever is being typed. */
export function watchControls(link, taps) {
  const dialog = document.getElementById("dialog");
  const map = document.getElementById("map");
  let pressed = null;
  let once = null;
  let typing = null;
  let timer;

  // A button that moves when pressed leaves another under the pointer.
  function isSecondClick(event) {
    if (!once || !event.detail || event.timeStamp - once.timeStamp > DOUBLE_CLICK_MS) return false;
    return Math.hypot(event.clientX - once.clientX, event.clientY - once.clientY) < DOUBLE_CLICK_PIXELS;
  }

  function sendValue(field) {
    clearTimeout(timer);
    typing = null;
    const value = field.type === "checkbox" ? field.checked : field.value.toWellFormed?.();
    link.send(...JSON.parse(field.dataset.set), value ?? field.value);
  }
  const sendTyped = () => typing?.isConnected && sendValue(typing);

  function onPress({ target }) {
    pressed = target;
    // The press may turn the panel, and this field with it, to another token.
    if (typing?.localName === "textarea") sendTyped();
  }
  document.addEventListener("pointerdown", onPress, true);
  document.addEventListener("click", (event) => {
    if (isSecondClick(event)) return event.preventDefault();
    // The tap that opened a dialog, or a drag out of one of its fields, must not close it.
    if (event.target === dialog && pressed === dialog) return link.send("dialog");
    const button = event.target.closest("[data-do]");
    if (!button) return;
    if ("once" in button.dataset) once = event;
    const command = JSON.parse(button.dataset.do);
    // Safari leaves the focus in a field when a button is tapped, and with it the value unsent.
    typing?.blur();
    taps.send(command);
    // Having picked a tool or clicked on to a turn, the keyboard's next stop is the map.
    if (command[0] === "tool" || command[0] === "add" || (command[0] === "next-turn" && event.detail)) {
      map.focus({ preventScroll: true });
      // A dialog hands the focus back to its button as it closes.
      if (dialog.open) link.painted().then(() => map.focus({ preventScroll: true }));
    }
  });

  document.addEventListener("change", ({ target }) => target.dataset.set && target.type !== "search" && sendValue(target));
  // A search and a live field answer, and notes are saved, while they are typed. Half a number or a name would not mean the same.
  document.addEventListener("input", ({ target }) => {
    if (target.type === "search") return link.send(...JSON.parse(target.dataset.set), target.value);
    if (target.dataset.live) {
      typing = target;
      return link.sendLatest(...JSON.parse(target.dataset.live), target.value.toWellFormed?.() ?? target.value);
    }
    if (target === typing || !target.dataset.set) return;
    clearTimeout(timer);
    typing = target;
    if (target.localName === "textarea") timer = setTimeout(sendTyped, TYPING_MS);
  });
  document.addEventListener("visibilitychange", () => document.hidden && sendTyped());
  // What is typed then replaces what was there, and is not added to it.
  document.addEventListener("focusin", ({ target }) => target.type === "text" && target.select());

  dialog.addEventListener("close", () => dialog.dataset.name && !dialog.open && link.send("dialog"));

  document.addEventListener("keydown", (event) => {
    const field = event.target.closest("input:not([type=checkbox]), textarea, select");
    if (field && event.key === "Escape" && !dialog.open) return map.focus();
    if (field || dialog.open || event.altKey || event.isComposing) return;
    const key = keyName(event);
    if (MAP_KEYS.test(key) && event.target !== map && event.target !== document.body) return;
    if (event.repeat && !REPEATING_KEYS.test(key)) return;
    if (key === "Ctrl+c" && String(getSelection())) return;
    if (!link.isBound(key)) return;
    event.preventDefault();
    link.send("key", key);
  });
  return sendTyped;
}

function keyName({ key, code, ctrlKey, metaKey, shiftKey }) {
  // On a keyboard in another script, letters go by where they are.
  const latin = /^[^\x00-\x7f]$/.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const name = latin.length === 1 ? latin.toLowerCase() : latin;
  const held = ctrlKey || metaKey;
  return `${held ? "Ctrl+" : ""}${shiftKey && (held || name.length > 1) ? "Shift+" : ""}${name}`;
}
