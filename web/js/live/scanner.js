// The part of the page that is fetched to read a QR code by camera.

import decodeQR from "../../vendor/qr/decode.js";
import { blankCanvas, penOf } from "../canvas.js";

const BETWEEN_LOOKS_MS = 120;
const LOOK_MS = 100;

/** @returns {Promise<string | null>} The code's text, or null if the user gives up. Rejects with no camera. */
export async function scan() {
  const wanted = { facingMode: "environment", width: { ideal: 1280 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  const video = Object.assign(document.createElement("video"), { playsInline: true, muted: true });
  const cancel = Object.assign(document.createElement("button"), { textContent: "Cancel" });
  const dialog = Object.assign(document.createElement("dialog"), { id: "scanner" });
  dialog.ariaLabel = "Point the camera at the code";
  dialog.append(video, cancel);
  cancel.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  try {
    video.srcObject = stream;
    await video.play();
    while (dialog.open) {
      const text = codeIn(video);
      if (text) return text;
      await new Promise((then) => setTimeout(then, BETWEEN_LOOKS_MS));
    }
    return null;
  } finally {
    for (const track of stream.getTracks()) track.stop();
    dialog.remove();
  }
}

/** @param {HTMLVideoElement} video */
function codeIn(video) {
  const { videoWidth: width, videoHeight: height } = video;
  try {
    const pen = penOf(blankCanvas(width, height));
    pen.drawImage(video, 0, 0);
    return decodeQR(pen.getImageData(0, 0, width, height), { timeLimit: LOOK_MS });
  } catch {
    // There is none in this frame.
    return null;
  }
}
