// Puts a frame from Python into the document.

import { Idiomorph } from "../vendor/idiomorph.js";
import { drawQrCode } from "./qr.js";
import { redraw } from "./redraw.js";

const MOST_OPTIONS_MATCHED = 60;

export function createPainter(pictures, pieces) {
  const [dialog, map, stage, panel, details] = ["dialog", "map", "stage", "panel", "details"].map((id) =>
    document.getElementById(id),
  );
  let typing = null;
  let acting;
  document.addEventListener("input", (event) => (typing = event.target), true);
  document.addEventListener("change", () => (typing = null), true);

  function paintRegion(element, markup) {
    if (element.id === "headline") return redraw(element, markup);
    // Written anew, so that a screen reader reads all of it.
    if (element.id === "announcer") {
      element.innerHTML = markup;
      return;
    }
    let options = null;
    Idiomorph.morph(element, pictures.linked(markup), {
      morphStyle: "innerHTML",
      ignoreActiveValue: typing === document.activeElement,
      callbacks: {
        beforeAttributeUpdated: (name, node) => !(name === "open" && node.localName === "details"),
        // Matching options one by one takes the square of their number, so long lists are swapped.
        beforeNodeMorphed(old, fresh) {
          if (old.localName !== "select" || fresh.length <= MOST_OPTIONS_MATCHED) return;
          options = [...fresh.children];
          [old, fresh].forEach((select) => select.replaceChildren());
        },
        afterNodeMorphed(old) {
          if (old.localName !== "select" || !options) return;
          old.append(...options);
          old.selectedIndex = Math.max(0, [...old.options].findIndex((one) => one.defaultSelected));
          options = null;
        },
      },
    });
  }

  function showDialog(name, isCurrent) {
    const changed = setData(dialog, "name", name);
    // The browser closes a dialog at Escape, and a frame from before that must not reopen it.
    if (!changed && !isCurrent) return;
    if (name && !dialog.open) dialog.showModal();
    else if (name && changed) dialog.querySelector("button").focus();
    else if (!name && dialog.open) dialog.close();
  }

  // Whose turn it is may be scrolled away.
  function revealTurn() {
    const row = details.querySelector("[aria-current]");
    if (row?.id !== acting) row?.scrollIntoView({ block: "nearest" });
    acting = row?.id;
  }

  return function paint({ layers, regions, state }, isCurrent) {
    layers.forEach(pieces.paint);
    for (const [id, markup] of Object.entries(regions)) {
      paintRegion(document.getElementById(id), markup);
    }
    showDialog(state.dialog, isCurrent);
    if (regions.dialog) drawQrCode(document.getElementById("qr"));
    setData(map, "tool", state.tool);
    setData(stage, "inView", state.inView);
    setData(document.documentElement, "page", state.page);
    setData(document.documentElement, "fighting", state.fighting);
    setData(panel, "stale", state.hurried);
    if (setData(details, "subject", state.subject)) details.scrollTop = 0;
    if (regions.details) revealTurn();
  };
}

// Setting an attribute to what it already is still costs a style pass.
function setData(element, name, value) {
  const changed = element.dataset[name] !== String(value);
  if (changed) element.dataset[name] = value;
  return changed;
}
