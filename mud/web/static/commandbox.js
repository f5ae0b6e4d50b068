// The place where the player types a command, or a password that a command asks for.
import { announce, byId, spokenFor } from "./dom.js";
import { History } from "./history.js";
import { drafts } from "./storage.js";
import { notify } from "./overlay.js";

/** The CommandBox shows the field that the server is waiting for. */
export class CommandBox {
  #line = byId("line", HTMLInputElement);
  #secret = byId("secret", HTMLInputElement);
  #field = this.#line;
  /** The link that asked for a password has ended. Its field stays, lest the rest be typed in clear. */
  #orphaned = false;
  history = new History(this.#line);

  /**
   * @param {(line: string, secret: boolean) => boolean} onLine reports whether it took the line
   * @param {(program: string) => void} onProgram
   */
  constructor(onLine, onProgram) {
    this.#line.value = drafts.line.get();
    this.#line.oninput = () => drafts.line.set(this.#line.value);
    for (const input of [this.#line, this.#secret]) {
      input.form?.addEventListener("submit", (event) => {
        event.preventDefault();
        if (this.#orphaned) return this.#abandon();
        if (!onLine(input.value, input === this.#secret)) return notify("There is no connection, so nothing was sent.");
        input.value = "";
        drafts.line.set(this.#line.value);
      });
    }
    this.#secret.onblur = () => this.#orphaned && document.hasFocus() && this.#abandon();
    // Several lines pasted after the start of a command are joined into it. By
    // themselves they are most likely a program.
    this.#line.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (this.#line.value || !/[\r\n]/.test(pasted.trim())) return;
      event.preventDefault();
      onProgram(pasted);
      notify("That is several lines, so it is waiting in the program box. Send the command by itself to open the box.");
    };
    // Typing anywhere goes to the field, unless a keypad has taken the key.
    addEventListener("keydown", (event) => {
      if (!event.defaultPrevented && !spokenFor(event) && /^\S$/u.test(event.key)) this.focus();
    });
  }

  /**
   * @param {import("./link.js").Prompt} prompt
   * @param {string} label
   */
  ask(prompt, label) {
    if (this.#orphaned) return;
    if (prompt !== "secret") return this.#show(this.#line);
    byId("secret-label", HTMLElement).textContent = label || "Password";
    this.#secret.autocomplete = label === "Password" ? "current-password" : "new-password";
    if (this.#field === this.#secret) return announce(label);
    this.#secret.value = this.#line.value; // typed ahead
    this.#write("");
    this.#show(this.#secret);
  }

  /**
   * Notes that the link has ended.
   * @param {string} unsent a line that was waiting its turn
   */
  interrupt(unsent) {
    this.#orphaned = this.#field === this.#secret;
    if (unsent && !this.#line.value && !this.#orphaned) this.#write(unsent);
  }

  /** @param {string} command an example, or a start for the player to finish */
  fill(command) {
    this.#write(command);
    this.#line.focus();
  }

  focus() {
    this.#field.focus();
  }

  #abandon() {
    this.#orphaned = false;
    this.#show(this.#line);
    notify("The connection broke, so the password was not sent. Give the command again.");
  }

  /** @param {string} line */
  #write(line) {
    this.#line.value = line;
    drafts.line.set(line);
  }

  /** @param {HTMLInputElement} field */
  #show(field) {
    if (field === this.#field) return;
    if (field !== this.#secret) this.#secret.value = "";
    const before = this.#field.form;
    this.#field = field;
    // Focus moves before the old field goes, which keeps a phone's keyboard up.
    field.form?.removeAttribute("hidden");
    field.focus();
    before?.setAttribute("hidden", "");
  }
}
