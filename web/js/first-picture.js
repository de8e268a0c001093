// The picture that stands in for the map while Python starts. It can be panned, zoomed and tapped.

const SVG = "http://www.w3.org/2000/svg";
const VIEW_BOX = /viewBox="([^"]+)"/;
// In squares: wide enough to show round a token.
const TAP_RADIUS = 0.65;

/** @typedef {ReturnType<typeof showFirstPicture>} FirstPicture */

/**
 * @param {any} memory
 * @param {any} camera
 */
export function showFirstPicture(memory, camera) {
  memory.showLastPicture();
  const picture = /** @type {HTMLImageElement} */ (document.getElementById("first-picture"));
  const isHidden = picture.hidden || "linked" in document.documentElement.dataset;
  const box = isHidden ? undefined : decodeURIComponent(picture.src).match(VIEW_BOX)?.[1];
  const standIn = document.createElementNS(SVG, "g");
  let isThere = true;

  /** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
  function draw(name, attributes) {
    const element = standIn.appendChild(document.createElementNS(SVG, name));
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  }

  if (box) {
    const [x, y, width, height] = box.split(" ").map(Number);
    // The page's own image showed before any script ran, but the camera cannot move it.
    draw("image", { href: picture.src, x, y, width, height }).addEventListener("load", () =>
      requestAnimationFrame(() => picture.classList.add("replaced")),
    );
    document.getElementById("layer-backdrop")?.before(standIn);
    camera.fill([x, y, x + width, y + height]);
  }

  return {
    /** Whether the page is still waiting for its first frame. */
    isThere: () => isThere,
    showsTheMap: () => isThere && Boolean(box),
    /** @type {(x: number, y: number) => void} Shows that a tap has been taken. */
    markTap: (x, y) => void draw("circle", { class: "early-tap", cx: x, cy: y, r: TAP_RADIUS }),
    remove() {
      isThere = false;
      picture.remove();
      standIn.remove();
    },
  };
}
