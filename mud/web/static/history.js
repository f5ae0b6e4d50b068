// Command history.

const longestHistory = 200;

/** A History lets the up and down keys walk through what was sent from an input. */
export class History {
  /** @type {string[]} */
  #lines = [];
  #at = 0;
  #draft = "";

  /**
   * @param {HTMLInputElement} input
   * @param {() => void} onRecall
   */
  constructor(input, onRecall) {
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
      event.preventDefault();
      if (this.#at === this.#lines.length) this.#draft = input.value;
      this.#at = Math.max(0, Math.min(this.#lines.length, this.#at + (event.key === "ArrowUp" ? -1 : 1)));
      input.value = this.#lines[this.#at] ?? this.#draft;
      onRecall();
    });
  }

  /** @param {string} line */
  add(line) {
    if (line !== this.#lines.at(-1)) this.#lines = [...this.#lines, line].slice(-longestHistory);
    this.#at = this.#lines.length;
  }
}
