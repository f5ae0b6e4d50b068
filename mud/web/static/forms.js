// Building a command from choices.
import { badge } from "./badges.js";
import { above, all, announce, byId } from "./dom.js";
import { notify } from "./overlay.js";

/** @typedef {import("./dom.js").Part} Part */

/** Forms remembers what has been chosen, since another player's move may draw them again. */
export class Forms {
  #controls = byId("controls", HTMLElement);
  #board = byId("board", HTMLElement);
  /** The label of the form whose tab is open. */
  #open = "";
  /** The key of the field that a tap on the board fills, if it is not the first. */
  #filling = "";
  /** Each field's choices, in the order tapped. @type {Map<string, string[]>} */
  #chosen = new Map();
  /** The label of a form that has been sent, whose choices are kept in case it is refused. */
  #sent = "";

  /** @param {(command: string) => boolean} send */
  constructor(send) {
    this.#controls.addEventListener("click", (event) => {
      const button = above(event.target, ".forms button:not([data-command])");
      if (!button) return;
      const { tab, choice, of, stem } = button.dataset;
      const form = above(button, ".form") ?? all(this.#controls, ".form").find(({ dataset }) => dataset.form === of);
      const field = above(button, ".field");
      const wanting = form && this.#wanting(form);
      if (tab !== undefined) this.#open = tab === this.#open ? "" : tab;
      else if (field && choice !== undefined) this.#choose(field, choice);
      else if (field) this.#filling = this.#key(field);
      else if (wanting && !stem) this.#pointOut(wanting);
      else if (form && send(this.#command(form, stem ?? form.dataset.stem))) this.#sent = form.dataset.form ?? "";
      this.#show();
    });
    this.#board.addEventListener("click", (event) => {
      const choice = above(event.target, "[data-choice]")?.dataset.choice;
      const slot = this.#slot();
      if (choice === undefined || !slot) return;
      this.#choose(slot, choice);
      this.#show();
      announce(slot.textContent ?? "");
    });
  }

  /**
   * Shows the choices on a stage that has just been drawn.
   * @param {boolean} afresh nothing that was chosen applies to it
   * @param {boolean} answers it may be the answer to a form
   */
  attach(afresh, answers) {
    if (!all(this.#controls, "[data-tab]").some((tab) => tab.dataset.tab === this.#open)) this.#open = "";
    if (afresh || (answers && this.#sent)) {
      for (const key of this.#chosen.keys()) if (afresh || key.startsWith(`${this.#sent}\n`)) this.#chosen.delete(key);
      this.#open = this.#filling = ""; // which leaves room for the report
      this.#sent = "";
    }
    this.#show();
  }

  /** Returns the form that is shown, if any is. */
  #form() {
    const tabs = all(this.#controls, "[data-tab]").map((tab) => tab.dataset.tab);
    return all(this.#controls, ".form").find(({ dataset }) => (this.#open ? dataset.form === this.#open : !tabs.includes(dataset.form)));
  }

  /** Returns the field that a tap on the board fills, if any does. */
  #slot() {
    const form = this.#form();
    const slots = form ? all(form, ".slot") : [];
    return slots.find((slot) => this.#key(slot) === this.#filling) ?? slots[0];
  }

  /** @param {Part} field that needs a choice before its form can be sent */
  #pointOut(field) {
    this.#filling = this.#key(field);
    field.animate({ opacity: [1, 0.2, 1, 0.2, 1] }, 700);
    notify(`First choose something for “${field.querySelector(".caption")?.textContent}”.`);
  }

  /** @param {Part} field */
  #key(field) {
    return `${above(field, ".form")?.dataset.form}\n${[...(field.parentElement?.children ?? [])].indexOf(field)}`;
  }

  /**
   * Returns what is chosen in a field, of what it still offers.
   * @param {Part} field
   */
  #choices(field) {
    const offered = field.dataset.offered?.split("\n") ?? all(field, "[data-choice]").map((button) => button.dataset.choice ?? "");
    if (offered.length === 1 && Number(field.dataset.least) > 0) return offered;
    return (this.#chosen.get(this.#key(field)) ?? []).filter((choice) => offered.includes(choice));
  }

  /**
   * @param {Part} field
   * @param {string} choice
   */
  #choose(field, choice) {
    const before = this.#choices(field);
    const after = before.includes(choice) ? before.filter((other) => other !== choice) : [...before, choice];
    this.#chosen.set(this.#key(field), after.slice(-Number(field.dataset.most)));
    this.#sent = "";
  }

  /**
   * Returns the first field that has too few choices, if any has.
   * @param {Part} form
   */
  #wanting(form) {
    return all(form, ".field").find((field) => this.#choices(field).length < Number(field.dataset.least));
  }

  /**
   * @param {Part} form
   * @param {string | undefined} stem
   */
  #command(form, stem) {
    const words = all(form, ".field").flatMap((field) => {
      const choices = this.#choices(field).join(",");
      return choices ? [field.dataset.prefix, choices] : [];
    });
    return [stem, ...words].filter(Boolean).join(" ");
  }

  #show() {
    const shown = this.#form();
    for (const tab of all(this.#controls, "[data-tab]")) tab.setAttribute("aria-expanded", String(tab.dataset.tab === this.#open));
    for (const form of all(this.#controls, ".form")) {
      form.toggleAttribute("hidden", form !== shown);
      form.querySelector(".send")?.setAttribute("aria-disabled", String(Boolean(this.#wanting(form))));
      for (const field of all(form, ".field")) this.#showField(field);
    }
    const slots = shown ? all(shown, ".slot") : [];
    badge(this.#board, slots.map((slot) => ({ choices: this.#choices(slot), several: Number(slot.dataset.most) > 1 })));
  }

  /** @param {Part} field */
  #showField(field) {
    const choices = this.#choices(field);
    for (const button of all(field, "[data-choice]")) {
      button.setAttribute("aria-pressed", String(choices.includes(button.dataset.choice ?? "")));
    }
    const summary = field.querySelector("output");
    if (!summary) return;
    const filling = field === this.#slot();
    field.setAttribute("aria-pressed", String(filling));
    summary.textContent = ` ${choices.join(", ") || (filling ? "tap the board" : "none")}`;
    summary.classList.toggle("blank", choices.length === 0);
  }
}
