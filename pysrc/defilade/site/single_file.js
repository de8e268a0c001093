// Runs the site from inside one HTML file: modules become blobs behind an import map, and `fetch`
// finds the other files in the page. single_file.py writes both in.

"use strict";
{
  const folder = new URL(".", location.href).href;
  const pathOf = (address, base = location.href) => {
    const url = new URL(address, base).href.split(/[?#]/, 1)[0];
    return url.startsWith(folder) ? url.slice(folder.length) : url;
  };
  const blobURL = (content, type) => URL.createObjectURL(new Blob([content], { type }));
  const addToHead = (tag, properties) =>
    document.head.append(Object.assign(document.createElement(tag), properties));

  const files = new Map();
  for (const element of document.querySelectorAll("script[data-file]")) {
    files.set(element.dataset.file, { type: element.dataset.type, base64: element.textContent });
    element.remove();
  }
  const responseFor = ({ type, base64 }) => {
    const text = atob(base64);
    const gzipped = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) gzipped[at] = text.charCodeAt(at);
    const body = new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } });
  };
  const fetchOutside = fetch;
  globalThis.fetch = async (resource, options) => {
    const file = files.get(pathOf(resource.url ?? resource));
    return file ? responseFor(file) : fetchOutside(resource, options);
  };

  // Links to the site's own files, such as the notices, are drawn long after this runs.
  addEventListener("click", async (event) => {
    const file = files.get(event.target.closest?.("a[href]")?.getAttribute("href"));
    if (!file) return;
    event.preventDefault();
    open(blobURL(await responseFor(file).arrayBuffer(), file.type));
  });

  const { entry, modules } = JSON.parse(document.getElementById("defilade-modules").textContent);
  const imports = {};
  for (const [path, source] of Object.entries(modules)) {
    imports[`site/${path}`] = blobURL(source, "text/javascript");
  }
  globalThis.defiladeSingleFile = {
    address: (path) => folder + path,
    importer: (path) => (address) => import(`site/${pathOf(address, folder + path)}`),
  };
  const { nonce } = document.currentScript;
  addToHead("script", { type: "importmap", nonce, text: JSON.stringify({ imports }) });
  // Policies add up, so from here on the nonce admits nothing.
  const content = "script-src blob: 'wasm-unsafe-eval'";
  addToHead("meta", { httpEquiv: "Content-Security-Policy", content });
  // An element, unlike `import()`, holds back the load event until `window.defilade` exists.
  addToHead("script", { type: "module", src: imports[`site/${entry}`] });
}
