// Which view is shown, and where each thing that the server says goes.
import { ask, changingAccount, clearPage, enterAsGuest, greet, loggedIn } from "./account.js";
import { outdateCards } from "./cards.js";
import { addLink } from "./clipboard.js";
import { CommandBox } from "./commandbox.js";
import { all, byId } from "./dom.js";
import { Log, showPlace } from "./log.js";
import { dismissAnswer, isBrief, notify, showSheet, toast } from "./overlay.js";
import { Program } from "./program.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { applyLook } from "./theme.js";
import { gameView, go, here, home, room, showHere } from "./views.js";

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
  /** The game in the address bar was asked for, so is opened even if it is on the stage already. */
  #asked = false;
  #entering = false;
  /** The text of the link's latest entry. */
  #lastWords = "";

  /**
   * Shows the place in the address bar, and does whatever it takes to play there.
   * @param {boolean} asked by a card or a link, and not by Back, Forward or a reload
   */
  async arrive(asked) {
    const { view, game } = here();
    this.#asked = asked;
    this.stage.expect(game);
    showHere();
    dismissAnswer();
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
   * @param {string} line
   * @param {boolean} secret
   */
  #type(line, secret) {
    this.#program.close();
    return this.session.type(line, secret);
  }

  #openWanted() {
    const { game } = here();
    if (!game || (game === this.stage.game && !this.#asked)) return;
    if (this.session.prompt === "body") this.#program.close();
    else if (this.session.open(game)) this.#asked = false;
  }

  /** @param {Exchange} exchange */
  #sent({ kind, text }) {
    dismissAnswer();
    if (kind === "typed") this.commandBox.history.add(text);
    // A move on the stage shows there, and would only push the talk out of sight.
    this.#log.sent(kind === "typed" || (kind === "clicked" && here().view !== "game") ? text : "");
  }

  /**
   * @param {import("./link.js").Message} message
   * @param {Exchange | undefined} exchange
   */
  #received({ player, stale, stage, html, data = {}, look }, exchange) {
    if (player) greet(player);
    if (player || stale) outdateCards();
    if (look) applyLook(look);
    if (data["Room.Info"]) showPlace(data["Room.Info"].name ?? "", Object.keys(data["Room.Info"].exits ?? {}));
    if (data["Room.Info"] && exchange) exchange.walked = true;
    const entry = html ? this.#enter(html, data["Web.Leaving"] ? undefined : exchange) : undefined;
    if (data["Web.Leaving"]) ask("logout");
    if (stage) this.#setStage(stage, exchange, stage.shared ? entry : undefined);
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
    const watched = here().game !== "" && here().game === this.stage.game;
    if (scene.game !== this.stage.game) this.#log.turnPage(news);
    else if (news && exchange?.kind === "opened") this.#log.hideRepeats(news);
    if (exchange) exchange.staged = true;
    if (exchange && news) exchange.news = news;
    if (exchange?.kind === "login") {
      // The address bar knows better where the player was.
    } else if (!scene.game) {
      if (watched) go(room, "replace");
    } else if (exchange?.kind === "opened" ? here().game === exchange.text : exchange ? here().view !== "home" : watched) {
      go(gameView(scene.game), exchange && exchange.kind !== "opened" ? "push" : "replace");
    }
    this.stage.show(scene, exchange !== undefined && exchange.kind !== "login");
    this.stage.expect(here().game);
  }

  /**
   * @param {Exchange} exchange
   * @param {import("./link.js").Prompt} prompt
   * @param {string} label
   */
  #answered(exchange, prompt, label) {
    const { kind, text, entries, staged = false, walked } = exchange;
    // A game with no stage is played in the room, where a refusal to open one is seen too.
    // Someone who is kept at a table goes back to it.
    const unopened = kind === "opened" && here().game === text && this.stage.game !== text;
    const kept = unopened && this.stage.shared && !walked;
    if (unopened) go(kept ? gameView(this.stage.game) : room, "replace");
    if (kind === "login") this.#log.turnPage(exchange.news);
    else if (walked && !staged && here().view === "game" && !this.#log.roomy) go(room, "push");
    this.stage.expect(here().game);
    this.commandBox.ask(prompt, label);
    this.#log.answered();
    const boxed = this.#program.answered(exchange, this.stage.position);
    const seen = boxed || here().view === "room" || (kind === "typed" && this.#log.roomy) || this.#log.stripShows(entries);
    if (!seen && entries.length > 0) this.#present(entries, staged || prompt === "secret");
    this.stage.answered();
    this.#openWanted();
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
    this.#lastWords = "";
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
 * Returns the one game that a command's first word names, if there is one.
 * @param {string} command
 */
function gameOf(command) {
  const word = command.trim().toLowerCase().split(" ")[0] || " ";
  const games = all(document, "[data-card]").map((card) => card.dataset.card ?? "").filter((id) => id.startsWith(word));
  return games.length === 1 ? games[0] : games.find((id) => id === word);
}
