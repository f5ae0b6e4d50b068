// The box for a program: when it is open, and what it sends.
import { preparePictures } from "./board.js";
import { above, all, announce, byId, parse, spokenText } from "./dom.js";
import { animate } from "./drawing.js";
import { Editor } from "./editor.js";
import { drafts } from "./storage.js";
import { copyInto, notify } from "./overlay.js";
import { sceneOf, wasRefused } from "./session.js";

/**
 * The Program box opens for a command that needs a body, or for the stage's own editor, and
 * sends a command and its text together. It stays until they have made a move.
 */
export class Program {
  #form = byId("program-form", HTMLFormElement);
  #verdict = byId("verdict", HTMLElement);
  #naming = byId("naming", HTMLElement);
  #name = byId("naming-word", HTMLInputElement);
  #editor = new Editor(this.#form);
  #limit = Number(byId("program", HTMLElement).dataset.limit);
  #click;
  /** What the box was opened for, or "" if the stage's editor has the commands. */
  #command = "";
  #position = "";

  /** @param {(command: string, position: string, body: string) => boolean} click */
  constructor(click) {
    this.#click = click;
    if (drafts.programCommand.get()) this.#open(drafts.programCommand.get(), drafts.programPosition.get());
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onkeydown = (event) => {
      if (event.key === "Escape") this.close();
      else if (event.key === "Enter" && event.target === this.#name) this.#named();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#act(all(this.#form, "[data-stem]").at(-1)?.dataset.stem);
      else return;
      event.preventDefault();
    };
    this.#form.addEventListener("click", (event) => this.#clicked(event));
    byId("program", HTMLElement).addEventListener("input", () => this.#stopTrying());
    // What is chosen on the board is not what is in the box, so the two are never in sight together.
    byId("board", HTMLElement).addEventListener("click", ({ target }) => above(target, "[data-choice]") && this.leaveStage());
    this.#form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && this.#stopTrying());
    const picker = byId("file", HTMLInputElement);
    byId("load", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = async () => {
      if (picker.files?.[0]) await this.#load(picker.files[0], Number(picker.dataset.limit));
      picker.value = "";
    };
  }

  /** @param {string} text */
  write(text) {
    this.#editor.write(text);
  }

  close() {
    if (this.#form.hidden) return;
    const focused = this.#form.contains(document.activeElement);
    this.#form.hidden = true;
    this.#aim("", "");
    if (focused) byId(touched() ? "title" : "line", HTMLElement).focus();
  }

  /** Closes the stage's editor, which must not stay over another view or game. */
  leaveStage() {
    if (!this.#command) this.close();
  }

  /**
   * Follows the conversation, and reports whether the box has shown this answer.
   * @param {import("./session.js").Exchange} exchange
   * @param {string} position of the stage, after the answer
   */
  answered(exchange, position) {
    const { request, messages, entries } = exchange;
    const edit = messages.find((message) => message.edit)?.edit;
    const ours = request.body !== undefined && (wasRefused(exchange) || !sceneOf(exchange));
    if (messages.some(({ data }) => data?.["Web.Form"] === "program")) this.#open(request.text, position);
    else if (ours) this.#aim(this.#command, position);
    else if (edit && !wasRefused(exchange) && equipment()) this.#open("", position);
    else if (request.kind === "login" || request.kind === "return") return false;
    else this.close();
    if (this.#form.hidden) return false;

    const before = parse(this.#verdict.innerHTML);
    const focused = all(this.#verdict, "[data-command]").findIndex((control) => control === document.activeElement);
    copyInto(this.#verdict, edit?.html ? [parse(edit.html)] : entries);
    if (edit?.html) announce(spokenText(this.#verdict));
    if (edit?.html) for (const entry of entries) entry.remove(); // they say the same for a terminal
    animate(before, this.#verdict);
    // To ask again for the same start, at the same position, is to go back to what has been made of it.
    const offered = `${position} ${request.text}`;
    if (ours || offered !== drafts.programOffered.get() || !this.#editor.text.trim()) this.#take(edit);
    if (!ours) drafts.programOffered.set(offered);
    this.#editor.highlight(edit?.from ?? 0, edit?.to ?? 0);
    if (focused >= 0) all(this.#verdict, "[data-command]")[focused]?.focus({ preventScroll: true });
    if (!this.#form.contains(document.activeElement) && (!ours || !touched())) this.#editor.focus();
    return true;
  }

  /** @param {import("./link.js").Edit | undefined} edit */
  #take(edit) {
    if (edit?.text) this.write(edit.text);
    for (const field of this.#form.getElementsByTagName("select")) field.value = edit?.choice ?? field.value;
  }

  /**
   * @param {string} command
   * @param {string} position
   */
  #open(command, position) {
    const parts = equipment()?.content;
    const chosen = this.#form.querySelector("select")?.value;
    /** @param {string} id @param {string} selector */
    const fill = (id, selector) => byId(id, HTMLElement).replaceChildren(...(parts ? all(parts, selector) : []).map((part) => part.cloneNode(true)));
    fill("program-tools", command ? ".tools > button" : ".tools > *");
    fill("program-words", ".words > *");
    fill("program-actions", ".actions > *");
    if (command) byId("program-actions", HTMLElement).innerHTML = '<button type="button" class="button" data-stem="">Send</button>';
    byId("program-actions", HTMLElement).lastElementChild?.classList.add("primary");
    for (const option of this.#form.getElementsByTagName("option")) option.selected = option.value === chosen;
    byId("program-for", HTMLElement).textContent = command;
    this.#editor.offerKeys(Boolean(parts?.querySelector("[data-word]")));
    this.#form.hidden = false;
    this.#naming.hidden = true;
    preparePictures(this.#form);
    this.#aim(command, position);
  }

  /**
   * @param {string} command
   * @param {string} position
   */
  #aim(command, position) {
    this.#command = command;
    this.#position = position;
    drafts.programCommand.set(command);
    drafts.programPosition.set(position);
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const control = above(event.target, "[data-command], [data-stem], button");
    if (!control) return;
    event.stopPropagation(); // or the page would send it with no text
    const { command, stem, heading } = control.dataset;
    if (control.id === "cancel") this.close();
    else if (control.id === "program-edit") this.#stopTrying();
    else if (control.id === "naming-cancel") this.#naming.hidden = true;
    else if (control.id === "naming-done") this.#named();
    else if (command?.endsWith(" ")) this.#askWord(command, heading || command);
    else if (command) this.#send(command);
    else if (stem !== undefined) this.#act(stem);
  }

  /** @param {string | undefined} stem of one of the editor's actions */
  #act(stem) {
    const field = this.#form.querySelector("select");
    if (!this.#editor.text.trim()) notify("Write or load a program first.");
    else this.#send(this.#command || [stem, field?.dataset.prefix, field?.value].filter(Boolean).join(" "));
  }

  #stopTrying() {
    if (!this.#verdict.querySelector(".drawing")) return;
    this.#verdict.replaceChildren();
    this.#editor.highlight(0, 0);
    this.#editor.focus();
  }

  /**
   * @param {string} stem
   * @param {string} heading
   */
  #askWord(stem, heading) {
    this.#naming.hidden = false;
    this.#naming.dataset.begins = stem;
    this.#name.value = "";
    this.#name.placeholder = this.#name.ariaLabel = heading;
    this.#name.focus();
  }

  #named() {
    const word = this.#name.value.trim().replace(/\s+/g, "-"); // or the rest would be taken for the text
    if (!word) return this.#name.focus();
    this.#naming.hidden = true;
    this.#send(`${this.#naming.dataset.begins}${word}`);
  }

  /** @param {string} command */
  #send(command) {
    // A last line of "." is a habit from telnet, and no part of the program.
    const body = this.#editor.text.replace(/\n\s*\.\s*$/, "");
    const size = new TextEncoder().encode(body).length;
    if (size > this.#limit) notify(`That is ${size} bytes long, and the limit is ${this.#limit}. Nothing was sent.`);
    else this.#click(command, this.#position, body);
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
    this.#editor.focus();
  }
}

function touched() {
  return matchMedia("(pointer: coarse)").matches;
}

/** Returns the keys and buttons that the game in view has for the box, if it has any. */
function equipment() {
  const template = document.querySelector('[data-view="game"] #controls .editor');
  return template instanceof HTMLTemplateElement ? template : undefined;
}
