// What must not be missed: it lies over any view until the player has seen it.
import { above, all, byId, make, parse } from "./dom.js";
import { copyInto } from "./overlay.js";
import { drafts } from "./storage.js";
import { here, isHere, onViewShown, setHeading } from "./views.js";

/** How many are shown at a time, so that none is put away unread. */
const mostShown = 3;

/**
 * @typedef {object} Item
 * @property {HTMLElement} entry
 * @property {string} [id] of a notice that the server keeps
 * @property {string} [key] of a wait
 */

/** Notices is the tray. The server keeps each notice until told, and always knows what waits. */
export class Notices {
  #tray = byId("tray", HTMLElement);
  #holder = byId("unseen", HTMLElement);
  #button = byId("seen", HTMLButtonElement);
  #acknowledge;
  /** @type {Item[]} */
  #notices = [];
  /** @type {import("./link.js").Wait[]} */
  #waits = [];
  /** @type {Item[]} */
  #shown = [];
  /** The ids of notices that have been seen, until the server has heard so. @type {Set<string>} */
  #owed = new Set();

  /** @param {(ids: string[]) => Promise<object | undefined>} acknowledge gives nothing if the link fails */
  constructor(acknowledge) {
    this.#acknowledge = acknowledge;
    this.#button.onclick = () => this.#dismiss(this.#shown);
    // At the window, so that the click has been acted on while its button was still there.
    addEventListener("click", ({ target }) => {
      const item = this.#shown[[...this.#holder.children].findIndex((copy) => target instanceof Node && copy.contains(target))];
      if (item && above(target, "[data-command], [data-opening]")) this.#dismiss([item]);
    });
    onViewShown(() => this.#show());
    document.addEventListener("visibilitychange", () => this.#show());
  }

  /**
   * @param {HTMLElement} entry
   * @param {string} id or "" for one that the server does not keep
   */
  add(entry, id) {
    if (this.#owed.has(id) || (id && this.#notices.some((item) => item.id === id))) return;
    this.#notices.push({ entry, id });
    this.#show();
  }

  /** @param {string} words of the page's own */
  warn(words) {
    const entry = make("div", "message");
    entry.append(make("p", "", words));
    this.add(entry, "");
  }

  /** Tells the server what has been seen, unless there is no link just now. */
  async settle() {
    const ids = [...this.#owed];
    if (ids.length > 0 && (await this.#acknowledge(ids))) for (const id of ids) this.#owed.delete(id);
  }

  /** Drops what a new link will bring again, unless it has been seen elsewhere meanwhile. */
  expectAgain() {
    this.#notices = this.#notices.filter(({ id }) => !id);
    this.#show();
  }

  /** @param {import("./link.js").Wait[]} waits */
  setWaits(waits) {
    this.#waits = waits;
    this.#show();
  }

  /**
   * Puts away what the player is answering.
   * @param {string} stem of what they have typed
   */
  answer(stem) {
    this.#dismiss(this.#shown.filter(({ entry }) => all(entry, "[data-opening]").some(({ dataset }) => dataset.opening === stem)));
  }

  /** @param {Item[]} items */
  #dismiss(items) {
    for (const { id } of items) if (id) this.#owed.add(id);
    void this.settle();
    this.#notices = this.#notices.filter((item) => !items.includes(item));
    this.#noteSeen(items.flatMap(({ key }) => key || []));
    this.#show();
  }

  /**
   * Returns the keys of all waits that have been seen.
   * @param {string[]} more
   */
  #noteSeen(more) {
    const keys = [...new Set([...drafts.seenWaits.get().split("\n"), ...more])].slice(-100);
    drafts.seenWaits.set(keys.join("\n"));
    return keys;
  }

  #show() {
    const elsewhere = this.#waits.filter(({ address }) => !isHere(address));
    const inSight = this.#waits.filter((wait) => !document.hidden && (here().view === "home" || !elsewhere.includes(wait)));
    const seen = this.#noteSeen(inSight.map(({ key }) => key));
    /** @type {Item[]} */
    const waits = elsewhere.filter(({ key }) => key && !seen.includes(key) && here().view !== "home")
      .map(({ key, html }) => ({ key, entry: parse(html) }));
    const items = [...this.#notices, ...waits];
    this.#shown = items.slice(0, mostShown);
    this.#tray.hidden = items.length === 0;
    // Left alone if it is the same, for a finger may be on it.
    const drawn = this.#shown.map(({ entry }) => entry.innerHTML).join();
    if (drawn !== [...this.#holder.children].map((copy) => copy.innerHTML).join()) copyInto(this.#holder, this.#shown.map(({ entry }) => entry));
    const done = waits.length > 0 ? "Later" : "OK"; // which beside Accept would seem to agree
    this.#button.textContent = items.length > mostShown ? `Next (${items.length - mostShown} more)` : done;
    byId("to-home", HTMLElement).classList.toggle("unread", elsewhere.length > 0);
    setHeading(this.#waits[0]?.heading || (this.#notices.length > 0 ? `(${this.#notices.length})` : ""));
  }
}
