// The box for a program, which can also be filled from a local file.
import { byId } from "./dom.js";
import { drafts } from "./storage.js";
import { copyInto, notify } from "./overlay.js";
import { sceneOf, wasRefused } from "./session.js";

/**
 * The Program box opens for a command that needs a body, and sends the two together. It stays
 * until they have made a move. The text always stays, so that tomorrow's program can grow from today's.
 */
export class Program {
  #form = byId("program-form", HTMLFormElement);
  #area = byId("program", HTMLTextAreaElement);
  #verdict = byId("verdict", HTMLElement);
  #limit = Number(this.#area.dataset.limit);
  #click;
  #command = drafts.programCommand.get();
  #position = drafts.programPosition.get();

  /** @param {(command: string, position: string, body: string) => boolean} click */
  constructor(click) {
    this.#click = click;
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
    if (focused) byId(matchMedia("(pointer: coarse)").matches ? "title" : "line", HTMLElement).focus();
  }

  /**
   * Follows the conversation, and reports whether the box has shown this answer.
   * @param {import("./session.js").Exchange} exchange
   * @param {string} position of the stage, after the answer
   */
  answered(exchange, position) {
    const { request, messages, entries } = exchange;
    const wanted = messages.some(({ data }) => data?.["Web.Form"] === "program");
    if (wanted || (request.body !== undefined && (wasRefused(exchange) || !sceneOf(exchange)))) {
      if (wanted || !this.#form.hidden) this.#aim(request.text, position);
      copyInto(this.#verdict, entries);
      if (wanted) this.#area.focus();
      return true;
    }
    if (request.kind !== "login" && request.kind !== "return") this.close();
    return false;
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
    else this.#click(this.#command, this.#position, body);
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
