// Building a command from choices.
import { above, all, byId } from "./dom.js";

/** @typedef {import("./dom.js").Part} Part */

/** Forms remembers what has been chosen, since another player's move may draw them again. */
export class Forms {
  #controls = byId("controls", HTMLElement);
  /** The label of the open form. */
  #open = "";
  /** Each field's choices, in the order tapped. @type {Map<string, string[]>} */
  #chosen = new Map();
  /** A form has been sent, and its choices are kept in case it is refused. */
  #sent = false;

  /** @param {(command: string) => boolean} send */
  constructor(send) {
    this.#controls.addEventListener("click", (event) => {
      const button = above(event.target, ".forms button:not([data-command])");
      if (!button) return;
      const { tab, choice } = button.dataset;
      const form = above(button, ".form");
      const field = above(button, ".field");
      if (tab !== undefined) this.#open = tab === this.#open ? "" : tab;
      else if (field && choice !== undefined) this.#choose(field, choice);
      else if (form && this.#complete(form)) this.#sent = send(this.#command(form)) || this.#sent;
      this.#show();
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
      this.#chosen.clear();
      this.#open = ""; // which leaves room for the report
      this.#sent = false;
    }
    this.#show();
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
    const offered = all(field, "[data-choice]").map((button) => button.dataset.choice ?? "");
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
    this.#sent = false;
  }

  /** @param {Part} form */
  #complete(form) {
    return all(form, ".field").every((field) => this.#choices(field).length >= Number(field.dataset.least));
  }

  /** @param {Part} form */
  #command(form) {
    const words = all(form, ".field").flatMap((field) => {
      const choices = this.#choices(field).join(",");
      return choices ? [field.dataset.prefix, choices] : [];
    });
    return [form.dataset.stem, ...words].filter(Boolean).join(" ");
  }

  #show() {
    const tabs = all(this.#controls, "[data-tab]");
    for (const tab of tabs) tab.setAttribute("aria-expanded", String(tab.dataset.tab === this.#open));
    for (const form of all(this.#controls, ".form")) {
      form.toggleAttribute("hidden", tabs.length > 0 && form.dataset.form !== this.#open);
      form.querySelector(".send")?.setAttribute("aria-disabled", String(!this.#complete(form)));
      for (const field of all(form, ".field")) {
        const choices = this.#choices(field);
        for (const button of all(field, "[data-choice]")) {
          button.setAttribute("aria-pressed", String(choices.includes(button.dataset.choice ?? "")));
        }
      }
    }
  }
}
