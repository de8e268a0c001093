// The players' screen in a window of the GM's. It runs no Python and reads no scene: it shows what it is sent.

import { createCamera } from "../camera.js";
import { createPictures } from "../pictures.js";
import { createPieces } from "../pieces.js";
import { CALL_EVERY_MS, listen, post } from "./channel.js";
import { becomeScreen } from "./show.js";

// So many calls go unanswered before the players are told.
const PATIENCE = 16;
const NOT_FOR_PLAYERS =
  "#top, #notices, #hint, #bar, #storeys, #why, #corner, #tabs, #details, #file, #dialog, #progress, #stop, #first-picture, #held-scene";

export function showScreen() {
  const pictures = createPictures();
  const sitting = crypto.getRandomValues(new Uint32Array(2)).join();
  let unanswered = 0;
  const call = (more) => opener && !opener.closed && post(opener, { sitting, ...more });
  const camera = createCamera(document.getElementById("map"), ([left, top, right, bottom, pixel, room]) =>
    call({ view: [[left, top, right, bottom], pixel, room] }),
  );
  const screen = becomeScreen(camera, createPieces(pictures), pictures);

  listen(
    (source) => source === opener,
    (message) => {
      unanswered = 0;
      screen.say("");
      if (message.frame) screen.paint(message.frame, message.pictures);
    },
  );

  function keepCalling() {
    call();
    if (!opener || opener.closed) screen.say("The GM's window is closed. Open Players' screen from Defilade's menu.");
    else if (++unanswered > PATIENCE) screen.say("Waiting for the GM's window");
  }

  document.getElementById("starting-words").textContent = "Waiting for the GM's window";
  document.querySelectorAll(NOT_FOR_PLAYERS).forEach((one) => one.remove());
  keepCalling();
  setInterval(keepCalling, CALL_EVERY_MS);
}
