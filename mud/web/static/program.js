// The box for a program, which can also be filled from a local file.
import { byId } from "./dom.js";
import { drafts } from "./storage.js";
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
      if (picker.files?.[0]) await this.#load(picker.files[0], Number(picker.dataset.limit));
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
    this.#command = command;
    this.#position = position;
    drafts.programCommand.set(command);
    drafts.programPosition.set(position);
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

  /**
   * Has the server read a file, so that it gives the same text as at any other door.
   * @param {File} file
   * @param {number} limit enough bytes to tell that a file is too large
   */
  async #load(file, limit) {
    try {
      const response = await fetch("door/file", { method: "POST", body: await file.slice(0, limit).arrayBuffer() });
      const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
      const text = plain ? await response.text() : `the parlour answered with error ${response.status}`;
      if (response.ok) this.write(text);
      notify(response.ok ? `Loaded ${file.name}.` : `${file.name} was not loaded: ${text.trim().replace(/\.$/, "")}.`);
    } catch {
      notify(`${file.name} was not loaded: it cannot be read, or the parlour cannot be reached just now.`);
    }
    this.#area.focus();
  }
}
