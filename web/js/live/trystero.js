// The part of the page that is fetched to call Nostr relays.

export { getRelaySockets, joinRoom, pauseRelayReconnection } from "../../vendor/trystero/nostr.js";
