// The conversation with the server: what to send when, and where replies go.
import { preparePictures } from "./board.js";
import { Desk } from "./desk.js";
import { all, byId, make, notify } from "./dom.js";
import { Link } from "./link.js";
import { Log } from "./log.js";
import { setUpProgram } from "./program.js";

/**
 * A line waits until a prompt says what it is, for only then is it known whether
 * it may be shown.
 * @typedef {object} Line
 * @property {string} text
 * @property {"typed" | "secret" | "clicked"} source
 * @property {import("./log.js").Cause} [cause]
 */

const compass = ["north", "east", "south", "west", "up", "down"];

const endings = {
  closed: "The connection has closed.",
  lost: "The connection was lost. Your finished moves are saved.",
  unreachable: "The parlour cannot be reached just now.",
};

/** A Session is the player's stay, over any number of links. */
export class Session {
  /** @type {Link | undefined} */
  #link;
  /** @type {import("./link.js").Prompt | undefined} */
  #prompt;
  #ready = false;
  /** @type {Line[]} */
  #waiting = [];
  /** A command that was clicked before logging in. */
  #wanted = "";
  #loggedIn = false;
  #player = "";
  #log = new Log((text, cause) => {
    this.#waiting = this.#waiting.filter((line) => line.cause !== cause); // only the last frame matters
    if (this.#loggedIn) this.#queue({ text, source: "clicked", cause });
  });
  desk = new Desk((text, secret) => this.#queue({ text, source: secret ? "secret" : "typed" }));

  constructor() {
    setUpProgram(
      (body) => this.#endBody(body, (link) => link.sendBody(body)),
      () => this.#endBody("", (link) => link.sendLine("cancel")),
    );
  }

  /** Opens a link, unless there is one. */
  connect() {
    if (this.#link) return;
    showState("connecting", "Connecting…");
    this.#waiting = this.#player ? [{ text: this.#player, source: "typed" }] : [];
    this.#link = new Link((message) => this.#receive(message), (ending) => this.#end(ending));
  }

  /**
   * Runs a command that was clicked, once the player is logged in.
   * @param {string} command
   * @param {import("./log.js").Cause} [cause]
   */
  run(command, cause) {
    if (!this.#loggedIn) {
      this.#wanted = command;
      notify(`Log in first, and “${command.trim()}” will follow.`);
      this.connect();
      this.desk.focus();
    } else if (this.#prompt !== "command") {
      notify("Finish or cancel this first.");
      this.desk.focus();
    } else if (command.endsWith(" ")) {
      this.desk.fill(command);
    } else {
      this.#queue({ text: command, source: "clicked", cause });
    }
  }

  /** @param {boolean} ready the server is waiting for a line */
  #setReady(ready) {
    this.#ready = ready;
    document.body.toggleAttribute("data-busy", !ready);
  }

  /** @param {Line} line */
  #queue(line) {
    notify("");
    this.#waiting.push(line);
    this.#sendNext();
  }

  #sendNext() {
    while (this.#ready && this.#link) {
      const line = this.#waiting.shift();
      if (!line) return;
      const prompt = this.#prompt;
      // A click is never an answer, and a password is never anything else.
      if ((line.source === "clicked" && prompt !== "command") || (line.source === "secret" && prompt !== "secret")) continue;
      if (prompt === "body") {
        this.desk.addToProgram(line.text);
        continue;
      }
      if (prompt === "name") this.desk.name(line.text);
      if (prompt === "command" && line.source === "typed") this.desk.history.add(line.text);
      this.#setReady(false);
      this.#log.sent(prompt === "secret" ? "" : line.text, line.cause);
      this.#link.sendLine(line.text);
    }
  }

  /**
   * @param {string} shown
   * @param {(link: Link) => void} send
   */
  #endBody(shown, send) {
    if (!this.#link || !this.#ready || this.#prompt !== "body") return;
    this.#setReady(false);
    notify("");
    this.#log.sent(shown);
    send(this.#link);
  }

  /** @param {import("./link.js").Message} message */
  #receive({ html = "", data = {}, look, prompt, label = "" }) {
    if (look) {
      document.body.classList.toggle("mono", Boolean(look.mono));
      document.body.classList.toggle("contrast", Boolean(look.contrast));
      document.body.style.setProperty("--measure", look.width ? `${look.width}ch` : "");
    }
    if (data["Room.Info"]) showPlace(data["Room.Info"].name ?? "", Object.keys(data["Room.Info"].exits ?? {}));
    if (data["Web.Player"]) {
      this.#player = data["Web.Player"];
      showState("open", this.#player);
    }
    if (data["Web.Slot"]) fillSlot(data["Web.Slot"], html);
    else if (html) this.#log.show(html);
    if (prompt) this.#prompted(prompt, label);
  }

  /**
   * @param {import("./link.js").Prompt} prompt
   * @param {string} label
   */
  #prompted(prompt, label) {
    this.#prompt = prompt;
    this.#setReady(true);
    this.desk.ask(prompt, label);
    this.#log.answered();
    if (prompt === "name") showState("open", "Connected");
    if (prompt === "command" && !this.#loggedIn) {
      this.#loggedIn = true;
      if (this.#wanted) this.run(this.#wanted);
      this.#wanted = "";
    }
    this.#sendNext();
  }

  /** @param {import("./link.js").Ending} ending */
  #end(ending) {
    const unsent = this.#loggedIn && this.#waiting.findLast((line) => line.source === "typed");
    if (unsent) this.desk.history.add(unsent.text);
    this.#link = this.#prompt = undefined;
    this.#ready = this.#loggedIn = false;
    document.body.removeAttribute("data-busy");
    this.#log.sent("");
    if (ending !== "unreachable") this.#log.mark("Disconnected");
    if (ending === "closed") {
      // The next person at this screen may be someone else.
      this.#player = "";
      for (const progress of all(document, ".card .progress")) progress.replaceChildren();
    }
    showState("down", "Disconnected");
    showPlace("The front door", []);
    notify("");
    this.desk.close(endings[ending]);
  }
}

/**
 * @param {"connecting" | "open" | "down"} state
 * @param {string} words
 */
function showState(state, words) {
  document.body.dataset.link = state;
  const status = byId("state", HTMLElement);
  if (status.textContent !== words) status.textContent = words;
}

/**
 * @param {string} name
 * @param {string[]} exits
 */
function showPlace(name, exits) {
  byId("place", HTMLElement).textContent = name;
  byId("exits", HTMLElement).replaceChildren(
    ...exits.sort((a, b) => compass.indexOf(a) - compass.indexOf(b)).map((exit) => {
      const button = make("button", "button", exit);
      button.dataset.command = exit;
      button.dataset.initial = exit.charAt(0);
      return button;
    }),
  );
}

/**
 * @param {string} id of a part of a card
 * @param {string} html drawn and escaped by the server
 */
function fillSlot(id, html) {
  const slot = document.getElementById(id);
  if (!slot?.matches(".card .doc")) return;
  slot.innerHTML = html;
  preparePictures(slot);
}
