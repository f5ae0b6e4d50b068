// The transcript.
import { fitPictures, focusCell, point, preparePictures, steer, visibleCells } from "./board.js";
import { all, announce, byId, make, notify, within } from "./dom.js";
import { Replay } from "./replay.js";

const longestLog = 500;
/** Only this many of the last entries have tab stops, so that Tab can get past the log. */
const reachable = 12;

/**
 * A Cause is the part of the log that a line came from, which its reply may replace.
 * @typedef {Replay | {cell: HTMLElement}} Cause
 */

/** The Log shows what the server has said, and what the player has sent. */
export class Log {
  #root = byId("log", HTMLElement);
  #latest = byId("latest", HTMLButtonElement);
  #requestFrame;
  #following = true;
  #scrolledTo = 0;
  #knownSize = "";
  /** @type {Cause | undefined} */
  #cause;
  /** The echo of the last line, until its reply is complete. @type {HTMLElement | undefined} */
  #echo;
  /** The entries that the last click on a board made. @type {HTMLElement[]} */
  #lastMove = [];

  /** @param {(command: string, replay: Replay) => void} requestFrame */
  constructor(requestFrame) {
    this.#requestFrame = requestFrame;
    this.#root.onkeydown = steer;
    this.#root.onpointerover = this.#root.onpointerout = point;
    this.#root.onclick = (event) => {
      const button = within(event, "[data-copy]");
      if (button) void copy(button);
    };
    this.#root.onscroll = () => {
      if (this.#atEnd()) this.#latest.hidden = true;
      // Only the player's scrolling counts: not our own, nor that of a resize.
      if (this.#root.scrollTop !== this.#scrolledTo && this.#size() === this.#knownSize) this.#following = this.#atEnd();
    };
    this.#latest.onclick = () => this.#scroll(Infinity);
    new ResizeObserver(() => {
      this.#knownSize = this.#size();
      fitPictures(this.#root);
      if (this.#following) this.#scroll(Infinity);
    }).observe(this.#root);
  }

  /**
   * Notes that a line has been sent.
   * @param {string} shown what to echo, if anything
   * @param {Cause} [cause]
   */
  sent(shown, cause) {
    if (this.#cause instanceof Replay && this.#cause !== cause) this.#cause.pause();
    this.#cause = cause;
    if (cause instanceof Replay) return;
    this.#following = true;
    if (!shown) return;
    this.#echo = make("p", "echo", shown);
    this.#append(this.#echo);
  }

  /** Notes that the reply to the last line is complete, and the desk ready for the next. */
  answered() {
    this.#echo = undefined;
    if (this.#following && !(this.#cause instanceof Replay)) this.#scroll(Infinity);
  }

  /** @param {string} words the page's own, as a divider */
  mark(words) {
    this.#append(make("p", "mark", words));
  }

  /** @param {string} html drawn and escaped by the server */
  show(html) {
    const message = make("div", "message");
    message.innerHTML = html;
    announce(spokenText(message));

    const adopted = this.#cause instanceof Replay && this.#cause.adopt(message);
    if (adopted) {
      preparePictures(adopted.message);
      this.#root.scrollTop += adopted.drift();
      return;
    }
    for (const range of message.querySelectorAll("input")) new Replay(message, range, this.#requestFrame);
    this.#append(message);
    if (this.#cause && "cell" in this.#cause && message.querySelector(".picture")) {
      this.#supersede(this.#cause.cell, message);
    }
  }

  /**
   * Takes away the board that was clicked, now that message shows the new one,
   * so that a run of clicks looks like one board changing.
   * @param {HTMLElement} cell
   * @param {HTMLElement} message
   */
  #supersede(cell, message) {
    this.#cause = undefined;
    const picture = cell.closest(".picture");
    if (!(picture instanceof HTMLElement)) return;
    if (document.activeElement === cell) {
      const cells = visibleCells(message);
      const index = visibleCells(picture).findIndex((old) => old.dataset.command === cell.dataset.command);
      const same = cells[Math.min(index, cells.length - 1)];
      if (same) focusCell(same);
      else this.#root.focus();
    }
    // After two quick clicks, the first has taken the board away already.
    const continues = !picture.isConnected || this.#lastMove.some((entry) => entry.contains(picture));
    if (continues) this.#lastMove.forEach((entry) => entry.remove());
    else picture.remove();
    this.#lastMove = this.#echo ? [this.#echo, message] : [message];
    this.#scroll(Infinity);
  }

  /** @param {HTMLElement} entry */
  #append(entry) {
    const root = this.#root;
    root.append(entry);
    preparePictures(entry);
    while (root.childElementCount > longestLog) root.firstElementChild?.remove();
    const old = root.children[root.childElementCount - 1 - reachable];
    if (old) for (const control of all(old, "button, input")) control.tabIndex = -1;

    // A long reply is read from its top, unless it leads up to a board.
    if (this.#echo && !entry.querySelector(".picture")) this.#scroll(this.#echo.offsetTop - 8);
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
 * Returns a message as it should be read out: no drawings, no controls.
 * @param {Node} node
 * @returns {string}
 */
function spokenText(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches("[aria-hidden], .rows, .slider, .button")) return "";
  const inner = node.getAttribute("aria-label") ?? [...node.childNodes].map(spokenText).join("");
  return node.matches("p, tr") ? `${inner}\n` : node.matches("td") ? `${inner}, ` : inner;
}

/** @param {HTMLElement} button */
async function copy(button) {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Without HTTPS there is no navigator.clipboard, but the old way still works.
    const holder = make("textarea", "unseen", text);
    button.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    button.focus();
    if (!copied) return notify("The browser would not copy that. Select the text and copy it yourself.");
  }
  button.textContent = "Copied";
  announce("Copied.");
  setTimeout(() => (button.textContent = "Copy"), 2000);
}
