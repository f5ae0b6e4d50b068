// Keeping a link up: when to try again, and when to wait for the player.
import { byId, parse } from "./dom.js";
import { Link, loggingIn } from "./link.js";

const firstRetry = 250;
const slowestRetry = 4000;

/** A Reconnector is the page's way to the server, over any number of links. */
export class Reconnector {
  /** @type {Link | undefined} */
  #link;
  /** @type {import("./link.js").Ending | undefined} */
  #ending;
  /** Why the server has closed the link, or has not let the player in. */
  #lastWords = "";
  #delay = firstRetry;
  #timer = 0;
  #onMessage;
  #onEnd;

  /**
   * @param {(message: import("./link.js").Message) => void} onMessage
   * @param {(ending: import("./link.js").Ending, lastWords: string) => void} onEnd
   */
  constructor(onMessage, onEnd) {
    this.#onMessage = onMessage;
    this.#onEnd = onEnd;
    byId("resume", HTMLButtonElement).onclick = () => this.connect(false);
    const wake = () => {
      if (document.hidden) return;
      if (this.#link?.overdue) this.#link.end("lost");
      if (this.#ending) this.connect(true);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", wake);
    addEventListener("offline", () => this.#link?.end("lost"));
    addEventListener("pagehide", () => this.#link?.end("lost"));
  }

  /**
   * Opens a link, unless there is one.
   * @param {boolean} yielding the player has not asked, so must not be taken from another session
   */
  connect(yielding) {
    if (this.#link) return;
    clearTimeout(this.#timer);
    if (this.#ending !== "lost") show("connecting", "");
    this.#link = new Link(yielding, (message) => this.#receive(message), (ending) => this.#end(ending));
  }

  /** @param {string} message */
  send(message) {
    this.#link?.send(message);
  }

  /** @param {import("./link.js").Message} message */
  #receive(message) {
    if (message.kind === "done") {
      this.#ending = undefined;
      this.#lastWords = "";
      this.#delay = firstRetry;
      show("open", "");
    } else if (message.kind === "parting" || (message.kind === "refusal" && message.re === loggingIn)) {
      this.#lastWords = [...parse(message.html ?? "").children].map((block) => block.textContent).join(" ");
    }
    this.#onMessage(message);
  }

  /** @param {import("./link.js").Ending} ending */
  #end(ending) {
    const lastWords = this.#lastWords;
    this.#lastWords = "";
    this.#link = undefined;
    this.#ending = ending;
    if (ending === "lost") {
      show(ending, "Reconnecting…");
      // The spread keeps a crowd from coming back all at once after a restart.
      this.#timer = setTimeout(() => this.connect(true), this.#delay * (0.5 + Math.random()));
      this.#delay = Math.min(2 * this.#delay, slowestRetry);
    } else {
      show(ending, ending === "elsewhere" ? "You are playing somewhere else." : lastWords || "The connection has closed.");
    }
    this.#onEnd(ending, lastWords);
  }
}

/**
 * @param {"connecting" | "open" | import("./link.js").Ending} state
 * @param {string} words
 */
function show(state, words) {
  document.body.dataset.link = state;
  byId("away", HTMLElement).hidden = !words;
  Object.assign(byId("resume", HTMLElement), { hidden: state === "lost", textContent: state === "elsewhere" ? "Play here" : "Try again" });
  const status = byId("state", HTMLElement);
  if (status.textContent !== words) status.textContent = words;
}
