// The WebSocket. The server sends lines of JSON (see wire.go). We send a line
// as a text message, and a whole body as a binary one.

/** @typedef {"name" | "secret" | "command" | "body"} Prompt */

/**
 * @typedef {object} Message
 * @property {string} [html]
 * @property {{
 *   "Web.Player"?: string,
 *   "Web.Slot"?: string,
 *   "Room.Info"?: {name?: string, exits?: Record<string, string> | null},
 * }} [data]
 * @property {{mono?: boolean, contrast?: boolean, width?: number}} [look]
 * @property {Prompt} [prompt]
 * @property {string} [label]
 * @property {number} [heard]
 */

/** @typedef {"closed" | "lost" | "unreachable"} Ending */

/** A Link is one connection, from its opening to its end. */
export class Link {
  #socket;
  #onEnd;
  #opened = false;
  #ended = false;
  #sent = 0;
  #watchdog = 0;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(ending: Ending) => void} onEnd called once
   */
  constructor(onMessage, onEnd) {
    const url = new URL("play", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#onEnd = onEnd;
    this.#socket = new WebSocket(url);
    this.#socket.onclose = (event) => this.#end(event.wasClean);
    this.#socket.onmessage = (event) => {
      this.#opened = true;
      this.#watch();
      for (const line of String(event.data).split("\n")) {
        /** @type {Message} */
        const message = JSON.parse(line || "{}");
        // A prompt that crossed with our last line is out of date.
        if (!message.prompt || (message.heard ?? 0) === this.#sent) onMessage(message);
      }
    };
    this.#watch();
  }

  /** @param {string} line */
  sendLine(line) {
    this.#sent++;
    this.#socket.send(line);
  }

  /** @param {string} body */
  sendBody(body) {
    this.#sent++;
    this.#socket.send(new TextEncoder().encode(body));
  }

  // The server speaks at every ping, so a long silence is a dead link, which
  // the browser by itself may take many minutes to notice.
  #watch() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#end(false), 2 * Number(document.body.dataset.ping) + 5000);
  }

  /** @param {boolean} onPurpose */
  #end(onPurpose) {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#watchdog);
    this.#socket.close();
    this.#onEnd(onPurpose ? "closed" : this.#opened ? "lost" : "unreachable");
  }
}
