// The place where the player types: one form for each kind of prompt.
import { announce, byId, notify } from "./dom.js";
import { History } from "./history.js";

/** @typedef {import("./link.js").Prompt} Prompt */

/** The Desk shows the field that the server is waiting for. */
export class Desk {
  #line = byId("line", HTMLInputElement);
  #secret = byId("secret", HTMLInputElement);
  #program = byId("program", HTMLTextAreaElement);
  #reconnect = byId("reconnect", HTMLButtonElement);
  /** @type {HTMLElement} */
  #field = this.#line;
  #asking = "";
  history = new History(this.#line);

  /** @param {(line: string, secret: boolean) => void} onLine */
  constructor(onLine) {
    for (const input of [this.#line, this.#secret]) {
      input.form?.addEventListener("submit", (event) => {
        event.preventDefault();
        const line = input.value;
        input.value = "";
        onLine(line, input === this.#secret);
      });
    }
    // Several lines pasted after the start of a command are joined into it. By
    // themselves they are most likely a program.
    this.#line.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (this.#line.value || !/[\r\n]/.test(pasted.trim())) return;
      event.preventDefault();
      this.#program.value = pasted;
      notify("That is several lines, so it is waiting in the program box. Send the command by itself to open the box.");
    };
    // Typing anywhere in the room goes to the field.
    document.addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.matches("input:not([type=range]), textarea");
      if (!typing && /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) this.focus();
    });
  }

  /**
   * @param {Prompt} prompt
   * @param {string} label
   */
  ask(prompt, label) {
    if (this.#asking === prompt + label) return;
    const wasName = this.#asking.startsWith("name");
    this.#asking = prompt + label;
    if (prompt === "secret") {
      byId("secret-label", HTMLElement).textContent = label || "Password";
      this.#secret.autocomplete = label === "Password" ? "current-password" : "new-password";
      if (wasName) [this.#secret.value, this.#line.value] = [this.#line.value, ""]; // typed ahead
      if (this.#field === this.#secret) announce(label);
      this.#show(this.#secret);
    } else if (prompt === "body") {
      this.#show(this.#program);
    } else {
      byId("line-label", HTMLElement).textContent = prompt === "name" ? label : "Command";
      this.#line.form?.classList.toggle("commanding", prompt === "command");
      this.#line.placeholder = prompt === "name" ? "3 to 16 letters" : "Type a command, or help";
      this.#line.autocomplete = prompt === "name" ? "username" : "off";
      this.#show(this.#line);
    }
  }

  /** @param {string} why the link has ended */
  close(why) {
    this.#asking = "";
    this.#show(this.#reconnect);
    byId("why", HTMLElement).textContent = why;
  }

  /** @param {string} name tells a password manager whose password is wanted */
  name(name) {
    byId("secret-name", HTMLInputElement).value = name;
  }

  /** @param {string} start of a command, for the player to finish */
  fill(start) {
    this.#line.value = start;
    this.#line.focus();
  }

  /** @param {string} line typed before the program box opened */
  addToProgram(line) {
    this.#program.value += (this.#program.value && "\n") + line;
  }

  focus() {
    this.#field.focus();
  }

  /** @param {HTMLElement} field */
  #show(field) {
    if (field === this.#field) return;
    if (field !== this.#secret) this.#secret.value = "";
    const [before, after] = [this.#field, field].map((element) => element.parentElement);
    this.#field = field;
    // Focus moves before the old field goes, which keeps a phone's keyboard up.
    after?.removeAttribute("hidden");
    field.focus();
    before?.setAttribute("hidden", "");
  }
}
