// The page for programs: `window.defilade`, and the same by messages for an embed's parent.

/** @import { Link } from "./python/link.js" */
/** @import { Reply } from "./python/messages.js" */

/** Made by early.js. */
const { defilade } = /** @type {any} */ (window);

/**
 * @param {Link} link
 * @param {{ lift: (bytes: Uint8Array) => Uint8Array }} pictures
 */
export function offerApi(link, pictures) {
  /** @param {Promise<Reply>} reply */
  async function resultOf(reply) {
    const { result, error } = await reply;
    if (error) throw new Error(error);
    return result;
  }
  Object.assign(defilade, {
    /** @param {unknown} scene */
    async load(scene) {
      const text = typeof scene === "string" ? scene : JSON.stringify(scene ?? null, keepingNaN);
      await resultOf(link.host.sendBytes("load", pictures.lift(new TextEncoder().encode(text))));
      await link.painted();
    },
    scene: () => resultOf(link.host.send("scene")),
    /** @type {(from: unknown, to: unknown) => Promise<unknown>} */
    check: async (from, to) => resultOf(link.host.send("check", from, to)),
  });
}

/** Returns the function to call when the scene changes. */
export function listenToEmbedder() {
  /** @type {string | null} */
  let subscriber = null;
  // Answers go out in the order of their requests.
  let answered = Promise.resolve();

  /** @type {Record<string, (data: any, origin: string) => unknown>} */
  const requests = {
    load: ({ scene }) => defilade.load(scene),
    scene: () => defilade.scene(),
    check: ({ from, to }) => defilade.check(from, to),
    subscribe(_, origin) {
      subscriber = origin;
    },
  };

  /** @type {(message: object | Promise<object>, origin: string) => void} */
  function post(message, origin) {
    // A sandboxed parent has no origin to address.
    answered = answered.then(async () =>
      parent.postMessage(await message, origin === "null" ? "*" : origin),
    );
  }

  /** @type {(data: any, origin: string) => Promise<object>} */
  async function answer(data, origin) {
    const id = ["string", "number"].includes(typeof data.id) ? data.id : null;
    try {
      if (!Object.hasOwn(requests, data.defilade)) {
        throw new Error(`defilade: must be one of ${Object.keys(requests).join(", ")}`);
      }
      return {
        defilade: "result",
        id,
        result: (await requests[data.defilade](data, origin)) ?? null,
      };
    } catch (error) {
      return { defilade: "error", id, error: /** @type {Error} */ (error).message };
    }
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || parent === window || typeof data?.defilade !== "string") return;
    post(answer(data, origin), origin);
  });
  if (parent !== window) post({ defilade: "ready" }, "*");

  return async () => {
    if (subscriber) post({ defilade: "change", scene: await defilade.scene() }, subscriber);
  };
}

/**
 * JSON would write these as null, which reads as "not set" and would pass.
 * @type {(key: string, value: unknown) => unknown}
 */
function keepingNaN(_, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
