// The page's three views, each with an address of its own: "./", "./#room" and "./GAME".
import { byId } from "./dom.js";

/** @typedef {{view: "home" | "room" | "game", game: string}} Place */

/** @type {Place} */
export const home = { view: "home", game: "" };
/** @type {Place} */
export const room = { view: "room", game: "" };

/**
 * @param {string} game
 * @returns {Place}
 */
export function gameView(game) {
  return { view: "game", game };
}

/** Returns the place in the address bar. */
export function here() {
  const game = decodeURIComponent(location.pathname.split("/").at(-1) ?? "").toLowerCase();
  return game ? gameView(game) : location.hash === "#room" ? room : home;
}

/** @param {Place} place */
export function address(place) {
  return new URL(place.view === "room" ? "./#room" : `./${encodeURIComponent(place.game)}`, location.href).href;
}

/**
 * @param {Place} place
 * @param {"push" | "replace"} how Back returns to the present place only after a push
 */
export function go(place, how) {
  const moved = address(place) !== address(here());
  if (moved) history[`${how}State`](null, "", address(place));
  showHere();
}

/** Returns a game's title. @param {string} game */
export function titleOf(game) {
  return document.querySelector(`[data-card="${CSS.escape(game)}"]`)?.lastChild?.textContent ?? "";
}

/** Makes the page agree with the address bar. */
export function showHere() {
  const { view, game } = here();
  document.title = game ? `${titleOf(game)} · Parlor` : "Parlor";
  if (view === "room") byId("to-room", HTMLElement).classList.remove("unread");
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  if (view !== "home") scrollTo(0, 0);
  // The focus must not be left in a view that has gone.
  if (document.activeElement?.matches("input, textarea") && view !== "home") return;
  byId({ home: "games", room: "log", game: "title" }[view], HTMLElement).focus({ preventScroll: true });
}
