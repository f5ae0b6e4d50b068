// Which view is shown, and where each thing that the server says goes.
import { ask, changingAccount, clearPage, enterAsGuest, greet, loggedIn } from "./account.js";
import { outdateCards } from "./cards.js";
import { addLink } from "./clipboard.js";
import { CommandBox } from "./commandbox.js";
import { all, byId } from "./dom.js";
import { closeInvitation, showBesideInvitation, showInvitation } from "./invite.js";
import { Log, showPlace } from "./log.js";
import { dismissAnswer, isBrief, notify, showSheet, toast } from "./overlay.js";
import { Program } from "./program.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { applyLook } from "./theme.js";
import { gameView, go, here, home, isAsked, isHere, room, setAsked, showHere, titleOf } from "./views.js";

/** @typedef {import("./session.js").Exchange} Exchange */

/** The Page joins the session to the parts of the page. */
export class Page {
  session = new Session({
    sent: (exchange) => this.#sent(exchange),
    received: (message, exchange) => this.#received(message, exchange),
    answered: (exchange, prompt, label) => this.#answered(exchange, prompt, label),
    ended: (ending, unsent) => this.#ended(ending, unsent),
    position: () => this.stage.position,
  });
  /** @type {Stage} */
  stage = new Stage((command, position) => this.click(command, position));
  #log = new Log();
  #program = new Program(this.session);
  commandBox = new CommandBox((line, secret) => this.#type(line, secret), (text) => this.#program.write(text));
  /** The stage may be out of date: others play on it, and the page has been away. */
  #behind = false;
  /** A command from the home view, which waits for the link. */
  #errand = "";
  #entering = false;
  /** The text of the link's latest entry. */
  #lastWords = "";
  /** Entries that say how the player stands at the table that is opening, such as that their seat is lost. @type {HTMLElement[]} */
  #preface = [];

  /**
   * Shows the place in the address bar, and does whatever it takes to play there.
   * @param {boolean} asked by a card or a link, and not by Back, Forward or a reload
   */
  async arrive(asked) {
    const { view, word } = here();
    if (asked && word) setAsked(true);
    this.#behind = true;
    this.#errand = "";
    this.stage.expect();
    showHere();
    dismissAnswer();
    closeInvitation();
    if (view !== "home" && !loggedIn()) {
      if (this.#entering) return;
      this.#entering = true;
      const entered = await enterAsGuest();
      this.#entering = false;
      if (entered) this.session.connect(false);
    } else if (loggedIn()) {
      this.session.connect(view === "home");
      this.#openWanted();
    }
  }

  /**
   * Sends a click at once or never, and reports which.
   * @param {string} command
   * @param {string} position of the stage when the command was drawn
   */
  click(command, position) {
    if (!this.session.live) notify("There is no connection, so nothing was sent.");
    else if (this.session.prompt && this.session.prompt !== "command") notify("Finish or close what is open first.");
    return this.session.click(command, position);
  }

  /**
   * Sends a command from the home view, where the page may have had no link.
   * @param {string} command
   */
  runErrand(command) {
    this.#errand = command;
    this.#openWanted();
  }

  /**
   * @param {string} line
   * @param {boolean} secret
   */
  #type(line, secret) {
    this.#program.close();
    return this.session.type(line, secret);
  }

  /** Asks for whatever the player or the address bar wants, once the server is ready. */
  #openWanted() {
    const { word } = here();
    const shown = isHere(this.stage.address) && !(this.#behind && this.stage.address !== this.stage.game);
    if (!this.#errand && (!word || (shown && !isAsked()))) return;
    if (this.session.prompt === "body") this.#program.close();
    else if (!this.#errand) this.session.open(word, isAsked());
    else if (this.session.errand(this.#errand)) this.#errand = "";
  }

  /** @param {Exchange} exchange */
  #sent({ kind, text }) {
    dismissAnswer();
    if (kind !== "opened") this.#preface = [];
    if (kind === "typed") this.commandBox.history.add(text);
    // A move on the stage shows there, and would only push the talk out of sight.
    this.#log.sent(kind === "typed" || kind === "errand" || (kind === "clicked" && here().view !== "game") ? text : "");
  }

  /**
   * @param {import("./link.js").Message} message
   * @param {Exchange | undefined} exchange
   */
  #received({ player, stale, stage, html, data = {}, look, invitation }, exchange) {
    if (player) greet(player);
    if (player) this.#preface = [];
    if (player || stale) outdateCards();
    if (look) applyLook(look);
    if (data["Room.Info"]) showPlace(data["Room.Info"].name ?? "", Object.keys(data["Room.Info"].exits ?? {}));
    if (data["Room.Info"] && exchange) exchange.walked = true;
    const entry = html ? this.#enter(html, data["Web.Leaving"] ? undefined : exchange) : undefined;
    if (data["Web.Leaving"]) ask("logout");
    if (invitation && exchange) exchange.invitation = invitation;
    if (entry && !exchange) showBesideInvitation(entry);
    if (entry && !stage && !data["Room.Info"] && isPreface(entry, exchange)) this.#preface.push(entry);
    if (stage) this.#setStage(stage, exchange, stage.shared ? entry : undefined);
    if (stage && exchange?.kind === "login") return; // what came with it was said at that table, and is not news
    if (entry && (!exchange || exchange.kind === "login" || data["Web.Leaving"])) this.#flag(entry, exchange?.kind === "login");
  }

  /**
   * @param {string} html
   * @param {Exchange | undefined} exchange
   */
  #enter(html, exchange) {
    const entry = this.#log.show(html, this.stage.position);
    addLink(entry, gameOf(exchange?.text ?? "") ?? this.stage.game);
    this.#lastWords = [...entry.children].map((block) => block.textContent).join(" ");
    if (exchange && exchange.kind !== "login") exchange.entries.push(entry);
    return entry;
  }

  /**
   * Draws the eye to an entry that was not asked for, if the log is out of sight.
   * @param {HTMLElement} entry
   * @param {boolean} atLogin
   */
  #flag(entry, atLogin) {
    // Words and invitations are shown in any view. Comings and goings only mark the room's button.
    const pressing = entry.querySelector(atLogin ? ".said" : ".said, button");
    if (this.#log.visible || (atLogin && !pressing)) return;
    byId("to-room", HTMLElement).classList.add("unread");
    if (pressing) toast([entry]);
  }

  /**
   * @param {import("./link.js").Scene} scene
   * @param {Exchange | undefined} exchange
   * @param {HTMLElement | undefined} news of a table, which came with its scene
   */
  #setStage(scene, exchange, news) {
    const watched = isHere(this.stage.address);
    const moved = scene.address !== this.stage.address;
    this.#behind = false;
    if (this.stage.differsFrom(scene)) closeInvitation();
    if (exchange && moved) exchange.moved = true;
    if (moved) this.#log.turnPage([...this.#preface, news]);
    else if (news && exchange?.kind === "opened") this.#log.hideRepeats(news);
    if (exchange) exchange.staged = true;
    if (exchange && news) exchange.news = news;
    if (exchange?.kind === "login" || exchange?.kind === "opened") {
      // The address bar knows better where the player is going, until the answer is whole.
    } else if (!scene.game) {
      if (watched) go(room, "replace");
    } else if (exchange ? here().view !== "home" : watched) {
      // An errand only passes through the room.
      go(gameView(scene.address), exchange && exchange.kind !== "errand" ? "push" : "replace");
    }
    this.stage.show(scene, exchange !== undefined && exchange.kind !== "login");
    this.stage.expect();
  }

  /**
   * @param {Exchange} exchange
   * @param {import("./link.js").Prompt} prompt
   * @param {string} label
   */
  #answered(exchange, prompt, label) {
    const { kind, text, entries, staged = false, walked, invitation } = exchange;
    const refusal = kind === "opened" && isHere(text) ? this.#settle(exchange) : [];
    if (isHere(this.stage.address)) go(gameView(this.stage.address), "replace"); // in its own letter case
    if (kind === "login") this.#log.turnPage([...this.#preface, exchange.news]);
    else if (walked && !staged && here().view === "game" && !this.#log.roomy) go(room, "push");
    this.stage.expect();
    this.commandBox.ask(prompt, label);
    this.#log.answered();
    const boxed = this.#program.answered(exchange, this.stage.position);
    const seen = boxed || here().view === "room" || (kind === "typed" && this.#log.roomy) || this.#log.stripShows(entries);
    if (invitation) showInvitation(invitation);
    else if (refusal.length > 0) showSheet(refusal);
    else if (!seen && entries.length > 0) this.#present(entries, staged || prompt === "secret");
    if (kind !== "login") this.#preface = [];
    this.stage.answered();
    this.#openWanted();
  }

  /**
   * Makes the address bar agree with what came of opening the place in it.
   * @param {Exchange} exchange
   * @returns {HTMLElement[]} why a link led nowhere
   */
  #settle({ text, entries, staged, moved, walked, news }) {
    const { address, game, shared } = this.stage;
    const card = titleOf(text) !== "";
    // What is left on the stage from before the page was away is no sign that a link still leads there.
    const there = card ? text.toLowerCase() === game && (staged || isHere(address)) : isHere(address) && !this.#behind;
    const opened = game !== "" && (moved || there);
    setAsked(false);
    // Someone who is kept at a table goes back to it.
    const kept = shared && !walked && !isHere(address);
    if (isHere(address) && !opened) this.stage.clear();
    this.#behind = false;
    // A game with no stage is played in the room, where a refusal to open one is seen too.
    go(opened || kept ? gameView(address) : card ? room : home, "replace");
    return opened || card ? [] : entries.filter((entry) => entry !== news || entries.length === 1);
  }

  /**
   * Shows an answer to someone who is looking at the stage or the cards.
   * @param {HTMLElement[]} entries
   * @param {boolean} aside they are not the main answer, so must not cover it
   */
  #present(entries, aside) {
    const talk = entries.some((entry) => entry.querySelector(".said"));
    if (this.#log.visible && (talk || (aside && this.stage.shared))) return;
    if (isBrief(entries) || (aside && !this.#log.roomy)) toast(entries);
    else if (!this.#log.roomy) showSheet(entries);
  }

  /**
   * @param {import("./link.js").Ending} ending
   * @param {string} unsent
   */
  #ended(ending, unsent) {
    const lastWords = this.#lastWords;
    this.#lastWords = this.#errand = "";
    this.#behind = true;
    this.commandBox.interrupt(unsent);
    this.stage.interrupt();
    if (changingAccount()) return;
    const reason = loggedIn() ? "You are logged out." : "Playing needs a cookie, which this browser has refused.";
    if (ending === "out") clearPage(lastWords || reason);
    if (ending === "closed" && lastWords && !document.hidden) byId("state", HTMLElement).textContent = lastWords;
  }

  /** Leaves a place that a stranger may not enter, once they have declined to log in. */
  retreat() {
    if (!loggedIn() && !this.#entering && !document.querySelector("dialog[open]")) go(home, "replace");
  }
}

/**
 * Reports whether an entry belongs with the table that follows: a warning at login, or an answer to its link.
 * @param {HTMLElement} entry
 * @param {Exchange | undefined} exchange
 */
function isPreface(entry, exchange) {
  return exchange?.kind === "login" ? entry.querySelector("p > .near:only-child") !== null : exchange?.kind === "opened";
}

/**
 * Returns the one game that a command's first word names, if there is one.
 * @param {string} command
 */
function gameOf(command) {
  const word = command.trim().toLowerCase().split(" ")[0] || " ";
  const games = all(document, "[data-card]").map((card) => card.dataset.card ?? "").filter((id) => id.startsWith(word));
  return games.length === 1 ? games[0] : games.find((id) => id === word);
}
