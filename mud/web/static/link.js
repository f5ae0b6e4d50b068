// The WebSocket. The server sends lines of JSON (see message.go), and conn.go says what we send.
import { tab } from "./storage.js";
import { doorURL } from "./site.js";

/** @typedef {"secret" | "command" | "body"} Prompt */
/** @typedef {{id: string, name: string, guest: boolean}} Player */
/** @typedef {{mono?: boolean, contrast?: boolean, width?: number}} Look */
/** @typedef {"title" | "goal" | "board" | "status" | "report" | "notes" | "controls" | "buttons"} StagePart */
/** @typedef {"game" | "address" | "attempt" | "position"} StageName */
/** @typedef {Record<StagePart | StageName, string> & {left?: number, shared?: boolean, over?: boolean}} Scene */
/** @typedef {{code: string, link: string, title: string, qr: string, local: boolean}} Invitation */

/**
 * @typedef {object} Message
 * @property {Player} [player]
 * @property {boolean} [stale]
 * @property {Scene} [stage]
 * @property {string} [html]
 * @property {{
 *   "Web.Heard"?: number,
 *   "Web.Leaving"?: boolean,
 *   "Room.Info"?: {name?: string, exits?: Record<string, string> | null},
 * }} [data]
 * @property {Look} [look]
 * @property {Invitation} [invitation]
 * @property {Prompt} [prompt]
 * @property {string} [label]
 */

/** @typedef {"lost" | "closed" | "out" | "elsewhere"} Ending */

/** The close codes of play.go. Any other is worth another try. @type {Record<number, Ending | undefined>} */
const endings = { 1000: "closed", 4001: "out", 4002: "elsewhere" };

const pingMillis = Number(document.body.dataset.ping);
const allowedDelay = 5000;
/** How long an answer may take before the link is given up for dead. */
const longestWait = 20_000;
const thisTab = tab.get() || crypto.getRandomValues(new Uint32Array(2)).join("-");
tab.set(thisTab);

/** A Link is one connection, from its opening to its end. */
export class Link {
  #socket;
  #onEnd;
  #ended = false;
  #sent = 0;
  #heard = -1;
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
        /** @type {Message} */
        const message = JSON.parse(line || "{}");
        this.#heard = message.data?.["Web.Heard"] ?? this.#heard;
        // A prompt that crossed with our last line is out of date.
        if (!this.#ended && (!message.prompt || this.#heard === this.#sent)) onMessage(message);
      }
    };
    this.#watch(longestWait);
  }

  /** @param {string | Uint8Array} message text for a line, and bytes for a body */
  send(message) {
    this.#sent++;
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
