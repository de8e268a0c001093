// Puts the pieces of the map's layers into the document.

import { redraw } from "./redraw.js";

const SVG = "http://www.w3.org/2000/svg";

export function createPieces(pictures) {
  const pieces = new Map();

  function paint([layer, key, markup, place]) {
    const name = `${layer} ${key}`;
    let piece = pieces.get(name);
    if (layer === "unexplored") clipToKnown(markup !== undefined);
    if (markup === undefined) {
      piece?.remove();
      pieces.delete(name);
      return;
    }
    if (!piece) {
      piece = document.createElementNS(SVG, "g");
      document.getElementById(`layer-${layer}`).append(piece);
      pieces.set(name, piece);
    }
    if (markup !== null) redraw(piece, pictures.linked(markup));
    if (place) piece.setAttribute("transform", place);
  }

  function clear() {
    pieces.forEach((piece) => piece.remove());
    pieces.clear();
  }

  // Shadows and light stay off a team's fog. No other view pays for the clip.
  function clipToKnown(fogged) {
    document.getElementById("on-known-ground").setAttribute("clip-path", fogged ? "url(#known)" : "none");
  }

  return { paint, clear };
}
