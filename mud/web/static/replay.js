// The stage's slider, as for a replay.
import { make, parse } from "./dom.js";
import { millisToRest } from "./drawing.js";

const frameMillis = 600;

/** A Replay asks for the frame that its slider is at, one request at a time. */
export class Replay {
  #send;
  /** @type {HTMLInputElement | null} */
  #range = null;
  #play = make("button", "button", "Play");
  #playing = false;
  #timer = 0;
  /** The slider has moved since the last request. */
  #behind = false;
  #asked = false;

  /** @param {(command: string) => boolean} send */
  constructor(send) {
    this.#send = send;
    this.#play.onclick = () => {
      if (this.#playing || !this.#range) return this.pause();
      this.#playing = true;
      this.#play.textContent = "Pause";
      this.#go(this.#atEnd() ? 1 : this.#range.valueAsNumber + 1);
    };
  }

  /**
   * Takes charge of the slider in controls that have just been drawn, if there is one.
   * @param {HTMLElement} controls
   */
  attach(controls) {
    this.pause();
    this.#range = controls.querySelector(".slider input");
    const range = this.#range;
    if (!(range instanceof HTMLInputElement)) return;
    range.before(this.#play);
    range.oninput = () => {
      this.pause();
      this.#go(range.valueAsNumber);
    };
  }

  /**
   * Reports whether these controls are the frame that was asked for. If so they
   * need not be drawn, and must not be: the slider may be in mid-drag.
   * @param {string} html
   */
  adopt(html) {
    if (!this.#asked || !this.#range) return false;
    const theirs = parse(html);
    const range = theirs.querySelector("input");
    if (!range || range.dataset.prefix !== this.#range.dataset.prefix || range.max !== this.#range.max) return false;
    this.#range.parentElement?.querySelector(".count")?.replaceWith(theirs.querySelector(".count") ?? "");
    return true;
  }

  /** Notes that the server is ready for more. */
  answered() {
    const ours = this.#asked;
    this.#asked = false;
    if (this.#behind) return this.#request();
    if (!ours || this.#atEnd()) return this.pause();
    if (this.#playing) this.#timer = setTimeout(() => this.#go((this.#range?.valueAsNumber ?? 0) + 1), frameMillis + millisToRest());
  }

  pause() {
    clearTimeout(this.#timer);
    this.#playing = this.#behind = false;
    this.#play.textContent = "Play";
  }

  #atEnd() {
    return !this.#range || this.#range.valueAsNumber >= Number(this.#range.max);
  }

  /** @param {number} frame */
  #go(frame) {
    if (this.#range) this.#range.valueAsNumber = frame;
    this.#request();
  }

  #request() {
    const sent = this.#range !== null && this.#send(sliderCommand(this.#range));
    this.#asked ||= sent;
    this.#behind = !sent && this.#asked;
  }
}

/** @param {HTMLInputElement} range */
export function sliderCommand(range) {
  return `${range.dataset.prefix?.trimEnd()} ${range.value}`;
}
