// The conversation with the server: each request, and the messages that name it.
import { loggingIn } from "./link.js";
import { Reconnector } from "./reconnect.js";

/**
 * @typedef {object} Request
 * @property {"login" | "type" | "click" | "open" | "return" | "seen" | "switches"} kind see request.go
 * @property {string} text
 * @property {string} [position] of the stage on which a click was drawn
 * @property {string} [body]
 * @property {boolean} [sure] the player has confirmed it
 * @property {boolean} [inRoom] no table is in view, so what is said is for the room
 * @property {boolean} [talk] it only says something
 * @property {boolean} [quiet] whoever has sent it shows the answer
 */

/**
 * An Exchange is a request, and what has come in answer.
 * @typedef {object} Exchange
 * @property {Request} request
 * @property {string} from the page's address when it was sent
 * @property {import("./link.js").Message[]} messages
 * @property {HTMLElement[]} entries of the log
 */

/**
 * @typedef {object} Listener
 * @property {(message: import("./link.js").Message, exchange: Exchange | undefined) => void} received
 * @property {(exchange: Exchange) => void} answered
 * @property {(ending: import("./link.js").Ending, lastWords: string, unanswered: Request[]) => void} ended
 */

/** A Session sends a request at once or never. The server answers them in order. */
export class Session {
  #reconnector = new Reconnector((message) => this.#receive(message), (ending, lastWords) => this.#end(ending, lastWords));
  #listener;
  #live = false;
  #lastId = loggingIn;
  /** @type {Map<number, Exchange & {resolve: (exchange?: Exchange) => void}>} */
  #pending = new Map();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Whether the player is logged in over a link that has not ended. */
  get live() {
    return this.#live;
  }

  /** Whether an answer is awaited that may change what is on the screen. */
  get busy() {
    return [...this.#pending.values()].some(({ request }) => !request.quiet && !request.talk);
  }

  /** @param {boolean} yielding see {@link Reconnector.connect} */
  connect(yielding) {
    this.#reconnector.connect(yielding);
  }

  /**
   * @param {Request} request
   * @returns {Promise<Exchange | undefined>} nothing if there is no link, or it ends first
   */
  send(request) {
    if (!this.#live) return Promise.resolve(undefined);
    const { kind, text, position, body, sure, inRoom } = request;
    const id = ++this.#lastId;
    const heading = JSON.stringify({ id, kind, position, sure, inRoom });
    this.#reconnector.send([heading, text.replace(/[\r\n]/g, " "), ...(body === undefined ? [] : [body])].join("\n"));
    return this.#await(id, request);
  }

  /**
   * @param {number} id
   * @param {Request} request
   * @returns {Promise<Exchange | undefined>}
   */
  #await(id, request) {
    document.body.toggleAttribute("data-busy", true);
    return new Promise((resolve) => this.#pending.set(id, { request, from: location.href, messages: [], entries: [], resolve }));
  }

  /** @param {import("./link.js").Message} message */
  #receive(message) {
    if (message.kind === "hello") void this.#await(loggingIn, { kind: "login", text: "" });
    const id = message.re ?? 0;
    const exchange = this.#pending.get(id);
    exchange?.messages.push(message);
    this.#listener.received(message, exchange);
    if (message.kind !== "done" || !exchange) return;
    this.#live = true;
    this.#pending.delete(id);
    if (!exchange.request.quiet) this.#listener.answered(exchange);
    exchange.resolve(exchange);
    document.body.toggleAttribute("data-busy", this.#pending.size > 0);
  }

  /**
   * @param {import("./link.js").Ending} ending
   * @param {string} lastWords
   */
  #end(ending, lastWords) {
    const unanswered = [...this.#pending.values()];
    this.#pending.clear();
    this.#live = false;
    document.body.toggleAttribute("data-busy", false);
    for (const { resolve } of unanswered) resolve();
    this.#listener.ended(ending, lastWords, unanswered.map(({ request }) => request));
  }
}

/** @param {Exchange} exchange */
export function wasRefused({ messages }) {
  return messages.some(({ kind }) => kind === "refusal");
}

/** Returns the last scene that came in answer, if any did. @param {Exchange} exchange */
export function sceneOf({ messages }) {
  return messages.findLast(({ stage }) => stage)?.stage;
}
