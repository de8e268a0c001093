// Puts the pieces of the map's layers into the document.

import { redraw } from "./redraw.js";

/** @import { Piece } from "./python/messages.js" */

/** @typedef {{ place: string, isCarried: boolean }} Hold */
/** @typedef {ReturnType<typeof createPieces>} Pieces */

const SVG = "http://www.w3.org/2000/svg";
const TOKEN_LAYERS = ["fallen", "tokens"];

/** @param {{ linked: (markup: string) => string }} pictures */
export function createPieces(pictures) {
  /** By layer and key. @type {Map<string, { element: SVGElement, place?: string }>} */
  const pieces = new Map();
  /** By the token's id. @type {Map<string, Hold>} */
  const held = new Map();
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {Piece} change */
  function paint([layer, key, markup, at]) {
    const name = `${layer} ${key}`;
    let piece = pieces.get(name);
    if (layer === "unexplored") clipToKnown(markup !== undefined);
    if (markup === undefined) {
      piece?.element.remove();
      pieces.delete(name);
      return;
    }
    const isNew = !piece;
    if (!piece) {
      piece = { element: document.createElementNS(SVG, "g") };
      byId(`layer-${layer}`).append(piece.element);
      pieces.set(name, piece);
    }
    if (markup !== null) redraw(piece.element, pictures.linked(markup));
    piece.place = at ?? piece.place;
    if (!(held.has(key) && TOKEN_LAYERS.includes(layer))) {
      if (at) piece.element.setAttribute("transform", at);
    } else if (isNew) place(key);
  }

  /** @param {string} id Draws a token where it is held, or else where Python has it. */
  function place(id) {
    const hold = held.get(id);
    for (const layer of TOKEN_LAYERS) {
      const piece = pieces.get(`${layer} ${id}`);
      if (!piece) continue;
      piece.element.setAttribute("transform", hold?.place ?? piece.place ?? "");
      const parent = byId(hold?.isCarried ? "carried" : `layer-${layer}`);
      if (piece.element.parentNode !== parent) parent.append(piece.element);
    }
  }

  /**
   * Draws a token at a place of the page's own choosing, or with null where Python has it again.
   * @param {string} id
   * @param {Hold | null} hold
   */
  function holdToken(id, hold) {
    if (hold) held.set(id, hold);
    else held.delete(id);
    place(id);
  }

  /** @param {string} id */
  function placeOfToken(id) {
    return TOKEN_LAYERS.map((layer) => pieces.get(`${layer} ${id}`)?.place).find(Boolean);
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

  return { paint, holdToken, placeOfToken, clear };
}
