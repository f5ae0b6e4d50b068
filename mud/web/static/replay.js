// The replay slider. Its frames replace one another in place.
import { make } from "./dom.js";

const frameMillis = 600;

/** A Replay is one message in the log that has a slider. */
export class Replay {
  #message;
  #range;
  #request;
  #play = make("button", "button", "Play");
  #playing = false;
  #timer = 0;

  /**
   * @param {HTMLElement} message
   * @param {HTMLInputElement} range
   * @param {(command: string, replay: Replay) => void} request asks the server for a frame
   */
  constructor(message, range, request) {
    this.#message = message;
    this.#range = range;
    this.#request = request;
    range.before(this.#play);
    range.oninput = () => {
      this.pause();
      this.#go(range.valueAsNumber);
    };
    this.#play.onclick = () => {
      if (this.#playing) return this.pause();
      this.#playing = true;
      this.#play.textContent = "Pause";
      this.#go(this.#atEnd() ? 1 : range.valueAsNumber + 1);
    };
  }

  pause() {
    clearTimeout(this.#timer);
    this.#playing = false;
    this.#play.textContent = "Play";
  }

  /**
   * Takes the content of a message if it is a frame of this replay, and returns
   * the message that now shows it. The control stays, for it may be in mid-drag.
   * @param {HTMLElement} frame
   */
  adopt(frame) {
    const theirs = frame.querySelector(":scope > .slider");
    const range = theirs?.querySelector("input");
    const ours = this.#range.parentElement;
    if (!theirs || !ours || !range || range.dataset.prefix !== this.#range.dataset.prefix) return null;

    const top = ours.getBoundingClientRect().top;
    const parts = [...frame.children];
    for (const old of [...this.#message.children]) if (old !== ours) old.remove();
    ours.before(...parts.slice(0, parts.indexOf(theirs)));
    ours.after(...parts.slice(parts.indexOf(theirs) + 1));
    ours.querySelector(".count")?.replaceWith(theirs.querySelector(".count") ?? "");
    this.#range.max = range.max;

    if (this.#atEnd()) this.pause();
    clearTimeout(this.#timer);
    if (this.#playing) this.#timer = setTimeout(() => this.#go(this.#range.valueAsNumber + 1), frameMillis);
    return { message: this.#message, drift: () => ours.getBoundingClientRect().top - top };
  }

  #atEnd() {
    return this.#range.valueAsNumber >= Number(this.#range.max);
  }

  /** @param {number} frame */
  #go(frame) {
    this.#range.valueAsNumber = frame;
    this.#request(`${this.#range.dataset.prefix?.trimEnd()} ${frame}`, this);
  }
}
