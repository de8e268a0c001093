// Fetches the outlines of the tokens' icons. Python draws them, and shows initials until then.

import { listedFile } from "./python/downloads.js";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

/**
 * Resolves to the file's text, trying again for as long as it takes.
 * @returns {Promise<string>}
 */
export async function fetchIcons() {
  const iconsFile = /** @type {{ url: URL, size: number }} */ (listedFile("icons"));
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const text = await fetch(iconsFile.url)
      .then((response) => response.text())
      .catch(() => "");
    // An error page, or a file that was cut short, has another length.
    if (text.length === iconsFile.size) return text;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
