// The page's three views, each with an address of its own: "./", "./#room" and "./WORD".
// The word names a match, as a table's code does. A card's id leads to one.
import { byId } from "./dom.js";

/** @typedef {{view: "home" | "room" | "game", word: string}} Place */

/** @type {Place} */
export const home = { view: "home", word: "" };
/** @type {Place} */
export const room = { view: "room", word: "" };

/**
 * @param {string} word
 * @returns {Place}
 */
export function gameView(word) {
  return { view: "game", word };
}

/** Returns the place in the address bar. */
export function here() {
  const word = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
  return word ? gameView(word) : location.hash === "#room" ? room : home;
}

/** Reports whether the address bar ends in a word, in any letter case. @param {string} word */
export function isHere(word) {
  return word !== "" && word.toLowerCase() === here().word.toLowerCase();
}

/** @param {Place} place */
export function address(place) {
  return new URL(place.view === "room" ? "./#room" : `./${encodeURIComponent(place.word)}`, location.href).href;
}

/**
 * @param {Place} place
 * @param {"push" | "replace"} how Back returns to the present place only after a push
 */
export function go(place, how) {
  if (address(place) === address(here())) {
    // There already.
  } else if (isHere(place.word)) {
    history.replaceState(history.state, "", address(place));
  } else {
    history[`${how}State`](null, "", address(place));
  }
  showHere();
}

/**
 * Notes whether the player has asked for this place and had no answer. The browser's
 * history keeps that through a reload, such as the one after signing up.
 * @param {boolean} asked
 */
export function setAsked(asked) {
  if (asked !== isAsked()) history.replaceState(asked ? "asked" : null, "");
}

export function isAsked() {
  return history.state === "asked";
}

/** Returns the title of the card that a word names or begins with, or "". @param {string} word */
export function titleOf(word) {
  return document.querySelector(`[data-card="${CSS.escape(word.toLowerCase().split("-")[0] ?? "")}"]`)?.lastChild?.textContent ?? "";
}

/** The game that each link has led to. @type {Map<string, string>} */
const linked = new Map();

/**
 * @param {string} word
 * @param {string} game that is played there
 */
export function noteGameAt(word, game) {
  linked.set(word, game);
  showTitle();
}

/** What waits for the player, in a word or two. */
let heading = "";

/** @param {string} words that come first in the tab's title, or "" */
export function setHeading(words) {
  heading = words;
  showTitle();
}

function showTitle() {
  const { word } = here();
  const game = titleOf(linked.get(word) ?? "") || "Join a game";
  document.title = [heading, word && (titleOf(word) || `${game} · ${word}`), document.body.dataset.title].filter(Boolean).join(" · ");
}

/** @type {(() => void)[]} */
const viewListeners = [];

/** @param {() => void} listener called whenever the address may have changed */
export function onViewShown(listener) {
  viewListeners.push(listener);
}

/** Makes the page agree with the address bar. */
export function showHere() {
  const { view } = here();
  showTitle();
  for (const listener of viewListeners) listener();
  if (view === "room") byId("to-room", HTMLElement).classList.remove("unread");
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  if (view !== "home") scrollTo(0, 0);
  // The focus must not be left in a view that has gone.
  if (document.activeElement?.matches("input, textarea") && view !== "home") return;
  byId({ home: "games", room: "log", game: "title" }[view], HTMLElement).focus({ preventScroll: true });
}
