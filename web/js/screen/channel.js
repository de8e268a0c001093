// Messages between the GM's page and the players' screen that it opened.

// A page on a disk has no origin to name, but then no site can open it either.
const ORIGIN = location.protocol === "file:" ? "*" : location.origin;

export const CALL_EVERY_MS = 500;

export function post(other, message) {
  other.postMessage({ playersScreen: message }, ORIGIN);
}

/** Hears only our own pages, and of those only the windows that `isOurs`. */
export function listen(isOurs, then) {
  addEventListener("message", ({ source, origin, data }) => {
    const local = ORIGIN === "*" ? ["null", "file://"].includes(origin) : origin === ORIGIN;
    if (local && source && data?.playersScreen && isOurs(source)) then(data.playersScreen, source);
  });
}
