// Small things that are wanted before Python runs. Losing them loses a last gesture at most.

/** An embed remembers nothing. A page that holds a scene opens on it in each new tab. */
export function createMemory(embedded, holdsScene) {
  // Copies under different paths of one host keep apart. A file keeps its scenes when it is moved.
  const place = location.protocol === "file:" ? "file" : location.pathname.replace(/[^/]*$/, "");

  function access(area, name, value) {
    if (embedded) return null;
    const key = name === "theme" ? "defilade:theme" : `defilade:${place}:${name}`;
    try {
      if (value === undefined) return window[area].getItem(key);
      window[area].removeItem(key);
      if (value !== null) window[area].setItem(key, value);
    } catch {
      // Denied or full.
    }
    return null;
  }
  const shared = (name, value) => access("localStorage", name, value);
  const ofTab = (value) => access("sessionStorage", "scene", value);
  const view = (value) => access("sessionStorage", "view", value);

  return {
    place,
    /** Each reads a name's text, or with a value writes it. Null takes it away. */
    shared,
    ofTab: (name, value) => access("sessionStorage", name, value),
    lastScene: () => ofTab() ?? (holdsScene ? null : shared("scene")) ?? "",
    rememberScene(id) {
      ofTab(id);
      shared("scene", id);
    },
    lastView: () => view() ?? "",
    rememberView: (team) => view(team),
    /** The players' screen's settings. The size of its display holds for every tab. */
    screen() {
      try {
        const [team = null, follows = false, trueSize = false, turns = 0] = JSON.parse(access("sessionStorage", "screen")) ?? [];
        return [team, follows, trueSize, JSON.parse(shared("inches")), turns];
      } catch {
        return null;
      }
    },
    rememberScreen([team, follows, trueSize, inches, turns]) {
      access("sessionStorage", "screen", JSON.stringify([team, follows, trueSize, turns]));
      shared("inches", JSON.stringify(inches));
    },
    /** Those that Python asks for, each as text under its own key. */
    preferences: () => Object.fromEntries(["game", "recent", "relay", "turn", "turn-user", "turn-password"].map((name) => [name, shared(`prefers-${name}`) ?? ""])),
    rememberPreference: (name, value) => shared(`prefers-${name}`, value),
    rememberTheme: (theme) => shared("theme", theme === "auto" ? null : theme),
    rememberPicture: (svg) => shared("picture", svg),
    /** Writes that a closing page could not wait for. */
    unfinished() {
      try {
        return [...JSON.parse(shared("unfinished"))];
      } catch {
        return [];
      }
    },
    /** Those, with these in place of any under the same guards. */
    unfinishedWith(writes, guards = writes.map(([guard]) => guard)) {
      return [...this.unfinished().filter(([guard]) => !guards.includes(guard)), ...writes];
    },
    /** The marks of scenes that are being opened, each as its key and its time. */
    openings() {
      const start = `defilade:${place}:opening:`;
      try {
        const names = embedded ? [] : Object.keys(localStorage).filter((name) => name.startsWith(start));
        return names.map((name) => [name.slice(start.length), Number(localStorage.getItem(name))]);
      } catch {
        return [];
      }
    },
    rememberOpening: (key, time) => shared(`opening:${key}`, time),
    rememberUnfinished: (writes) => shared("unfinished", writes ? JSON.stringify(writes) : null),
    /** Commands that a closing page had no answer to. */
    rememberUnsent: (unsent) => shared("unsent", JSON.stringify(unsent)),
    takeUnsent() {
      const text = shared("unsent");
      shared("unsent", null);
      try {
        return JSON.parse(text);
      } catch {
        return null;
      }
    },
    firstTime(name) {
      const first = !shared(name);
      shared(name, "yes");
      return first;
    },
    showLastPicture() {
      const image = document.getElementById("first-picture");
      image.hidden = Boolean(view());
      if (holdsScene && ofTab()) image.hidden = true;
      if (holdsScene || !shared("scene")) return;
      const isThisTabs = (ofTab() ?? shared("scene")) === shared("scene");
      if (shared("picture") && isThisTabs && !shared(`opening:${shared("scene")}`)) image.src = `data:image/svg+xml,${encodeURIComponent(shared("picture"))}`;
      else image.hidden = true;
    },
  };
}
