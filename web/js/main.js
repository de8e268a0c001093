// Connects the page's parts to each other, and to Python in its worker.

import { listenToEmbedder, offerApi } from "./api.js";
import { createCamera } from "./camera.js";
import { createCarry } from "./carry.js";
import { watchControls } from "./controls.js";
import { keepEditorLink } from "./editor-link.js";
import { createEffects } from "./effects.js";
import { acceptFiles, fetchScene } from "./files.js";
import { showFirstPicture } from "./first-picture.js";
import { createHandover } from "./handover.js";
import { fetchIcons } from "./icons.js";
import { createLiveTable, isInvitation } from "./live-table.js";
import { createMemory } from "./memory.js";
import { keepOffline } from "./offline.js";
import { createOpenings } from "./openings.js";
import { createPainter } from "./painter.js";
import { createPictures } from "./pictures.js";
import { createPieces } from "./pieces.js";
import { watchPointers } from "./pointers.js";
import { download } from "./python/downloads.js";
import { createLink } from "./python/link.js";
import { watchGrips } from "./reorder.js";
import { feedScreen } from "./screen/feed.js";
import { showScreen } from "./screen/window.js";
import { createStore } from "./store.js";
import { createTaps } from "./taps.js";
import { createWaiting, REPLACED, readable } from "./waiting.js";

/** @import { Link } from "./python/link.js" */
/** @import { Command } from "./python/messages.js" */

const BLANK = '{"format":"defilade","version":1}';

/** Made by early.js. */
const starting = /** @type {any} */ (window)[Symbol.for("defilade.starting")];
starting.begun = true;
start().then(starting.resolve, (error) => starting.fail(readable(error)));

async function start() {
  if ("screen" in document.documentElement.dataset) return showScreen();
  const waiting = createWaiting(() => link.stop());
  const downloads = download(waiting.downloaded);

  const query = new URLSearchParams(location.search);
  const embedded = query.has("embed");
  const invited = !embedded && isInvitation();
  const linked = () => (location.hash.startsWith("#map=") ? location.hash : "");
  const template = /** @type {HTMLTemplateElement | null} */ (
    document.getElementById("held-scene")
  );
  // Its parent is about to hand it a scene, which an example must not come before.
  const held = template?.content.textContent ?? (embedded && query.has("handed") ? BLANK : "");
  const named = query.has("scene") && !linked() && !invited ? fetchScene(query.get("scene")) : null;
  named?.catch(() => {});

  /** @type {any} */
  const memory = createMemory(embedded, Boolean(held));
  // A reload in front of the players must not show them the GM's view, even for a frame.
  let awaitedView = named && memory.lastView();
  const pictures = createPictures();
  const tabs = embedded ? null : otherTabs(memory.place);
  const store = embedded ? null : createStore(memory, pictures, () => tabs?.postMessage("written"));
  const handover = createHandover(memory, store);
  const openings = createOpenings(memory, () => link.pace() === "slow");

  const map = /** @type {HTMLElement} */ (document.getElementById("map"));
  const pieces = createPieces(pictures);
  const carry = createCarry(pieces, (dx, dy) => camera.toSquares(dx, dy));
  const paint = createPainter(pictures, pieces);
  /** What the page has told Python of itself, which it must tell any new worker. @type {Map<string, Command>} */
  const facts = new Map();
  /** @param {Command} command */
  const tellFact = (...command) => {
    facts.set(command[0], command);
    link.host.send(...command);
  };
  /** @type {(cause: unknown) => void} */
  let fail;
  const failure = new Promise((_, reject) => {
    fail = reject;
  });

  /** @type {Link} */
  const link = createLink(downloads, {
    async begin(checkpoint, reason) {
      // What the user stopped, or what ended two workers, is not opened again.
      const isGivenUp = reason === "stopped" || reason === "failed";
      const stalled = reason ? openings.abandon(isGivenUp) : await openings.stalled();
      // Or a player who comes back would be asked for a name, for a moment.
      await liveTable?.seated;
      const opensNothing = isGivenUp && embedded;
      const address = location.href.split(/[?#]/)[0];
      return {
        settings: {
          address,
          embedded,
          invited,
          secrets: query.has("gm"),
          wholeMap: query.has("whole-map"),
        },
        theme: document.documentElement.dataset.theme ?? "auto",
        preferences: {
          ...memory.preferences(),
          ...(query.has("relay") && { relay: query.get("relay") }),
        },
        stalled,
        ...(await handover.forNewWorker()),
        checkpoint,
        start: {
          link: linked(),
          held: pictures.liftText(held),
          lastScene: memory.lastScene(),
          lastView: memory.lastView(),
          awaitsFile: Boolean(named) || opensNothing,
          unsent: checkpoint || invited ? null : memory.takeUnsent(),
        },
      };
    },
    paint(frame, { isAfresh, isCurrent }) {
      if (isAfresh) pieces.clear();
      if (isCurrent && frame.state.carried) carry.correct(frame.state.carried);
      paint(frame, isCurrent);
      waiting.painted(frame.state);
      if (isAfresh) firstPicture.remove();
      if (isAfresh) requestAnimationFrame(() => setTimeout(giveIcons));
    },
    mayDraw: () => !awaitedView,
    perform(asked) {
      for (const [name, ...rest] of asked) effects[name](...rest);
    },
    store: handover.store,
    pictures: pictures.hashes,
    mark: openings.begin,
    onStatus: handover.follow,
    onBusy: waiting.setBusy,
    onPace: waiting.setPace,
    onImporting: waiting.importing,
    onReplaced(reason, hasScene) {
      for (const command of facts.values()) link.host.send(...command);
      screen?.reconnect();
      liveTable?.greetNewWorker();
      if (hasScene) link.host.send("restarted", REPLACED[reason]);
      else if (embedded && reason !== "died") link.host.send("restarted", REPLACED.unopened);
    },
    onFailure(cause) {
      handover.leave(null);
      fail(cause);
    },
  });
  link.start();

  /** @type {Promise<string> | undefined} */
  let icons;
  // They wait until the first answer is on screen.
  async function giveIcons() {
    icons ??= fetchIcons();
    link.giveIcons(await icons);
  }

  const camera = createCamera(map, (/** @type {unknown[]} */ view) => tellFact("view", ...view));
  const firstPicture = showFirstPicture(memory, camera);
  const files = acceptFiles(link, pictures, embedded);
  const screen = embedded ? null : feedScreen(link, pictures, memory);
  const liveTable = embedded
    ? null
    : createLiveTable({ link, pictures, memory, camera, pieces }, invited);
  const taps = createTaps(link, files, screen);
  /** @type {Record<string, Function>} */
  const effects = {
    ...createEffects({ link, camera, pictures, memory, openings, taps, firstPicture, tellFact }),
    ...screen?.effects,
    ...liveTable?.effects,
    ...taps.effects,
  };
  watchPointers({ map, camera, link, carry, taps, firstPicture, embedded });
  watchGrips(link);
  const sendTyped = watchControls(link, taps);

  /** @param {string} source */
  const mayOpen = async (source) => (await link.host.send("may-open", source)).result;
  async function openFirstScene() {
    if (named && (await mayOpen(location.search))) await files.openNamed(named, query.get("scene"));
    if (awaitedView) link.send("view-as", awaitedView);
    awaitedView = null;
    await link.painted();
  }
  await Promise.race([openFirstScene(), failure]);
  failure.catch((cause) => waiting.fail(readable(cause)));
  screen?.reconnect();
  liveTable?.resume();
  addEventListener("hashchange", async () => {
    // A page is a device at someone else's table from its start, or not at all.
    if (invited || (!embedded && isInvitation())) return location.reload();
    const hash = linked();
    if (hash && (await mayOpen(hash))) link.host.send("link", hash);
  });
  offerApi(link, pictures);
  if (embedded) {
    const tellParent = listenToEmbedder();
    const refreshLink = keepEditorLink(link);
    effects.changed = () => [tellParent(), refreshLink()];
    return;
  }

  addEventListener("pagehide", () => {
    sendTyped();
    handover.leave(invited ? null : link.unsent());
  });
  let mayLeave = false;
  addEventListener("beforeunload", (event) => {
    if (mayLeave || !handover.isAtRisk()) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
  // A hidden tab waits until it is looked at. This one may have missed a write while it started.
  const catchUp = () => document.hidden || link.host.send("catch-up");
  tabs?.addEventListener("message", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  catchUp();
  navigator.storage?.persisted?.().then(
    (granted) => tellFact("persistent", granted),
    () => {},
  );
  keepOffline({
    onReady() {
      link.host.send("offline", memory.firstTime("offline"));
      facts.set("offline", ["offline", false]);
    },
    onUpdate(/** @type {() => void} */ apply) {
      effects.update = () => link.send("ask-to-reload");
      effects.reload = () => {
        mayLeave = true;
        apply();
      };
      tellFact("update");
    },
  });
}

/** @param {string} place */
function otherTabs(place) {
  try {
    return new BroadcastChannel(`defilade:${place}`);
  } catch {
    // A browser that denies storage may deny this too.
    return null;
  }
}
