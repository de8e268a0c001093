// The GM's end of the players' screen. The window calls in, so that either may be reloaded.

import { CALL_EVERY_MS, listen, post } from "./channel.js";

const FEATURES = "popup,width=1280,height=720";

export function feedScreen(link, pictures, memory) {
  const tell = link.host.send;
  let screen = null;
  // The window names each of its loads, since a new one needs a whole frame.
  let sitting = null;
  let fresh = false;
  let queue = Promise.resolve();
  let watching;
  let isListening = false;

  function attach(source, named) {
    [screen, sitting] = [source, named];
    post(screen, {});
    clearInterval(watching);
    watching = setInterval(() => screen.closed && detach(), CALL_EVERY_MS);
    tell("screen-opened", fresh);
    fresh = false;
  }

  function detach() {
    clearInterval(watching);
    screen = sitting = null;
    tell("screen-closed");
  }

  listen(
    // A window's last calls may arrive after it has closed.
    (source) => isListening && source.opener === window && !source.closed,
    (message, source) => {
      if (source === screen && message.sitting === sitting) {
        if (message.view) tell("screen-view", ...message.view);
        else post(screen, {});
      } else if (!message.view && (source === screen || !screen || screen.closed)) {
        attach(source, message.sitting);
      }
    },
  );

  const effects = {
    "remember-screen": memory.rememberScreen,
    "close-screen": () => screen?.close(),
    // In order, each with the pictures that it draws. Those may still be being cut.
    "to-screen"(frame) {
      const to = screen;
      const blobs = pictures.drawnIn([...frame.layers.map((change) => change[2]), ...Object.values(frame.regions)]);
      queue = queue.then(async () => to && post(to, { frame, pictures: await blobs }));
    },
  };

  return {
    effects,
    isOpen: () => Boolean(screen && !screen.closed),
    open() {
      fresh = true;
      const opened = open(`${location.href.split(/[?#]/)[0]}?screen`, "players-screen", FEATURES);
      if (!opened) queueMicrotask(() => tell("screen-blocked"));
    },
    /** For each new worker. The window's next call then brings it a whole frame. */
    reconnect() {
      [sitting, isListening] = [null, true];
      if (memory.screen()) tell("screen-restored", ...memory.screen());
    },
  };
}
