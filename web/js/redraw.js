// Replaces an element's markup. Where only attributes' values and text differ, the nodes are kept,
// which spares the browser most of its work in the frames of a drag.

// Users' text cannot be taken for either, since its quotes and brackets are escaped.
const VALUES = /="([^"]*)"|>([^<]+)(?=<)/;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };

const drawn = new WeakMap();

export function redraw(element, markup) {
  // In threes: what is fixed, then an attribute's value or else a text.
  const parts = markup.split(VALUES);
  const old = drawn.get(element);
  const alike =
    old?.parts.length === parts.length &&
    parts.every((part, i) => (i % 3 ? typeof part === typeof old.parts[i] : part === old.parts[i]));
  const nodes = alike && (old.nodes ?? valuedNodes(element));
  if (!alike || nodes.length !== (parts.length - 1) / 3) {
    element.innerHTML = markup;
    drawn.set(element, { parts });
    return;
  }
  nodes.forEach((node, n) => {
    const i = 3 * n + (parts[3 * n + 1] === undefined ? 2 : 1);
    if (parts[i] !== old.parts[i]) node.nodeValue = unescaped(parts[i]);
  });
  drawn.set(element, { parts, nodes });
}

/** Attributes and texts, in the order of the markup. */
function valuedNodes(element) {
  return [...element.childNodes].flatMap((node) =>
    node.attributes ? [...node.attributes, ...valuedNodes(node)] : [node],
  );
}

function unescaped(text) {
  return text.includes("&") ? text.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]) : text;
}
