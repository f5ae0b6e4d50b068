// The text in the program box: typing it with keys, undoing, and highlighting a part of it.
import { above, byId, make } from "./dom.js";
import { drafts } from "./storage.js";

const mostUndone = 100;
/** What the box's own keys step over and rub out. */
const wordBefore = /(\p{L}+|\S)?\s*$/u;
const wordAfter = /^\s*(\p{L}+|\d+|\S)?/u;

/** The Editor's text always stays, so that tomorrow's program can grow from today's. */
export class Editor {
  #area = byId("program", HTMLTextAreaElement);
  /** It has the same text, unseen under the area's, to carry a highlight. */
  #shadow = byId("program-shadow", HTMLElement);
  /** @type {{text: string, caret: number}[]} */
  #earlier = [];
  /** The last change was made on a keyboard, and more such are undone with it. */
  #typing = false;

  /** @param {HTMLElement} box that holds the keys */
  constructor(box) {
    this.#area.value = drafts.program.get();
    this.#area.onbeforeinput = ({ data }) => {
      if (!this.#typing || data === " ") this.#remember();
      this.#typing = true;
    };
    this.#area.oninput = () => this.#changed();
    this.#area.onscroll = () => (this.#shadow.scrollTop = this.#area.scrollTop);
    const keys = "[data-word], [data-edit]";
    box.addEventListener("mousedown", (event) => above(event.target, keys) && event.preventDefault()); // which keeps the caret
    box.addEventListener("click", (event) => {
      const { word, edit } = above(event.target, keys)?.dataset ?? {};
      if (word) this.#type(word);
      else if (edit) this.#edit(edit);
      if ((word || edit) && event.detail > 0) this.focus();
    });
  }

  get text() {
    return this.#area.value;
  }

  /** @param {string} text */
  write(text) {
    if (text !== this.text) this.#replace(0, this.text.length, text, text.length);
  }

  /** @param {boolean} keyed the box has keys, so that a phone need not bring up its own */
  offerKeys(keyed) {
    this.#area.inputMode = keyed ? "none" : "text";
  }

  focus() {
    this.#area.focus({ preventScroll: true });
  }

  /**
   * Marks some characters, and brings them and the caret together into view.
   * @param {number} from
   * @param {number} to
   */
  highlight(from, to) {
    this.#shadow.replaceChildren();
    if (to <= from) return;
    const characters = [...`${this.text} `];
    const [before, within] = [characters.slice(0, from).join(""), characters.slice(from, to).join("")];
    const mark = make("mark", "", within);
    this.#shadow.append(before, mark, characters.slice(to).join(""));
    this.#area.setSelectionRange(before.length, before.length); // what is missing goes there
    this.#shadow.scrollTop = this.#area.scrollTop = mark.offsetTop - (this.#area.clientHeight - mark.offsetHeight) / 2;
  }

  /** @param {string} word */
  #type(word) {
    const { selectionStart: from, selectionEnd: to } = this.#area;
    const before = this.text.slice(0, from);
    const joined = /(^|\s)$/.test(before) || (/\d$/.test(before) && /^\d/.test(word));
    const typed = (joined ? "" : " ") + word;
    const inside = /\p{Ps}\s*\p{Pe}$/u.test(typed) ? typed.search(/\s*\p{Pe}$/u) : typed.length;
    this.#replace(from, to, typed + (/^\S/.test(this.text.slice(to)) ? " " : ""), from + inside);
  }

  /** @param {string} edit */
  #edit(edit) {
    const { selectionStart: from, selectionEnd: to } = this.#area;
    const back = this.text.slice(0, from).search(wordBefore);
    const start = from < to ? from : this.text.slice(0, back).trimEnd().length;
    if (edit === "left") this.#area.setSelectionRange(start, start);
    else if (edit === "right") this.#area.selectionStart = to + (wordAfter.exec(this.text.slice(to))?.[0].length ?? 0);
    else if (edit === "erase") this.#replace(start, to, start > 0 && /^\S/.test(this.text.slice(to)) ? " " : "", start);
    else if (edit === "undo") this.#undo();
    else {
      this.offerKeys(this.#area.inputMode !== "none");
      this.#area.blur(); // a phone decides on its keyboard when the focus comes
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {string} text
   * @param {number} caret
   */
  #replace(from, to, text, caret) {
    this.#remember();
    this.#area.setRangeText(text, from, to);
    this.#area.setSelectionRange(caret, caret);
    if (caret >= this.text.length - 2) this.#area.scrollTop = this.#area.scrollHeight;
    this.#changed();
  }

  #remember() {
    this.#earlier = [...this.#earlier.slice(-mostUndone), { text: this.text, caret: this.#area.selectionEnd }];
    this.#typing = false;
  }

  #undo() {
    this.#typing = false;
    const last = this.#earlier.pop();
    if (!last) return;
    this.#area.value = last.text;
    this.#area.setSelectionRange(last.caret, last.caret);
    this.#changed();
  }

  #changed() {
    this.highlight(0, 0);
    drafts.program.set(this.text);
  }
}
