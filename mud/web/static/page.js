// Which view is shown, and what is sent to keep the stage in step with the address bar.
import { changingAccount, clearPage, enterAsGuest, loggedIn } from "./account.js";
import { CommandBox } from "./commandbox.js";
import { Inbox } from "./inbox.js";
import { closeInvitation } from "./invite.js";
import { confirmFirst, dismissAnswer, notify } from "./overlay.js";
import { Program } from "./program.js";
import { Session, sceneOf, wasRefused } from "./session.js";
import { Stage } from "./stage.js";
import { gameView, go, here, home, isAsked, isHere, onViewShown, room, setAsked, showHere, titleOf } from "./views.js";

/** @typedef {import("./session.js").Exchange} Exchange */
/** @typedef {import("./session.js").Request} Request */

const noLink = "There is no connection, so nothing was sent.";

/** The Page joins the session to the parts of the page. */
export class Page {
  session = new Session({
    received: (message, exchange) => this.#received(message, exchange),
    answered: (exchange) => this.#answered(exchange),
    ended: (ending, lastWords, unanswered) => this.#ended(ending, lastWords, unanswered),
  });
  /** @type {Stage} */
  stage = new Stage((text, position) => this.click({ text, position }), () => this.session.busy);
  /** @type {Program} */
  #program = new Program((text, position, body) => this.click({ text, position, body }));
  commandBox = new CommandBox((line, stem) => this.#type(line, stem), (text) => this.#program.write(text));
  inbox = new Inbox(this.session, this.stage);
  /** The stage may be out of date, and is to be asked for when it is next in view. */
  #behind = false;
  /** A command from the home view, which waits for the link. */
  #errand = "";
  #entering = false;

  constructor() {
    onViewShown(() => {
      this.#aimBox();
      if (here().view !== "game") this.#program.leaveStage();
    });
  }

  /**
   * Shows the place in the address bar, and does whatever it takes to play there.
   * @param {boolean} asked by a card or a link, and not by Back, Forward or a reload
   */
  arrive(asked) {
    const { view, word } = here();
    if (asked && word) setAsked(true);
    this.#behind ||= this.stage.shared; // a table stops sending to one who has walked away
    this.#errand = "";
    this.stage.expect();
    showHere();
    dismissAnswer();
    closeInvitation();
    if (view !== "home" || loggedIn()) void this.#connect(view === "home");
  }

  /** Asks for the stage again, as after a change of day or of settings. */
  redraw() {
    this.#behind = true;
    this.#openWanted();
  }

  /** @param {boolean} yielding */
  async #connect(yielding) {
    if (this.#entering) return;
    if (!loggedIn()) {
      this.#entering = true;
      const entered = await enterAsGuest(here().word);
      this.#entering = false;
      if (!entered) return;
    }
    this.session.connect(yielding);
    this.#openWanted();
  }

  /**
   * Sends a click at once or never, and reports which.
   * @param {Omit<Request, "kind">} click
   */
  click(click) {
    if (!this.session.live && here().view === "home") {
      this.#errand = click.text;
      void this.#connect(false);
    } else if (!this.session.live) {
      notify(noLink);
    } else if (this.session.busy) {
      notify("That tap was not sent, since the last one has yet to be answered.");
    } else {
      this.#send({ ...click, kind: "click" });
      return true;
    }
    return false;
  }

  /**
   * @param {string} line
   * @param {string} stem that goes before it, if it is talk
   */
  #type(line, stem) {
    if (!this.session.live) {
      notify(noLink);
      return false;
    }
    this.#program.close();
    this.inbox.notices.answer(stem);
    this.#send({ kind: "type", text: stem + line, position: this.stage.position, talk: stem !== "", inRoom: this.#place() !== "table" });
    return true;
  }

  /** @param {Request} request */
  #send(request) {
    // A move on the stage shows there, and would only push the talk out of sight.
    const echoed = request.kind === "type" ? !request.talk : request.kind === "click" && here().view === "room";
    this.inbox.sent(echoed ? request.text : "");
    void this.session.send(request);
  }

  /** Asks for whatever the player or the address bar wants, once the server is ready. */
  #openWanted() {
    const { word } = here();
    if (!this.session.live || this.session.busy) return;
    if (this.#errand) {
      this.#send({ kind: "click", text: this.#errand });
      this.#errand = "";
    } else if (word && (isAsked() || this.#behind || !isHere(this.stage.address))) {
      this.#send({ kind: isAsked() ? "open" : "return", text: word });
    }
  }

  /**
   * @param {import("./link.js").Message} message
   * @param {Exchange | undefined} exchange
   */
  #received(message, exchange) {
    this.inbox.receive(message, exchange);
    if (message.stage) this.#setStage(message.stage, exchange);
    if (message.kind === "outdated" && !this.stage.shared) this.redraw();
  }

  /**
   * @param {import("./link.js").Scene} scene
   * @param {Exchange | undefined} exchange
   */
  #setStage(scene, exchange) {
    const asked = exchange !== undefined && exchange.request.kind !== "login";
    if (!asked && this.stage.holdBack(scene)) return;
    const { address } = this.stage;
    this.#behind = false;
    if (this.stage.differsFrom(scene)) closeInvitation();
    if (scene.address !== address) this.#program.leaveStage();
    if (scene.address !== address || exchange?.request.kind === "login") this.inbox.turnPage(scene.address, exchange);
    if (!scene.game) {
      if (isHere(address)) go(room, "replace");
    } else if (asked && exchange.from === location.href) {
      // An address that was opened has only led here, so Back should pass over it.
      go(gameView(scene.address), isOpening(exchange) ? "replace" : "push");
      setAsked(false);
      exchange.from = location.href;
    } else if (!exchange && isHere(address)) {
      go(gameView(scene.address), "replace");
    }
    this.stage.show(scene, asked);
    this.stage.expect();
    this.#aimBox();
  }

  /** @param {Exchange} exchange */
  #answered(exchange) {
    const { request, messages } = exchange;
    const stayed = exchange.from === location.href && !sceneOf(exchange);
    const question = messages.find((message) => message.question)?.question;
    if (stayed && isOpening(exchange)) this.#leave(exchange);
    else if (stayed && request.kind !== "login" && this.inbox.walkedUnseen(exchange)) go(room, "push");
    this.stage.expect();
    this.inbox.answered(exchange, this.#program.answered(exchange, this.stage.position));
    if (question) confirmFirst(question.action, question.cost, () => this.click({ ...request, sure: true }));
    if (!request.talk) this.stage.answered(wasRefused(exchange));
    this.#openWanted();
  }

  /**
   * Goes on from an address that has brought no stage.
   * @param {Exchange} exchange
   */
  #leave(exchange) {
    setAsked(false);
    if (isHere(this.stage.address)) this.stage.clear();
    this.#behind = false;
    if (titleOf(exchange.request.text) && !wasRefused(exchange)) { // a game that is played in the room
      go(room, "replace");
      this.commandBox.chooseCommands();
    } else {
      go(this.stage.shared ? gameView(this.stage.address) : home, "replace");
    }
  }

  #aimBox() {
    this.commandBox.moveTo(this.#place());
  }

  /** A stage that has yet to come may be a table's, where a line must not be taken for a command. */
  #place() {
    if (here().view !== "game") return "room";
    return isHere(this.stage.address) && !this.stage.shared ? "alone" : "table";
  }

  /**
   * @param {import("./link.js").Ending} ending
   * @param {string} lastWords
   * @param {Request[]} unanswered
   */
  #ended(ending, lastWords, unanswered) {
    this.#errand = "";
    this.#behind = true;
    this.stage.interrupt();
    if (changingAccount()) return;
    const reason = loggedIn() ? "You are logged out." : "Playing needs a cookie, which this browser has refused.";
    if (ending === "out") return clearPage(lastWords || reason);
    const typed = unanswered.findLast(({ kind }) => kind === "type");
    if (ending !== "lost") return;
    if (typed) this.commandBox.restore(typed.text);
    if (typed || unanswered.some(({ kind }) => kind === "click")) this.inbox.notices.warn("The link broke, so the last thing that you sent may not have arrived.");
  }

  /** Leaves a place that a stranger may not enter, once they have declined to log in. */
  retreat() {
    if (!loggedIn() && !this.#entering && !document.querySelector("dialog[open]")) go(home, "replace");
  }
}

/** @param {Exchange} exchange */
function isOpening({ request }) {
  return request.kind === "open" || request.kind === "return";
}
