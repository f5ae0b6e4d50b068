// Giving the board as much room as the screen allows, and then keeping it still.
import { all, byId } from "./dom.js";

/** The least zoom at which characters can be read. A board that needs less is scrolled. */
const leastZoom = 0.28;
/** A zoom at which a picture's wide form is worth having, though its narrow one would be larger. */
const ampleZoom = 0.55;

const stage = byId("stage", HTMLElement);
const head = byId("head", HTMLElement);
const controls = byId("controls", HTMLElement);
const board = byId("board", HTMLElement);

/** Chooses the board's size and place afresh. */
export function fit() {
  if (!board.clientWidth) return;
  head.style.height = "";
  head.style.height = `${head.offsetHeight}px`;
  stage.style.setProperty("--head-height", head.style.height);
  board.style.height = "";
  board.style.setProperty("--inset-left", "0px");
  board.scrollTo(0, 0);
  const room = measureRoom();
  const narrow = largestZoom(false, room);
  if (board.querySelector(".wide") && largestZoom(true, room) < Math.min(narrow, ampleZoom)) largestZoom(false, room);
  // A fixed margin, since a centred picture would shift whenever its longest row changed.
  board.style.setProperty("--inset-left", `${Math.max(0, Math.floor((board.clientWidth - widest()) / 2))}px`);
  board.style.height = `${Math.min(room, height())}px`;
}

/** Makes room for a board that has been drawn again, moving nothing that a finger may be aiming at. */
export function refit() {
  if (board.firstElementChild?.childElementCount === 0) return fit(); // there is no board to keep still
  // Whoever moves second has no controls when the board is first sized.
  if (controls.scrollHeight > controls.clientHeight + 1 && !controls.querySelector('[aria-expanded="true"]')) return fit();
  if (!board.clientWidth || (board.scrollHeight <= board.clientHeight && board.scrollWidth <= board.clientWidth)) return;
  if (!board.querySelector(".picture [data-command]")) return fit();
  board.style.height = `${Math.max(board.clientHeight, Math.min(measureRoom(), height()))}px`;
}

/** Returns the height that is left when all else is as small as stage.css allows. */
function measureRoom() {
  stage.classList.add("measuring");
  const room = Math.floor(board.getBoundingClientRect().height); // rounding up would take from the controls
  stage.classList.remove("measuring");
  return room;
}

/**
 * Sets and returns the largest zoom at which the board fits.
 * @param {boolean} wide
 * @param {number} room
 */
function largestZoom(wide, room) {
  board.classList.toggle("roomy", wide);
  const fits = (/** @type {number} */ zoom) => {
    board.style.setProperty("--zoom", String(zoom));
    return height() <= room && widest() <= board.clientWidth;
  };
  if (fits(1)) return 1;
  let [low, high] = [leastZoom, 1];
  while (high - low > 0.005) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
  return low;
}

function height() {
  return Math.ceil(board.firstElementChild?.getBoundingClientRect().height ?? 0);
}

function widest() {
  return Math.max(0, ...all(board, ".rows, .tiles").map((picture) => picture.getBoundingClientRect().width));
}
