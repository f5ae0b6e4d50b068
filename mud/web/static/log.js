// The transcript, and the room above it.
import { fitPictures, preparePictures } from "./board.js";
import { all, announce, byId, make, parse, showing, spokenText } from "./dom.js";

const longestLog = 500;
/** Only this many of the last entries have tab stops, so that Tab can get past the log. */
const reachable = 12;
/** The least height, in pixels, at which the log can be followed. */
const legible = 56;
const compass = ["north", "east", "south", "west", "up", "down"];

/** The Log shows what the server has said, and what the player has sent. */
export class Log {
  #root = byId("log", HTMLElement);
  #latest = byId("latest", HTMLButtonElement);
  #following = true;
  #scrolledTo = 0;
  #knownSize = "";
  /** The echo of the last line, until its reply is complete. @type {HTMLElement | undefined} */
  #echo;

  constructor() {
    this.#root.onscroll = () => {
      if (this.#atEnd()) this.#latest.hidden = true;
      // Only the player's scrolling counts: not our own, nor that of a resize.
      if (this.#root.scrollTop !== this.#scrolledTo && this.#size() === this.#knownSize) this.#following = this.#atEnd();
    };
    this.#latest.onclick = () => this.#scroll(Infinity);
    new ResizeObserver(() => {
      this.#knownSize = this.#size();
      fitPictures(this.#root);
      if (this.#following || !this.roomy) this.#scroll(Infinity);
    }).observe(this.#root, { box: "border-box" }); // a scroll bar's coming must not move a link from under the pointer
  }

  /** Whether the log's last lines can be seen. */
  get visible() {
    return this.#root.clientHeight >= legible;
  }

  /** Whether the log has a panel of its own, and not just a strip of the stage. */
  get roomy() {
    return this.#root.parentElement?.clientHeight !== 0;
  }

  /** The latest entry, if there is one. */
  get last() {
    return all(this.#root, ":scope > :last-child").filter((entry) => entry instanceof HTMLElement);
  }

  /**
   * Reports whether the stage's strip shows the whole of some entries.
   * @param {HTMLElement[]} entries
   */
  stripShows(entries) {
    const { top } = this.#root.getBoundingClientRect();
    return this.visible && !this.roomy && entries.every((entry) => showing(entry) && entry.getBoundingClientRect().top >= top);
  }

  /** @param {string} shown what to echo of a line that has been sent, if anything */
  sent(shown) {
    this.#following = true;
    if (!shown) return;
    this.#echo = make("p", "echo", shown);
    this.#append(this.#echo);
  }

  /** Notes that the reply to the last line is complete. */
  answered() {
    this.#echo = undefined;
    if (this.#following) this.#scroll(Infinity);
  }

  /**
   * Keeps what has been said so far out of the stage's strip.
   * @param {Element[]} kept entries that stay in it
   */
  turnPage(kept) {
    for (const entry of this.#root.children) entry.classList.toggle("earlier", !kept.includes(entry));
  }

  /**
   * Takes earlier copies of an entry out of the strip.
   * @param {HTMLElement} latest
   */
  hideRepeats(latest) {
    for (const entry of this.#root.children) {
      if (entry !== latest && entry.textContent === latest.textContent) entry.classList.add("earlier");
    }
  }

  /**
   * Adds an entry, and returns it. A notice that comes again takes the place of its first coming.
   * @param {string} html drawn and escaped by the server
   * @param {string} position of the stage, to which the entry's commands belong
   * @param {string} [notice] its id
   */
  show(html, position, notice) {
    const entry = parse(html);
    if (notice) {
      this.#root.querySelector(`[data-notice="${CSS.escape(notice)}"]`)?.remove();
      entry.dataset.notice = notice;
    }
    entry.dataset.position = position;
    announce(spokenText(entry));
    this.#append(entry);
    return entry;
  }

  /** @param {HTMLElement} entry */
  #append(entry) {
    const root = this.#root;
    root.append(entry);
    preparePictures(entry);
    while (root.childElementCount > longestLog) root.firstElementChild?.remove();
    const old = root.children[root.childElementCount - 1 - reachable];
    if (old) for (const control of all(old, "button, input, [tabindex]")) control.tabIndex = -1;

    // A long reply is read from its top, unless it leads up to a board.
    if (this.#echo && this.roomy && !entry.querySelector(".picture")) this.#scroll(this.#echo.offsetTop - 8);
    else if (this.#echo || this.#following) this.#scroll(Infinity);
    else this.#latest.hidden = false;
  }

  /** @param {number} top */
  #scroll(top) {
    this.#root.scrollTop = Math.min(top, this.#root.scrollHeight);
    this.#scrolledTo = this.#root.scrollTop;
    this.#following = this.#latest.hidden = this.#atEnd();
  }

  #size() {
    return `${this.#root.offsetWidth} by ${this.#root.offsetHeight}`;
  }

  #atEnd() {
    return this.#root.scrollHeight - this.#root.scrollTop - this.#root.clientHeight < 40;
  }
}

/**
 * @param {string} name
 * @param {string[]} exits
 */
export function showPlace(name, exits) {
  byId("place", HTMLElement).textContent = name;
  byId("exits", HTMLElement).replaceChildren(
    ...exits.sort((a, b) => compass.indexOf(a) - compass.indexOf(b)).map((exit) => {
      const button = make("button", "button", exit);
      button.dataset.command = exit;
      button.dataset.initial = exit.charAt(0);
      return button;
    }),
  );
}
