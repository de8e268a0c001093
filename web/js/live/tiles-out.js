// Sends a device the art that its team has explored, in tiles, so that a step costs only those
// that it has added to. Each message is a line of JSON and then a picture. The last lists them all.

import { loaded } from "../pictures.js";

/** @import { Page } from "../live-table.js" */
/** @import { Wire } from "./wire.js" */

/**
 * From Python: a portrait, or the `blocks` of a storey's art that may be shown, in parts of its sides.
 * @typedef {{ source: string } & ({ portrait: string } |
 *   { storey: string | null, liesAt: number[], blocks: number[][], isFlat: boolean })} Recipe
 */

/**
 * `box` is on the map. All the rest, which no device is sent, is for `cutPicture`.
 * @typedef {object} Tile
 * @property {{ name: string, portrait?: string, storey?: string | null, box?: number[], isFlat?: boolean }} head
 * @property {string} source
 * @property {[frame: number[], blocks: number[][], isFlat: boolean, size?: number[]]} how
 */

const MOST_PIXELS_PER_SQUARE = 80;
const TILE_PIXELS = 480;
const AT_ONCE = 12;
// In squares.
const NARROWEST = 0.001;
const WHOLE = [0, 0, 1, 1];

/** @param {Page} page */
export function createTileCutter({ pictures, cutPicture }) {
  /** What each device has, as its recipe by its name, and its newest job. @type {Map<Wire, { has: Map<string, string>, job: object }>} */
  const devices = new Map();
  /** Each tile's last message, for the next device that needs it. @type {Map<string, { recipe: string, message: Promise<Uint8Array> }>} */
  const made = new Map();
  /** @type {Map<string, Promise<number>>} */
  const widths = new Map();

  /** @param {Recipe} recipe */
  async function tilesOf(recipe) {
    // A picture from a UTF-16 file was never lifted out, and comes as its text.
    const source = pictures.liftText(`"${recipe.source}"`).replace(/^"(asset:)?|"$/g, "");
    if (!pictures.blob(source)) return [];
    if ("portrait" in recipe) {
      const head = { name: recipe.portrait, portrait: recipe.portrait };
      return [/** @type {Tile} */ ({ head, source, how: [WHOLE, [WHOLE], false] })];
    }
    const width =
      widths.get(source) ?? loaded(pictures.url(source)).then((art) => art.naturalWidth);
    widths.set(source, width);
    return tiled({ ...recipe, source }, await width);
  }

  /** @type {(tile: Tile, recipe: string) => Promise<Uint8Array>} */
  function messageFor({ head, source, how }, recipe) {
    const last = made.get(head.name);
    if (last?.recipe === recipe) return last.message;
    const [frame, blocks, isFlat, size] = how;
    const cut = cutPicture(pictures.blob(source), frame, blocks, isFlat, size);
    const message = cut.then((blob) => messageOf(head, blob));
    made.set(head.name, { recipe, message });
    return message;
  }

  return {
    forget: (/** @type {Wire} */ wire) => devices.delete(wire),

    /** @type {(wire: Wire, recipes: Recipe[]) => Promise<void>} A later call takes over from this one. */
    async send(wire, recipes) {
      const [has, job] = [devices.get(wire)?.has ?? new Map(), {}];
      devices.set(wire, { has, job });
      const isCurrent = () => devices.get(wire)?.job === job;
      const tiles = (await Promise.all(recipes.map(tilesOf))).flat();
      const wanted = tiles.map((tile) => ({ tile, recipe: JSON.stringify(tile) }));
      const due = wanted.filter(({ tile, recipe }) => has.get(tile.head.name) !== recipe);
      while (due.length && isCurrent()) {
        const batch = due.splice(0, AT_ONCE);
        const messages = await Promise.all(batch.map((one) => messageFor(one.tile, one.recipe)));
        for (const [i, { tile, recipe }] of isCurrent() ? batch.entries() : []) {
          wire.sendArt(messages[i]);
          has.set(tile.head.name, recipe);
        }
      }
      const all = tiles.map((tile) => tile.head.name);
      const end = await messageOf({ all });
      if (!isCurrent()) return;
      for (const name of has.keys()) if (!all.includes(name)) has.delete(name);
      wire.sendArt(end);
    },
  };
}

/** @type {(head: object, picture?: Blob) => Promise<Uint8Array>} */
async function messageOf(head, picture = new Blob()) {
  return new Uint8Array(await new Blob([JSON.stringify(head), "\n", picture]).arrayBuffer());
}

/**
 * Tiles lie on the map's own grid, and each is no larger than the blocks in it.
 * @param {Extract<Recipe, { liesAt: number[] }>} recipe
 * @param {number} width The picture's, in pixels.
 * @returns {Tile[]}
 */
function tiled({ source, storey, liesAt, blocks, isFlat }, width) {
  const sides = [liesAt[2] - liesAt[0], liesAt[3] - liesAt[1]];
  const onMap = (/** @type {number[]} */ box) =>
    box.map((part, i) => Number((liesAt[i % 2] + part * sides[i % 2]).toFixed(4)));
  const inParts = (/** @type {number[]} */ box) =>
    box.map((at, i) => (at - liesAt[i % 2]) / sides[i % 2]);
  // Whole pixels to each eighth of a square, which is how ground is explored.
  const scale = Math.min(MOST_PIXELS_PER_SQUARE, 8 * Math.ceil(width / sides[0] / 8));
  const span = Math.round(TILE_PIXELS / scale);
  /** @type {Map<string, number[][]>} */
  const byName = new Map();
  for (const [left, top, right, bottom] of blocks.map(onMap)) {
    for (let y = Math.floor(top / span) * span; y < bottom - NARROWEST; y += span) {
      for (let x = Math.floor(left / span) * span; x < right - NARROWEST; x += span) {
        const name = `${x} ${y} ${storey ?? ""}`;
        const near = [Math.max(left, x), Math.max(top, y)];
        const far = [Math.min(right, x + span), Math.min(bottom, y + span)];
        byName.set(name, [...(byName.get(name) ?? []), [...near, ...far]]);
      }
    }
  }
  return [...byName].map(([name, parts]) => {
    const box = boundsOf(parts);
    const size = [0, 1].map((i) => Math.max(1, Math.round((box[i + 2] - box[i]) * scale)));
    const head = { name, storey, box, isFlat };
    return { head, source, how: [inParts(box), parts.map(inParts), isFlat, size] };
  });
}

/** @param {number[][]} boxes */
export function boundsOf(boxes) {
  return [0, 1, 2, 3].map((i) => (i < 2 ? Math.min : Math.max)(...boxes.map((box) => box[i])));
}
