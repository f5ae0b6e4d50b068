// The box in which the player talks, or types a command. Its button always says which.
import { byId, spokenFor } from "./dom.js";
import { History } from "./history.js";
import { drafts } from "./storage.js";
import { notify } from "./overlay.js";

/**
 * A Mode is what becomes of a line.
 * @typedef {object} Mode
 * @property {string} stem that goes before it, or "" for a command
 * @property {string} label
 */

/** @type {Mode} */
const talk = { stem: "say ", label: "Say" };
/** @type {Mode} */
const commands = { stem: "", label: "Command" };
/** It makes one line a command, in any mode. */
const slash = "/";

/** The CommandBox never changes by itself the meaning of what is already in it. */
export class CommandBox {
  #line = byId("line", HTMLInputElement);
  #button = byId("mode", HTMLButtonElement);
  #history = new History(this.#line, () => this.#show());
  #mode = talk;
  /** The mode to take once the box is empty. @type {Mode | undefined} */
  #due;
  #place = "";

  /**
   * @param {(line: string, stem: string) => boolean} onLine reports whether it took the line
   * @param {(program: string) => void} onProgram
   */
  constructor(onLine, onProgram) {
    const [kept = "", label = commands.label] = drafts.lineMode.get().split("\n");
    this.#line.value = drafts.line.get();
    if (this.#line.value) this.#mode = { stem: kept, label };
    this.#line.oninput = () => this.#show();
    this.#line.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      const { stem } = this.#meaning();
      const line = this.#line.value.trim().replace(/^\//, "");
      if (!line || !onLine(line, stem)) return;
      if (!stem) this.#history.add(slash + line);
      this.#write("");
    });
    this.#button.onmousedown = (event) => event.preventDefault(); // which keeps a phone's keyboard up
    this.#button.onclick = () => {
      this.#choose(this.#meaning().stem === talk.stem ? commands : talk);
      this.#write(this.#line.value.replace(/^\s*\//, ""));
    };
    // Several lines pasted after the start of a command are joined into it. By
    // themselves they are most likely a program.
    this.#line.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (this.#line.value || this.#mode.stem || !/[\r\n]/.test(pasted.trim())) return;
      event.preventDefault();
      onProgram(pasted);
      notify("That is several lines, so it is waiting in the program box. Send the command by itself to open the box.");
    };
    // Typing anywhere goes to the field, unless a keypad has taken the key.
    addEventListener("keydown", (event) => {
      if (!event.defaultPrevented && !spokenFor(event) && /^\S$/u.test(event.key)) this.focus();
    });
  }

  /** @param {"room" | "table" | "alone"} place */
  moveTo(place) {
    if (place === this.#place) return;
    this.#place = place;
    this.#due = place === "alone" ? commands : talk;
    this.#show();
  }

  chooseCommands() {
    this.#due = commands;
    this.#show();
  }

  /**
   * Has the next lines finish a command, such as a tell.
   * @param {Mode} mode
   */
  address(mode) {
    const draft = this.#meaning().stem === mode.stem ? this.#line.value : ""; // or it was meant for someone else
    this.#choose(mode);
    this.#write(draft);
    this.focus();
  }

  /** @param {string} command an example, or a start for the player to finish */
  fill(command) {
    this.#write("");
    this.#write((this.#mode.stem ? slash : "") + command);
    this.focus();
  }

  /** @param {string} command that a broken link may have lost */
  restore(command) {
    if (this.#line.value) return;
    const { stem } = this.#mode;
    this.#write(command.startsWith(stem) ? command.slice(stem.length) : slash + command);
  }

  focus() {
    this.#line.focus();
  }

  /** @param {Mode} mode */
  #choose(mode) {
    this.#mode = mode;
    this.#due = undefined;
  }

  #meaning() {
    return this.#line.value.trimStart().startsWith(slash) ? commands : this.#mode;
  }

  /** @param {string} line */
  #write(line) {
    this.#line.value = line;
    this.#show();
  }

  #show() {
    if (this.#due && !this.#line.value) this.#choose(this.#due);
    const { stem, label } = this.#meaning();
    const speech = this.#place === "table" ? "to the table" : "to the room, or /help";
    this.#button.textContent = label;
    this.#line.form?.classList.toggle("talking", stem !== "");
    this.#line.placeholder = !stem ? "such as help" : stem === talk.stem ? speech : "your words";
    this.#line.setAttribute("autocapitalize", stem ? "sentences" : "none");
    this.#line.setAttribute("autocorrect", stem ? "on" : "off");
    drafts.line.set(this.#line.value);
    drafts.lineMode.set(this.#line.value && `${this.#mode.stem}\n${this.#mode.label}`);
  }
}
