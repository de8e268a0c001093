// Puts the pieces of the map's layers into the document.

import { redraw } from "./redraw.js";

/** @import { Piece } from "./python/messages.js" */

const SVG = "http://www.w3.org/2000/svg";
const TOKEN_LAYERS = ["fallen", "tokens"];

/** @param {{ linked: (markup: string) => string }} pictures */
export function createPieces(pictures) {
  /** By layer and key. @type {Map<string, { element: SVGElement, place?: string }>} */
  const pieces = new Map();
  /** The tokens on the carried sheet, with where each was taken up. @type {Map<string, string>} */
  const lifted = new Map();
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {Piece} change */
  function paint([layer, key, markup, place]) {
    const name = `${layer} ${key}`;
    let piece = pieces.get(name);
    if (layer === "unexplored") clipToKnown(markup !== undefined);
    if (markup === undefined) {
      piece?.element.remove();
      pieces.delete(name);
      return;
    }
    const takenUpAt = TOKEN_LAYERS.includes(layer) ? lifted.get(key) : undefined;
    if (!piece) {
      piece = { element: document.createElementNS(SVG, "g") };
      byId(takenUpAt ? "carried" : `layer-${layer}`).append(piece.element);
      if (takenUpAt) piece.element.setAttribute("transform", takenUpAt);
      pieces.set(name, piece);
    }
    if (markup !== null) redraw(piece.element, pictures.linked(markup));
    if (!place) return;
    piece.place = place;
    if (!takenUpAt) piece.element.setAttribute("transform", place);
  }

  /**
   * Moves these tokens to the carried sheet, and any others back from it.
   * @param {string[]} ids
   */
  function lift(ids) {
    for (const id of new Set([...lifted.keys(), ...ids])) {
      const isWanted = ids.includes(id);
      if (isWanted === lifted.has(id)) continue;
      lifted.delete(id);
      for (const layer of TOKEN_LAYERS) {
        const { element, place } = pieces.get(`${layer} ${id}`) ?? {};
        if (!element || !place) continue;
        if (isWanted) lifted.set(id, place);
        element.setAttribute("transform", place);
        byId(isWanted ? "carried" : `layer-${layer}`).append(element);
      }
    }
  }

  function clear() {
    for (const { element } of pieces.values()) element.remove();
    pieces.clear();
    clipToKnown(false);
  }

  /**
   * Shadows and light stay off a team's fog. No other view pays for the clip.
   * @param {boolean} fogged
   */
  function clipToKnown(fogged) {
    byId("on-known-ground").setAttribute("clip-path", fogged ? "url(#known)" : "none");
  }

  return { paint, lift, clear };
}
