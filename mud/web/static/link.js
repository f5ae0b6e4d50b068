// The WebSocket. The server sends lines of JSON (see message.go), and request.go says what we send.
import { tab } from "./storage.js";
import { doorURL } from "./site.js";

/** @typedef {{id: string, name: string, guest: boolean}} Player */
/** @typedef {{mono?: boolean, contrast?: boolean, width?: number}} Look */
/** @typedef {"title" | "goal" | "board" | "status" | "report" | "notes" | "controls" | "buttons"} StagePart */
/** @typedef {"game" | "address" | "match" | "position"} StageName */
/** @typedef {Record<StagePart | StageName, string> & {left?: number, shared?: boolean, due?: boolean, over?: boolean, stays?: boolean}} Scene */
/** @typedef {{text?: string, choice?: string, from: number, to: number, html?: string}} Edit */
/** @typedef {{code: string, link: string, title: string, qr: string, local: boolean}} Invitation */
/** @typedef {{key: string, address: string, heading: string, html: string}} Wait */
/** @typedef {{Group: string, Label: string, On: boolean, TurnOn: string, TurnOff: string}} Switch */

/**
 * @typedef {object} Message
 * @property {"reply" | "refusal" | "done" | "talk" | "news" | "notice" | "parting" | "outdated" | "hello" | "ping" | "cards" | "waits"} kind
 * @property {number} [re] the request that it answers
 * @property {string} [game] that it is about
 * @property {string} [address] of the match that it is about
 * @property {string} [notice] what to call it, once it has been seen
 * @property {Scene} [stage]
 * @property {Edit} [edit]
 * @property {string} [html]
 * @property {{
 *   "Web.Form"?: string,
 *   "Web.Switches"?: Switch[],
 *   "Room.Info"?: {name?: string, exits?: Record<string, string> | null},
 * }} [data]
 * @property {Look} [look]
 * @property {Player} [player]
 * @property {Wait[]} [waits]
 * @property {{action: string, cost: string}} [question]
 * @property {Invitation} [invitation]
 */

/** @typedef {"lost" | "closed" | "out" | "elsewhere"} Ending */

/** The close codes of play.go. Any other is worth another try. @type {Record<number, Ending | undefined>} */
const endings = { 1000: "closed", 4001: "out", 4002: "elsewhere" };

/** The request that a link is taken to have begun with. */
export const loggingIn = 1;

const pingMillis = Number(document.body.dataset.ping);
const allowedDelay = 5000;
/** How long an answer may take before the link is given up for dead. */
const longestWait = 15_000;
const thisTab = tab.get() || crypto.getRandomValues(new Uint32Array(2)).join("-");
tab.set(thisTab);

/** A Link is one connection, from its opening to its end. */
export class Link {
  #socket;
  #onEnd;
  #ended = false;
  #watchdog = 0;
  #lastHeard = Date.now();

  /**
   * @param {boolean} yielding leave alone a session that the player has elsewhere
   * @param {(message: Message) => void} onMessage
   * @param {(ending: Ending) => void} onEnd called once
   */
  constructor(yielding, onMessage, onEnd) {
    const url = doorURL(`door/play?tab=${thisTab}${yielding ? "&yield" : ""}`);
    url.protocol = url.protocol.replace("http", "ws");
    this.#onEnd = onEnd;
    this.#socket = new WebSocket(url);
    this.#socket.onclose = (event) => this.end(endings[event.code] ?? "lost");
    this.#socket.onmessage = (event) => {
      this.#lastHeard = Date.now();
      this.#watch(2 * pingMillis + allowedDelay);
      for (const line of String(event.data).split("\n")) {
        if (line && !this.#ended) onMessage(JSON.parse(line));
      }
    };
    this.#watch(longestWait);
  }

  /** @param {string} message */
  send(message) {
    this.#socket.send(message);
    this.#watch(longestWait);
  }

  /** Whether a ping has been missed. A sleeping phone stops timers, but not the clock. */
  get overdue() {
    return Date.now() - this.#lastHeard > pingMillis + allowedDelay;
  }

  /** @param {Ending} ending */
  end(ending) {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#watchdog);
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#onEnd(ending);
  }

  /**
   * The server speaks at every ping, so a long silence is a dead link, which the
   * browser by itself may take many minutes to notice.
   * @param {number} millis
   */
  #watch(millis) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.end("lost"), millis);
  }
}
