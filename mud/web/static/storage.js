// What the browser keeps between loads. It may forbid storage, and then nothing is.
import { sitePath } from "./site.js";

/**
 * @param {() => string | null | void} use
 * @returns {string}
 */
function guarded(use) {
  try {
    return use() ?? "";
  } catch (error) {
    if (error instanceof DOMException) return "";
    throw error;
  }
}

/**
 * Every path of a host has the same storage, so a key begins with the site's.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
function slot(area, name, path = sitePath) {
  const key = path + name;
  return {
    name,
    get: () => guarded(() => window[area].getItem(key)),
    /** @param {string} value */
    set: (value) => void guarded(() => (value ? window[area].setItem(key, value) : window[area].removeItem(key))),
  };
}

export const theme = slot("localStorage", "theme");
/** Names this tab to the server. */
export const tab = slot("sessionStorage", "tab");
/** The last words of a session, for the cleared page to show. */
export const farewell = slot("sessionStorage", "farewell");

/** What is one player's, such as what they have half written. */
export const drafts = {
  line: slot("localStorage", "line"),
  lineMode: slot("localStorage", "line-mode"),
  seenWaits: slot("localStorage", "seen-waits"),
  program: slot("localStorage", "program"),
  programOffered: slot("localStorage", "program-offered"),
  programCommand: slot("localStorage", "program-command"),
  programPosition: slot("localStorage", "program-position"),
  word: slot("localStorage", "word"),
  wordGame: slot("localStorage", "word-game"),
  wordSentAt: slot("localStorage", "word-sent-at"),
};

const owner = slot("localStorage", "owner");

/** Takes over what a page kept under keys with no path. */
function adoptPlainKeys() {
  if (!slot("localStorage", owner.name, "").get().startsWith("player/")) return;
  for (const kept of [owner, theme, ...Object.values(drafts)]) {
    const plain = slot("localStorage", kept.name, "");
    kept.set(plain.get() || kept.get());
    plain.set("");
  }
}
adoptPlainKeys();

/**
 * Drops the drafts unless they are this player's.
 * @param {string} player an id, or "" for nobody
 */
export function keepDraftsOf(player) {
  if (!player || owner.get() !== player) for (const draft of Object.values(drafts)) draft.set("");
  owner.set(player);
}
