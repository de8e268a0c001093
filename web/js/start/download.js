// Fetches the large parts, counting bytes as they arrive. A part is `{ url, size }`.

import { joined } from "../pictures.js";

export async function fetchBytes(part, onBytes, signal) {
  return joined(await read(await request(part, signal), part, onBytes));
}

/** Compiles while it downloads, where the host's media type allows that. */
export async function fetchWasm(part, onBytes, signal) {
  const response = await request(part, signal);
  const streamed =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response.clone()).catch(() => null)
      : null;
  const chunks = await read(response, part, onBytes);
  try {
    return (await streamed) ?? (await WebAssembly.compile(joined(chunks)));
  } catch (cause) {
    const message = `This browser cannot run Python's WebAssembly; it may be too old. (${cause})`;
    throw new Error(message, { cause });
  }
}

async function request(part, signal) {
  const response = await fetch(part.url, { signal }).catch((cause) => {
    throw failure(part, "the server cannot be reached", cause);
  });
  if (!response.ok) throw failure(part, `the server answered ${response.status}`);
  return response;
}

// The chunks stay apart, since WebAssembly that compiled as it arrived needs no copy.
async function read(response, part, onBytes) {
  const reader = response.body.getReader();
  const chunks = [];
  let length = 0;
  for (;;) {
    const { done, value } = await reader.read().catch((cause) => {
      throw failure(part, "the connection broke off", cause);
    });
    if (done && length === part.size) return chunks;
    if (done || length + value.length > part.size) {
      throw failure(part, "it arrived incomplete or altered");
    }
    chunks.push(value);
    length += value.length;
    onBytes(value.length);
  }
}

function failure(part, reason, cause) {
  const name = part.url.pathname.split("/").at(-1);
  return new Error(`Could not download ${name}: ${reason}.`, { cause });
}
