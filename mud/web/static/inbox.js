// Where each message goes, by its kind and the request that it answers.
import { ask, greet } from "./account.js";
import { outdateCards } from "./cards.js";
import { addLink } from "./clipboard.js";
import { byId } from "./dom.js";
import { showBesideInvitation, showInvitation } from "./invite.js";
import { Log, showPlace } from "./log.js";
import { Notices } from "./notices.js";
import { closeSheet, hideAnswerToast, isBrief, showSheet, toast } from "./overlay.js";
import { sceneOf } from "./session.js";
import { applyLook } from "./theme.js";
import { here } from "./views.js";

/** @typedef {import("./session.js").Exchange} Exchange */

/** The Inbox puts every message in the log, and shows elsewhere what would be missed there. */
export class Inbox {
  #log = new Log();
  #stage;
  notices;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./stage.js").Stage} stage
   */
  constructor(session, stage) {
    this.#stage = stage;
    this.notices = new Notices((ids) => session.send({ kind: "seen", text: ids.join(" "), quiet: true }));
  }

  /** @param {string} echo of a request that has just been sent, if it has one */
  sent(echo) {
    hideAnswerToast();
    this.#log.sent(echo);
  }

  /**
   * @param {import("./link.js").Message} message
   * @param {Exchange | undefined} exchange
   */
  receive(message, exchange) {
    const { kind, player, look, data = {}, html } = message;
    if (player) greet(player);
    if (look) applyLook(look);
    if (kind === "hello") this.notices.expectAgain();
    if (kind === "hello" || kind === "cards") outdateCards();
    if (kind === "waits") this.notices.setWaits(message.waits ?? []);
    if (data["Room.Info"]) showPlace(data["Room.Info"].name ?? "", Object.keys(data["Room.Info"].exits ?? {}));
    if (!html || (exchange?.request.quiet && exchange.request.kind !== "seen")) return;

    const entry = this.#log.show(html, message.stage?.position ?? this.#stage.position, message.notice);
    addLink(entry, message.game ?? this.#stage.game);
    entry.dataset.address = message.address ?? "";
    entry.classList.toggle("earlier", Boolean(data["Room.Info"]));
    entry.classList.toggle("from-room", kind === "talk" && !message.address);
    if (exchange && !exchange.request.quiet) exchange.entries.push(entry);
    else if (kind === "notice") this.notices.add(entry, message.notice ?? "");
    else if (kind !== "parting") this.#flag(entry, kind !== "news");
  }

  /**
   * Draws the eye to an entry that was not asked for, if the log is out of sight.
   * @param {HTMLElement} entry
   * @param {boolean} pressing or else it only marks the room's button
   */
  #flag(entry, pressing) {
    showBesideInvitation(entry);
    if (this.#log.visible) return;
    byId("to-room", HTMLElement).classList.add("unread");
    if (pressing) toast([entry], "talk");
  }

  /**
   * Keeps under a stage only what has come with it.
   * @param {string} address of the stage
   * @param {Exchange | undefined} exchange that has brought it
   */
  turnPage(address, exchange) {
    const asked = exchange && exchange.request.kind !== "login";
    const entries = exchange?.entries ?? this.#log.last;
    this.#log.turnPage(entries.filter((entry) => entry.dataset.address === address || (asked && !entry.matches(".earlier"))));
  }

  /**
   * Reports whether an answer has taken the player to a room that they cannot see.
   * @param {Exchange} exchange
   */
  walkedUnseen({ messages }) {
    return messages.some(({ data }) => data?.["Room.Info"]) && !this.#log.roomy;
  }

  /**
   * Shows an answer that is whole.
   * @param {Exchange} exchange
   * @param {boolean} shown it is in the program box
   */
  answered(exchange, shown) {
    const { request, messages, entries } = exchange;
    const invitation = messages.find((message) => message.invitation)?.invitation;
    const form = messages.find(({ data }) => data?.["Web.Form"])?.data?.["Web.Form"];
    const scene = sceneOf(exchange);
    this.#log.answered();
    if (request.kind === "login") {
      void this.notices.settle();
      for (const entry of entries) entry.classList.toggle("earlier", entry.dataset.address !== this.#stage.address);
      return;
    }
    if (scene && request.kind === "return") entries.forEach((entry) => this.#log.hideRepeats(entry));
    const inLog = shown || here().view === "room" || this.#log.roomy || this.#log.stripShows(entries);
    const fresh = entries.filter((entry) => !scene || !entry.matches(".earlier"));
    const ledNowhere = request.kind === "open" || request.kind === "return";
    if (!scene && fresh.length > 0 && (ledNowhere ? here().view !== "room" : !inLog && !invitation && !form && !isBrief(fresh))) {
      showSheet(fresh);
      for (const entry of fresh) entry.classList.add("earlier"); // or it would push the talk from under a table
      return;
    }
    if (request.kind !== "return") closeSheet();
    if (invitation) showInvitation(invitation);
    else if (form && !shown) ask(form);
    else if (!inLog && fresh.length > 0 && !(scene?.shared && this.#log.visible)) toast(fresh, "answer");
  }
}
