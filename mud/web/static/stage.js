// The stage: the game being played, drawn in one place.
import { holdFocus, preparePictures } from "./board.js";
import { addLink } from "./clipboard.js";
import { countDown } from "./clock.js";
import { announce, byId, make, spokenText } from "./dom.js";
import { animate } from "./drawing.js";
import { fit, refit } from "./fit.js";
import { Forms } from "./forms.js";
import { Keypad, turnTiles } from "./keypad.js";
import { setUpNews, turnToNews } from "./news.js";
import { Replay } from "./replay.js";
import { endSuspense, holdSuspense, setUpSuspense } from "./suspense.js";
import { address, gameView, here, isHere, noteGameAt, titleOf } from "./views.js";

/** @typedef {import("./link.js").Scene} Scene */

/** In the order in which they are read out. @type {import("./link.js").StagePart[]} */
const parts = ["title", "goal", "report", "board", "status", "notes", "controls", "buttons"];

/** What changes when someone comes, goes or moves. @type {(keyof Scene)[]} */
const telling = ["match", "position", "board", "status", "notes", "controls"];

/** @type {Scene} */
const empty = {
  game: "", address: "", match: "", position: "",
  title: "", goal: "", board: "", status: "", report: "", notes: "", controls: "", buttons: "",
};

/** The Stage shows the latest scene that the server has sent. */
export class Stage {
  #root = byId("stage", HTMLElement);
  #board = byId("board", HTMLElement);
  #scene = empty;
  /** The table's latest scene, while a result is kept in its place. @type {Scene | undefined} */
  #held;
  #keypad;
  #forms;
  #replay;

  /**
   * @param {(command: string, position: string) => boolean} click
   * @param {() => boolean} busy whether a click would have to wait
   */
  constructor(click, busy) {
    const send = (/** @type {string} */ command) => click(command, this.position);
    this.#keypad = new Keypad(send);
    this.#forms = new Forms(send);
    this.#replay = new Replay((command) => !busy() && send(command));
    setUpNews();
    setUpSuspense();
    byId("onward", HTMLButtonElement).onclick = () => this.show(this.#held ?? this.#scene, false);
    // The stage itself has no box on a phone, and the main part keeps its size from one view to the next.
    new ResizeObserver(fit).observe(byId("main", HTMLElement));
    new MutationObserver(() => {
      fit();
      turnToNews();
    }).observe(document.body, { attributeFilter: ["data-view"] });
  }

  get game() {
    return this.#scene.game;
  }

  /** The last word of the address that leads here. */
  get address() {
    return this.#scene.address;
  }

  get position() {
    return this.#scene.position;
  }

  get shared() {
    return Boolean(this.#scene.shared);
  }

  /**
   * Reports whether a scene has more to show than the same again.
   * @param {Scene} scene
   */
  differsFrom(scene) {
    return telling.some((part) => scene[part] !== this.#scene[part]);
  }

  /**
   * Keeps the player's result in sight though others have gone on, and reports whether it has.
   * @param {Scene} scene that they have not asked for
   */
  holdBack(scene) {
    if (!this.#scene.stays || scene.address !== this.address || scene.match === this.#scene.match) return false;
    this.#held = scene;
    byId("due", HTMLElement).hidden = !scene.due;
    this.#root.classList.add("held");
    this.#root.classList.remove("stale");
    countDown(scene.left ?? 0);
    return true;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} own it answers something that this player sent
   */
  show(scene, own) {
    const last = this.#scene;
    const another = scene.match !== last.match;
    const before = this.#board.firstElementChild;
    const restoreFocus = holdFocus(this.#root, this.#board);
    if (scene !== this.#held) countDown(scene.left ?? 0);
    this.#scene = scene;
    this.#held = undefined;
    this.#root.classList.remove("held", "stale");
    endSuspense();
    this.#root.dataset.position = scene.position;
    this.#root.classList.toggle("shared", Boolean(scene.shared));
    byId("due", HTMLElement).hidden = !scene.due;
    this.#root.classList.toggle("over", Boolean(scene.over));
    byId("keep", HTMLElement).hidden = !scene.over || Boolean(scene.shared);
    Object.assign(byId("to-game", HTMLAnchorElement), { hidden: !scene.game, href: address(gameView(scene.address)) });
    noteGameAt(scene.address, scene.game);

    const changed = parts.filter((part) => another || scene[part] !== last[part]);
    for (const part of changed) this.#draw(part, scene[part]);
    announce(changed.map((part) => (part === "controls" ? "" : spokenText(byId(part, HTMLElement)))).join(""));
    if (scene.game) this.#keypad.attach(scene.match, scene.position);
    const moved = scene.position !== last.position;
    // At a table any move of the player's own ends their turn, whether or not a form made it.
    this.#forms.attach(another || (own && moved && this.shared), own || moved);

    // A replay brings a slider that needs room, and a board that nobody is aiming at.
    const replay = scene.over && Boolean(scene.controls) !== Boolean(last.over && last.controls);
    const reveals = Boolean(scene.over && !scene.controls && this.#root.querySelector(":is(#report, #status) .picture"));
    const revealed = this.#root.classList.contains("reveals");
    this.#root.classList.toggle("reveals", reveals);
    if (another || replay || last.over && !scene.over || reveals !== revealed) fit();
    else refit();
    if (changed.some((part) => ["report", "status", "controls"].includes(part))) turnToNews();
    const after = this.#board.firstElementChild;
    if (!another && before !== after && before instanceof HTMLElement && after instanceof HTMLElement) {
      animate(before, after);
      turnTiles(before, after);
      if (own && moved && !this.shared && !this.#root.querySelector(".slider")) holdSuspense();
    }
    restoreFocus();
  }

  clear() {
    this.show(empty, false);
  }

  /** Hides the scene while the address bar names another, which is on its way. */
  expect() {
    const { word } = here();
    const waiting = word !== "" && !isHere(this.address);
    const waited = this.#root.classList.contains("waiting");
    this.#root.classList.toggle("waiting", waiting);
    this.#root.dataset.coming = waiting ? titleOf(word) || word : "";
    if (waited && !waiting) fit();
  }

  /** @param {boolean} refused */
  answered(refused) {
    this.#keypad.answered(refused);
    this.#replay.answered();
  }

  /** Notes that the link has ended, so that what is shown may no longer be so. */
  interrupt() {
    this.#root.classList.add("stale");
    byId("due", HTMLElement).hidden = true;
    countDown(0);
    this.#replay.pause();
  }

  /**
   * @param {import("./link.js").StagePart} part
   * @param {string} html drawn and escaped by the server
   */
  #draw(part, html) {
    const holder = byId(part, HTMLElement);
    if (part === "controls" && this.#replay.adopt(html)) return;
    const content = part === "board" ? make("div", "") : holder;
    content.innerHTML = html;
    if (content !== holder) holder.replaceChildren(content);
    addLink(holder, this.game);
    preparePictures(holder);
    if (part === "controls") this.#replay.attach(holder);
  }
}
