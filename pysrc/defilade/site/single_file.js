// Runs the site from inside one HTML file: `fetch` finds the site's files in the page, where
// single_file.py wrote them.

"use strict";
{
  const folder = new URL(".", location.href).href;
  const pathOf = (address) => {
    const url = new URL(address, location.href).href.split(/[?#]/, 1)[0];
    return url.startsWith(folder) ? url.slice(folder.length) : url;
  };
  const blobURL = (content, type) => URL.createObjectURL(new Blob([content], { type }));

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

  globalThis.defiladeSingleFile = true;
}
