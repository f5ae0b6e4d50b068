// The conversation with the server: what may be sent when, and which messages answer it.
import { Reconnector } from "./reconnect.js";

/**
 * An Exchange is something that was sent, and what came before the next prompt.
 * @typedef {object} Exchange
 * @property {"login" | "typed" | "clicked" | "errand" | "opened" | "secret" | "body"} kind
 * @property {string} text the command, or the word of the address that was opened
 * @property {string} position of the stage, as it was sent or drawn
 * @property {HTMLElement[]} entries of the log
 * @property {boolean} [staged] a stage came
 * @property {HTMLElement} [news] the entry that came with a table's stage
 * @property {boolean} [walked] a room came
 * @property {boolean} [moved] a stage came with another address than the last
 * @property {import("./link.js").Invitation} [invitation]
 */

/**
 * @typedef {object} Listener
 * @property {(exchange: Exchange) => void} sent
 * @property {(message: import("./link.js").Message, exchange: Exchange | undefined) => void} received
 * @property {(exchange: Exchange, prompt: import("./link.js").Prompt, label: string) => void} answered
 * @property {(ending: import("./link.js").Ending, unsent: string) => void} ended
 * @property {() => string} position
 */

/** A Session sends one thing at a time. Only typed lines wait their turn, and never past the end of a link. */
export class Session {
  #reconnector = new Reconnector((message) => this.#receive(message), (ending) => this.#end(ending));
  #listener;
  /** What the server is waiting for, if it is. @type {import("./link.js").Prompt | undefined} */
  #prompt;
  /** @type {Exchange | undefined} */
  #exchange;
  #live = false;
  /** @type {{text: string, secret: boolean}[]} */
  #typed = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  get prompt() {
    return this.#prompt;
  }

  /** Whether the player is logged in over a link that has not ended. */
  get live() {
    return this.#live;
  }

  /** @param {boolean} yielding see {@link Reconnector.connect} */
  connect(yielding) {
    this.#reconnector.connect(yielding);
  }

  /**
   * Sends a typed line, or reports that there is no link for it.
   * @param {string} text
   * @param {boolean} secret
   */
  type(text, secret) {
    if (this.#live) this.#typed.push({ text, secret });
    this.#sendTyped();
    return this.#live;
  }

  /**
   * Sends a command that was drawn at a position, at once or not at all, and reports which.
   * @param {string} command
   * @param {string} position
   */
  click(command, position) {
    return this.#prompt === "command" && this.#send("clicked", command, position, `click ${position}\n${command}`);
  }

  /**
   * Sends a command from the home view, which belongs to no position.
   * @param {string} command
   */
  errand(command) {
    return this.#prompt === "command" && this.#send("errand", command, "", `click \n${command}`);
  }

  /**
   * @param {string} word of an address
   * @param {boolean} asked or else the page has only come back there
   */
  open(word, asked) {
    return this.#prompt === "command" && this.#send("opened", word, "", `${asked ? "open" : "return"} ${word}\n`);
  }

  /** @param {string} body */
  sendBody(body) {
    return this.#prompt === "body" && this.#send("body", body, this.#listener.position(), new TextEncoder().encode(body));
  }

  #sendTyped() {
    // A line that was typed ahead of the program box is a command, and waits for the box to close.
    while (this.#prompt && this.#prompt !== "body") {
      const line = this.#typed.shift();
      if (!line) return;
      if (this.#prompt === "secret") this.#send("secret", "", "", line.text);
      else if (!line.secret) this.#send("typed", line.text, this.#listener.position(), line.text);
    }
  }

  /**
   * @param {Exchange["kind"]} kind
   * @param {string} text
   * @param {string} position
   * @param {string | Uint8Array} message
   */
  #send(kind, text, position, message) {
    this.#await(undefined, { kind, text, position, entries: [] });
    if (this.#exchange) this.#listener.sent(this.#exchange);
    this.#reconnector.send(message);
    return true;
  }

  /**
   * @param {import("./link.js").Prompt | undefined} prompt
   * @param {Exchange | undefined} exchange
   */
  #await(prompt, exchange) {
    this.#prompt = prompt;
    this.#exchange = exchange;
    document.body.toggleAttribute("data-busy", Boolean(exchange));
  }

  /** @param {import("./link.js").Message} message */
  #receive(message) {
    if (message.player) this.#await(undefined, { kind: "login", text: "", position: "", entries: [] });
    const exchange = this.#exchange;
    this.#listener.received(message, exchange);
    if (!message.prompt || !exchange) return;
    this.#live = true;
    this.#await(message.prompt, undefined);
    this.#listener.answered(exchange, message.prompt, message.label ?? "");
    this.#sendTyped();
  }

  /** @param {import("./link.js").Ending} ending */
  #end(ending) {
    const unsent = this.#typed.findLast((line) => !line.secret)?.text ?? "";
    this.#typed = [];
    this.#live = false;
    this.#await(undefined, undefined);
    this.#listener.ended(ending, unsent);
  }
}
