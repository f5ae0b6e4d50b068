// Spelling a word into the board, by tapping or on a real keyboard.
import { above, all, announce, byId, showing, spokenFor } from "./dom.js";
import { drafts } from "./storage.js";
import { notify } from "./overlay.js";

/** What a keyboard's character types on a keypad that has no key for it. @type {Record<string, string | undefined>} */
const synonyms = { x: "*", "×": "*", "÷": "/", "−": "-" };

/** The Keypad holds the word that is being spelt. */
export class Keypad {
  #controls = byId("controls", HTMLElement);
  #board = byId("board", HTMLElement);
  #send;
  #word = drafts.word.get();
  #game = drafts.wordGame.get();
  /** The position at which the word was sent, until it is known what became of it. */
  #sentAt = drafts.wordSentAt.get();
  #position = "";

  /** @param {(command: string) => boolean} send */
  constructor(send) {
    this.#send = send;
    this.#controls.addEventListener("click", (event) => {
      const key = above(event.target, "[data-key]")?.dataset.key;
      if (key) this.#press(key);
    });
    // A key that kept the focus would be pressed again by Enter.
    this.#controls.addEventListener("mousedown", (event) => {
      if (!above(event.target, "[data-key]")) return;
      event.preventDefault();
      this.#board.focus({ preventScroll: true });
    });
    document.addEventListener("keydown", (event) => {
      const pad = this.#pad();
      if (!pad || !showing(pad) || spokenFor(event) || (event.key === "Enter" && above(event.target, "button, a"))) return;
      const keys = all(pad, "[data-key]").map((button) => button.dataset.key ?? "");
      const typed = event.key.toLowerCase();
      const key = keys.find((name) => name.toLowerCase() === typed) ?? keys.find((name) => name === synonyms[typed]);
      // A stray character is dropped, or it would take the rest of the word to the command box.
      // A slash begins a command there, unless a word has been begun.
      if (key || (/^\S$/u.test(event.key) && (event.key !== "/" || this.#word))) event.preventDefault();
      if (!key) return;
      this.#board.focus({ preventScroll: true });
      this.#press(key);
    });
  }

  /**
   * Shows the word on a stage that has just been drawn, unless it has been played.
   * @param {string} game names the attempt
   * @param {string} position
   */
  attach(game, position) {
    if (game !== this.#game || (this.#sentAt && position !== this.#sentAt)) this.#word = this.#sentAt = "";
    this.#game = game;
    this.#position = position;
    this.#show();
  }

  /**
   * Lets a word that is still here be changed.
   * @param {boolean} refused
   */
  answered(refused) {
    if (!this.#sentAt || !this.#position) return;
    this.#sentAt = "";
    this.#show();
    if (refused) this.#shake();
  }

  #pad() {
    return all(this.#controls, ".keypad")[0];
  }

  #row() {
    return all(this.#board, ".tiles > div").find((row) => row.matches(".spelling") || !row.textContent?.trim());
  }

  /** @param {string} key */
  #press(key) {
    const { stem = "", length = "" } = this.#pad()?.dataset ?? {};
    const letters = [...this.#word];
    if (this.#sentAt) return;
    if (key === "Backspace") {
      this.#word = letters.slice(0, -1).join("");
    } else if (key !== "Enter") {
      if (letters.length < Number(length)) this.#word += key;
      announce(key);
    } else if (letters.length < Number(length)) {
      notify("Fill the row first.");
      this.#shake();
    } else if (this.#send(`${stem} ${this.#word}`)) {
      this.#sentAt = this.#position;
    }
    this.#show();
  }

  #show() {
    drafts.word.set(this.#word);
    drafts.wordGame.set(this.#word && this.#game);
    drafts.wordSentAt.set(this.#sentAt);
    const output = this.#pad()?.querySelector(".word");
    const row = this.#row();
    const letters = output ? [...this.#word] : [];
    output?.replaceChildren(this.#word);
    output?.classList.toggle("unseen", Boolean(row));
    row?.classList.add("spelling");
    [...(row?.children ?? [])].forEach((tile, i) => (tile.textContent = letters[i] ?? ""));
  }

  #shake() {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    this.#row()?.animate({ translate: ["0", "-6px", "6px", "-4px", "4px", "0"] }, 350);
  }
}

/**
 * Turns over the row of tiles that a move has filled.
 * @param {HTMLElement} before
 * @param {HTMLElement} after
 */
export function turnTiles(before, after) {
  const [was, is] = [before, after].map((board) => all(board, ".tiles > div:not(.spelling)").filter((row) => row.textContent?.trim()));
  if (was && is?.length === was.length + 1) is.at(-1)?.classList.add("turning");
}
