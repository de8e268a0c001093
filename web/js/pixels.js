// A reduced copy of a picture's pixels, for Python to find its grid and its walls in.

// Safari draws on no larger canvas.
const MOST_PIXELS = 16e6;

/** `part` is a box in parts of the picture's sides. One channel is gray, and three are color. */
export async function reducedPixels(blob, part, [width, height], channels) {
  const whole = await createImageBitmap(blob);
  const [left, top, right, bottom] = part.map((at, i) => at * (i % 2 ? whole.height : whole.width));
  let [source, box] = [whole, [left, top, right - left, bottom - top]];
  // By halves, since a browser that shrinks further in one step may skip pixels, and a grid with them.
  let times = 2 ** Math.max(0, Math.ceil(Math.log2(box[2] / width) - 1.001));
  while (times > 1 && width * height * times ** 2 > MOST_PIXELS) times /= 2;
  let pen;
  for (; times >= 1; times /= 2) {
    const size = { width: width * times, height: height * times };
    pen = Object.assign(document.createElement("canvas"), size).getContext("2d", { willReadFrequently: true });
    // What is see-through is paper.
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, size.width, size.height);
    pen.drawImage(source, ...box, 0, 0, size.width, size.height);
    [source, box] = [pen.canvas, [0, 0, size.width, size.height]];
  }
  whole.close();
  const rgba = pen.getImageData(0, 0, width, height).data;
  const bytes = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; to < bytes.length; from += 4) {
    if (channels === 1) bytes[to++] = 0.299 * rgba[from] + 0.587 * rgba[from + 1] + 0.114 * rgba[from + 2] + 0.5;
    else for (let i = 0; i < 3; i++) bytes[to++] = rgba[from + i];
  }
  return bytes;
}
