// The page for programs: `window.defilade`, and the same by messages for an embed's parent.

export function offerApi(link, pictures) {
  function result(reply) {
    if (reply.error) throw new Error(reply.error);
    return reply.result;
  }
  Object.assign(window.defilade, {
    load(scene) {
      const text = typeof scene === "string" ? scene : JSON.stringify(scene ?? null, keepingNaN);
      result(link.host.sendBytes("load", pictures.lift(new TextEncoder().encode(text))));
      link.paintNow();
    },
    scene: () => result(link.host.send("scene")),
    check: (from, to) => result(link.host.send("check", from, to)),
  });
}

/** Gives the function to call when the scene changes. */
export function listenToEmbedder() {
  let subscriber = null;
  // A sandboxed parent has no origin to address.
  const post = (message, origin) => parent.postMessage(message, origin === "null" ? "*" : origin);
  const requests = {
    load: ({ scene }) => window.defilade.load(scene),
    scene: () => window.defilade.scene(),
    check: ({ from, to }) => window.defilade.check(from, to),
    subscribe: (_, origin) => void (subscriber = origin),
  };

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || parent === window || typeof data?.defilade !== "string") return;
    const id = ["string", "number"].includes(typeof data.id) ? data.id : null;
    try {
      if (!Object.hasOwn(requests, data.defilade)) {
        throw new Error(`defilade: must be one of ${Object.keys(requests).join(", ")}`);
      }
      post({ defilade: "result", id, result: requests[data.defilade](data, origin) ?? null }, origin);
    } catch (error) {
      post({ defilade: "error", id, error: error.message }, origin);
    }
  });
  if (parent !== window) post({ defilade: "ready" }, "*");

  return () =>
    queueMicrotask(() => {
      if (subscriber) post({ defilade: "change", scene: window.defilade.scene() }, subscriber);
    });
}

// JSON would write these as null, which reads as "not set" and would pass.
function keepingNaN(_, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
