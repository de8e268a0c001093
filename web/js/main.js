// Starts Python and connects the page's parts to it.

import { offerApi, listenToEmbedder } from "./api.js";
import { createCamera } from "./camera.js";
import { createEffects } from "./effects.js";
import { acceptFiles, fetchScene } from "./files.js";
import { watchControls } from "./controls.js";
import { createLink } from "./link.js";
import { createMemory } from "./memory.js";
import { keepOffline } from "./offline.js";
import { createPainter } from "./painter.js";
import { createPictures } from "./pictures.js";
import { watchPointers } from "./pointers.js";
import { watchGrips } from "./reorder.js";
import { startPython } from "./runtime.js";
import { feedScreen } from "./screen/feed.js";
import { createStore } from "./store.js";

const starting = window[Symbol.for("defilade.starting")];
starting.begun = true;
("screen" in document.documentElement.dataset ? startScreen() : start()).then(starting.resolve, starting.fail);

async function startScreen() {
  (await import("./screen/window.js")).showScreen();
}

async function start() {
  const query = new URLSearchParams(location.search);
  const embedded = query.has("embed");
  const linked = () => (location.hash.startsWith("#map=") ? location.hash : "");
  // Its parent is about to hand it a scene, which an example must not come before.
  const awaited = embedded && query.has("handed") ? '{"format":"defilade","version":1}' : "";
  const held = document.getElementById("held-scene")?.content.textContent ?? awaited;
  const memory = createMemory(embedded, Boolean(held));
  const pictures = createPictures();
  memory.showLastPicture();
  // Opened first: where storage is denied, Python's start puts a stand-in in its place.
  const store = embedded ? null : createStore(memory, pictures);
  const named = query.has("scene") && !linked() ? fetchScene(query.get("scene")) : null;
  named?.catch(() => {});

  const begin = await startPython((fraction, label) => {
    document.getElementById("progress").value = fraction;
    document.getElementById("starting-words").textContent = label;
  });

  const map = document.getElementById("map");
  const link = createLink(createPainter(pictures));
  const camera = createCamera(map, (view) => link.send("view", ...view));
  const address = location.href.split(/[?#]/)[0];
  const theme = document.documentElement.dataset.theme ?? "auto";
  const settings = JSON.stringify({ address, embedded, secrets: query.has("gm"), theme });
  const holds = (hash) => Boolean(pictures.blob(hash));
  const python = begin({ settings, store, holds, wake: link.wake });
  const files = acceptFiles(link, pictures, embedded);
  const effects = createEffects({ link, camera, pictures, files, memory });
  link.connect(python, effects);

  if (named) await files.openNamed(named, query.get("scene"));
  else await python.begin(linked(), pictures.liftText(held), memory.lastScene(), memory.lastView());
  // A reload in front of the players must not show them the GM's view.
  if (named && memory.lastView()) link.send("view-as", memory.lastView());
  document.body.dataset.state = "ready";
  link.paintNow();
  document.getElementById("first-picture")?.remove();

  watchPointers(map, camera, link, embedded);
  watchGrips(link);
  const sendTyped = watchControls(link);
  addEventListener("hashchange", () => linked() && link.host.send("link", linked()));
  offerApi(link, pictures);
  if (embedded) {
    effects.changed = listenToEmbedder();
    return;
  }
  Object.assign(effects, feedScreen(link, pictures, memory));
  addEventListener("pagehide", () => (sendTyped(), link.send("leaving")));
  navigator.storage?.persisted?.().then((granted) => link.send("persistent", granted), () => {});
  keepOffline({
    onReady: () => link.send("offline", memory.firstTime("offline")),
    onUpdate: (apply) => {
      effects.update = apply;
      link.send("update");
    },
  });
}
