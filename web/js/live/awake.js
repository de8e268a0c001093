// What keeps a table going while nobody touches a device, and notices when one has been away.

/** Keeps the display on until the returned function is called. A browser may refuse. */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const ask = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  ask();
  document.addEventListener("visibilitychange", ask);
  return () => {
    document.removeEventListener("visibilitychange", ask);
    lock?.then((held) => held?.release());
  };
}

/** @param {() => void} then Called when the page's sockets may have died without a word. */
export function onReturn(then) {
  addEventListener("online", then);
  document.addEventListener("visibilitychange", () => document.hidden || then());
  // Trystero leaves its room at this, even if the page then stays.
  addEventListener("beforeunload", () => setTimeout(then, 3000));
}
