// Starts Python and connects the page's parts to it.

import { offerApi, listenToEmbedder } from "./api.js";
import { createCamera } from "./camera.js";
import { createEffects } from "./effects.js";
import { acceptFiles, fetchScene } from "./files.js";
import { watchControls } from "./controls.js";
import { fetchIcons } from "./icons.js";
import { createLink } from "./link.js";
import { createMemory } from "./memory.js";
import { keepOffline } from "./offline.js";
import { createOpenings } from "./openings.js";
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

function otherTabs(place) {
  try {
    return new BroadcastChannel(`defilade:${place}`);
  } catch {
    // A browser that denies storage may deny this too.
    return null;
  }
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
  const tabs = embedded ? null : otherTabs(memory.place);
  const store = embedded ? null : createStore(memory, pictures, () => tabs?.postMessage("written"));
  const openings = createOpenings(memory);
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
  const settings = JSON.stringify({ address, embedded, secrets: query.has("gm"), wholeMap: query.has("whole-map"), theme, preferences: memory.preferences() });
  const holds = (hash) => Boolean(pictures.blob(hash));
  const python = begin({ settings, store, holds, wake: link.wake });
  const files = acceptFiles(link, pictures, embedded);
  const effects = createEffects({ link, camera, pictures, files, memory, openings });
  link.connect(python, effects);

  // Firefox stores a mark only when the task that made it ends.
  async function mayOpen(source) {
    const { result } = link.host.send("may-open", source);
    await new Promise((resolve) => setTimeout(resolve));
    return result;
  }
  const openLink = async (hash) => hash && (await mayOpen(hash)) && link.host.send("link", hash);
  const stalled = JSON.stringify(await openings.stalled());
  await python.take_over(stalled, openings.begin, JSON.stringify(memory.unfinished()));
  if (!named) await python.begin(linked(), pictures.liftText(held), memory.lastScene(), memory.lastView());
  else if (await mayOpen(location.search)) await files.openNamed(named, query.get("scene"));
  // A reload in front of the players must not show them the GM's view.
  if (named && memory.lastView()) link.send("view-as", memory.lastView());
  document.body.dataset.state = "ready";
  link.paintNow();
  openings.pause();
  document.getElementById("first-picture")?.remove();
  // Once the first answer is on screen.
  requestAnimationFrame(() => setTimeout(async () => python.take_icons(await fetchIcons())));

  watchPointers(map, camera, link, embedded);
  watchGrips(link);
  const sendTyped = watchControls(link);
  addEventListener("hashchange", () => openLink(linked()));
  offerApi(link, pictures);
  if (embedded) {
    effects.changed = listenToEmbedder();
    return;
  }
  Object.assign(effects, feedScreen(link, pictures, memory));
  addEventListener("pagehide", () => (sendTyped(), link.send("leaving")));
  let mayLeave = false;
  addEventListener("beforeunload", (event) => {
    sendTyped();
    if (mayLeave || !link.send("has-unsaved").result) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
  // A hidden tab waits until it is looked at. This one may have missed a write while it started.
  const catchUp = () => document.hidden || link.send("catch-up");
  tabs?.addEventListener("message", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  catchUp();
  navigator.storage?.persisted?.().then((granted) => link.send("persistent", granted), () => {});
  keepOffline({
    onReady: () => link.send("offline", memory.firstTime("offline")),
    onUpdate: (apply) => {
      effects.update = () => link.send("ask-to-reload");
      effects.reload = () => ((mayLeave = true), apply());
      link.send("update");
    },
  });
}
