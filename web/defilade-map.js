// <defilade-map src="LINK" picture="PICTURE" alt="WORDS">: a picture that comes alive when tapped.
// Until then it costs one picture, and loads nothing of Defilade. With `carried`, the scene and its
// art are in the picture. An image inside the element serves as the picture, and shows without script.
(() => {
  if (customElements.get("defilade-map")) return;
  const home = new URL(".", document.currentScript?.src ?? location.href);

  // Set from script, since a wiki's content policy may forbid style elements.
  function make(name, properties, style, ...children) {
    const element = Object.assign(document.createElement(name), properties);
    element.style.cssText = style;
    element.append(...children);
    return element;
  }

  class DefiladeMap extends HTMLElement {
    static observedAttributes = ["src", "picture", "alt"];

    constructor() {
      super();
      this.attachShadow({ mode: "open" });
    }

    connectedCallback() {
      this.style.display ||= "block";
      this.#showPicture();
      // The parser may not have come to its children yet.
      if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => this.#showPicture());
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#showPicture();
    }

    get #alt() {
      return this.getAttribute("alt") || "Battle map";
    }

    get #picture() {
      return this.getAttribute("picture") || this.querySelector("img")?.src;
    }

    #showPicture() {
      const src = this.#picture;
      const picture = src
        ? make("img", { src, alt: this.#alt, loading: "lazy" }, "display:block;width:100%;min-height:120px")
        : make("span", {}, "display:block;padding:70px 20px", this.#alt);
      const invitation = make(
        "span",
        {},
        "position:absolute;top:12px;right:12px;padding:11px 16px;border-radius:22px;" +
          "background:#1f2430;color:#fff;font:600 14px system-ui,sans-serif",
        "Tap to explore",
      );
      const button = make(
        "button",
        { type: "button", onclick: () => this.#start() },
        "position:relative;display:block;width:100%;padding:0;border:1px solid #8886;" +
          "border-radius:8px;overflow:hidden;background:#f6f3ec;color:#1f2430;cursor:pointer",
        picture,
        invitation,
      );
      this.shadowRoot.replaceChildren(button);
    }

    #start() {
      // Only the query and fragment are taken, so the frame always shows the script's own site.
      const written = new URL(this.getAttribute("src") ?? "", home);
      const address = new URL(home);
      const query = written.searchParams.has("embed") ? written.search : `?embed&${written.search.slice(1)}`;
      [address.search, address.hash] = [query.replace(/&$/, ""), written.hash];
      const file = this.hasAttribute("carried") && new URL(this.#picture, document.baseURI);
      if (file) address.search += file.origin === home.origin ? `&scene=${encodeURIComponent(file)}` : "&handed";
      const height = Math.max(480, Math.min(this.offsetHeight, innerHeight * 0.9));
      const frame = make(
        "iframe",
        { src: address.href, title: this.#alt },
        `display:block;box-sizing:border-box;width:100%;height:${height}px;` +
          "border:1px solid #8886;border-radius:8px",
      );
      this.shadowRoot.replaceChildren(frame);
      frame.focus();
      if (file && file.origin !== home.origin) this.#handOver(file, frame);
    }

    // The frame may fetch only from its own site, so the article does it.
    async #handOver(file, frame) {
      const ready = new Promise((resolve) => {
        addEventListener("message", ({ source, data }) => {
          if (source === frame.contentWindow && data?.defilade === "ready") resolve();
        });
      });
      try {
        const response = await fetch(file);
        if (!response.ok) throw new Error(`the site answered ${response.status}`);
        const [bytes] = await Promise.all([response.arrayBuffer(), ready]);
        const scene = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
        frame.contentWindow.postMessage({ defilade: "load", scene }, home.origin);
      } catch (error) {
        this.#showPicture();
        this.shadowRoot.append(make("p", { role: "alert" }, "", `The map could not be fetched: ${error.message}.`));
      }
    }
  }

  customElements.define("defilade-map", DefiladeMap);
})();
