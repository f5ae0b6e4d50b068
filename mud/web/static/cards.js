// Keeping the cards current, and what waits above them. They are fetched only while someone can see them.
import { preparePictures } from "./board.js";
import { above, byId, parse, showing } from "./dom.js";

const restMillis = 1000;
/** How often to look when there is no session to bring word of a change. */
const pollMillis = 30_000;

const root = byId("cards", HTMLElement);
/** Each card's HTML as it came, by id. @type {Map<string, string>} */
let known = new Map([...root.children].map((card) => [card.id, card.outerHTML]));
const waiting = byId("waiting", HTMLElement);
const front = byId("front", HTMLElement);
let frontHTML = front.innerHTML;
let stale = false;
let resting = false;

/** @param {() => boolean} informed whether a session is there to say that the cards are stale */
export function setUpCards(informed) {
  const poll = () => (informed() ? void refresh() : outdateCards());
  preparePictures(root);
  preparePictures(front);
  new ResizeObserver(() => void refresh()).observe(root);
  document.addEventListener("visibilitychange", poll);
  setInterval(poll, pollMillis);
}

export function outdateCards() {
  stale = true;
  void refresh();
}

async function refresh() {
  if (!stale || resting || document.hidden || !showing(root)) return;
  stale = false;
  resting = true;
  const html = await fetch("door/cards").then((response) => (response.ok ? response.text() : "")).catch(() => "");
  if (html) replace(html);
  else stale = true;
  setTimeout(() => {
    resting = false;
    if (html) void refresh();
  }, restMillis);
}

/**
 * Leaves alone the cards that have not changed, for a finger may be on one.
 * @param {string} html drawn and escaped by the server
 */
function replace(html) {
  const [waits, today, ...fresh] = parse(html).children;
  if (waits && waits.innerHTML !== waiting.innerHTML) waiting.replaceChildren(...waits.childNodes);
  if (today && today.innerHTML !== frontHTML) {
    frontHTML = today.innerHTML;
    front.replaceChildren(...today.childNodes);
    preparePictures(front);
  }
  const focused = above(document.activeElement, ".card")?.id;
  const before = known;
  known = new Map(fresh.map((card) => [card.id, card.outerHTML]));
  if ([...known.keys()].join() !== [...before.keys()].join()) root.replaceChildren(...fresh);
  else for (const card of fresh) if (known.get(card.id) !== before.get(card.id)) document.getElementById(card.id)?.replaceWith(card);
  preparePictures(root);
  if (!focused || root.contains(document.activeElement)) return;
  document.getElementById(focused)?.querySelector("a")?.focus({ preventScroll: true });
}
