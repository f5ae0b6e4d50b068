// The box for a program, which can also be filled from a local file.
import { byId } from "./dom.js";
import { drafts } from "./memory.js";
import { copyInto, notify } from "./overlay.js";

/**
 * The Program box stays open until its text has made a move. After a mistake the
 * server has stopped waiting for it, so Send repeats the command that opened the box.
 * The text always stays, so that tomorrow's program can grow from today's.
 */
export class Program {
  #form = byId("program-form", HTMLFormElement);
  #area = byId("program", HTMLTextAreaElement);
  #verdict = byId("verdict", HTMLElement);
  #limit = Number(this.#area.dataset.limit);
  #session;
  #command = drafts.programCommand.get();
  #position = drafts.programPosition.get();
  /** The command has been repeated, and the text is to follow it. */
  #repeating = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#area.value = drafts.program.get();
    this.#area.oninput = () => drafts.program.set(this.#area.value);
    this.#aim(this.#command, this.#position);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    this.#form.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#send();
      else if (event.key === "Escape") this.close();
    };
    byId("cancel", HTMLButtonElement).onclick = () => this.close();
    const picker = byId("file", HTMLInputElement);
    byId("load", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = async () => {
      if (picker.files?.[0]) await this.#load(picker.files[0]);
      picker.value = "";
    };
  }

  /** @param {string} text */
  write(text) {
    this.#area.value = text;
    drafts.program.set(this.#area.value);
  }

  close() {
    if (this.#form.hidden) return;
    const focused = this.#form.contains(document.activeElement);
    this.#aim("", "");
    this.#session.sendBody("cancel");
    if (focused) byId(matchMedia("(pointer: coarse)").matches ? "title" : "line", HTMLElement).focus();
  }

  /**
   * Follows the conversation, and reports whether the box has shown this answer.
   * @param {import("./session.js").Exchange} exchange
   * @param {string} position of the stage, after the answer
   */
  answered(exchange, position) {
    const repeated = this.#repeating && exchange.kind === "clicked";
    this.#repeating = false;
    if (this.#session.prompt === "body") {
      if (!repeated) this.#open(exchange);
      else if (!this.#form.hidden) this.#send();
      else this.#session.sendBody("cancel");
      return true;
    }
    if (repeated || (exchange.kind === "body" && position === exchange.position)) {
      if (!this.#form.hidden) this.#aim(this.#command, position);
      copyInto(this.#verdict, exchange.entries);
      return true;
    }
    if (exchange.kind !== "login") this.close();
    return false;
  }

  /** @param {import("./session.js").Exchange} exchange */
  #open(exchange) {
    this.#aim(exchange.text, exchange.position);
    copyInto(this.#verdict, exchange.entries);
    this.#area.focus();
  }

  /**
   * Shows the box for a command at a position, or for "" hides it.
   * @param {string} command
   * @param {string} position
   */
  #aim(command, position) {
    drafts.programCommand.set((this.#command = command));
    drafts.programPosition.set((this.#position = position));
    byId("program-for", HTMLElement).textContent = command;
    this.#form.hidden = !command;
  }

  #send() {
    // A last line of "." is a habit from telnet, and no part of the program.
    const body = this.#area.value.replace(/\n\s*\.\s*$/, "");
    const size = new TextEncoder().encode(body).length;
    if (size > this.#limit) notify(`That is ${size} bytes long, and the limit is ${this.#limit}. Nothing was sent.`);
    else if (!body.trim()) notify("Write or load a program first.");
    else if (!this.#session.live) notify("There is no connection, so nothing was sent.");
    else if (!this.#session.sendBody(body)) this.#repeating ||= this.#session.click(this.#command, this.#position);
  }

  /** @param {File} file */
  async #load(file) {
    try {
      // UTF-16 with CR LF takes up to four bytes for one of ours.
      if (file.size > 4 * this.#limit + 2) throw new Error(`the limit is ${this.#limit} bytes`);
      this.write(decode(new Uint8Array(await file.arrayBuffer()))); // which turns CR and CR LF into LF
      notify(`Loaded ${file.name}.`);
    } catch (error) {
      notify(`${file.name} was not loaded: ${error instanceof Error ? error.message : error}.`);
    }
    this.#area.focus();
  }
}

/**
 * Reads UTF-8 or UTF-16, with or without a byte-order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("it is not a text file");
  return text;
}
