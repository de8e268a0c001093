// The part of the page that is fetched for a live table.

export { sitAtTable } from "./device.js";
export { hostTable } from "./gm.js";
