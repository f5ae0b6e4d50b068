// Pictures: choosing the form that fits, and moving about a board by keyboard.
import { above, all, showing } from "./dom.js";
import { setUpPicking } from "./pick.js";

/** @typedef {import("./dom.js").Part} Part */

/** The least width of a column, in rem, at which a wide form is still easy to read. */
const narrowestColumn = 0.5;
/** Each of these is a single tab stop, within which the arrow keys move. */
const groups = ".rows, svg.drawing, .keypad, .field:not(.slot), .words";
const controls = ":is(button, input, [data-command], [data-choice]):not([aria-hidden])";

export function setUpBoards() {
  document.addEventListener("keydown", steer);
  document.addEventListener("pointerover", point);
  document.addEventListener("pointerout", point);
  setUpPicking();
}

/**
 * Sizes the pictures under root, and makes each board a single tab stop.
 * @param {HTMLElement} root
 */
export function preparePictures(root) {
  for (const group of all(root, groups)) {
    group.style.setProperty("--columns", group.dataset.columns ?? "");
    all(group, controls).forEach((cell, i) => (cell.tabIndex = i === 0 ? 0 : -1));
  }
  fitPictures(root);
}

/**
 * Shows the wide or the narrow form of each picture that has both. The stage chooses for itself.
 * @param {HTMLElement} root
 */
export function fitPictures(root) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  // All are measured before any is changed, so that the page is laid out once.
  const measured = all(root, ".rows.wide:not(#board *)").map((wide) => ({ wide, room: wide.parentElement?.clientWidth ?? 0 }));
  for (const { wide, room } of measured) {
    wide.parentElement?.classList.toggle("roomy", Number(wide.dataset.columns) * narrowestColumn * rem <= room);
  }
}

/**
 * If the focus is under root, returns a function that gives it to whatever has
 * taken that control's place once root is drawn again.
 * @param {HTMLElement} root
 * @param {HTMLElement} fallback gets the focus if no control is left
 */
export function holdFocus(root, fallback) {
  const old = above(document.activeElement, controls);
  if (!old || !root.contains(old)) return () => {};
  const was = centre(old);
  const name = (/** @type {Part} */ { dataset }) => dataset.id ?? dataset.command ?? dataset.key ?? dataset.tab ?? dataset.choice;
  return () => {
    if (old.isConnected) return;
    const cells = all(root, controls).filter(showing);
    const distance = (/** @type {Part} */ cell) => Math.hypot(centre(cell).x - was.x, centre(cell).y - was.y);
    const same = cells.find((cell) => name(cell) && name(cell) === name(old));
    // Only on a board may a neighbour stand in. Among buttons it could be "give up".
    const heir = same ?? cells.filter((cell) => cell.closest(groups)).sort((a, b) => distance(a) - distance(b))[0];
    focusCell(heir ?? fallback);
  };
}

/** @param {Part} cell */
function focusCell(cell) {
  const group = cell.closest(groups);
  if (group) for (const other of all(group, controls)) other.tabIndex = other === cell ? 0 : -1;
  cell.focus({ preventScroll: true });
}

/**
 * Moves from a cell to its nearest neighbour in the direction of an arrow key.
 * @param {KeyboardEvent} event
 */
function steer(event) {
  const from = above(event.target, "button, [data-command], [data-choice]");
  const group = above(event.target, groups);
  if (from && event.repeat && event.key === "Enter") event.preventDefault(); // a held key is one click
  if (!from || !group || event.altKey) return;
  if (from instanceof SVGElement && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    if (!event.repeat) from.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return;
  }
  const cells = all(group, controls);
  const index = cells.findIndex((cell) => cell === from || (from.dataset.command && cell.dataset.command === from.dataset.command));
  /** @type {Record<string, (() => Part | undefined) | undefined>} */
  const moves = {
    // Left and right go in reading order, so that no cell is out of reach.
    ArrowLeft: () => cells[index - 1],
    ArrowRight: () => cells[index + 1],
    ArrowUp: () => nearest(cells, from, -1),
    ArrowDown: () => nearest(cells, from, 1),
    Home: () => cells[0],
    End: () => cells.at(-1),
  };
  const move = moves[event.key];
  if (!move) return;
  event.preventDefault();
  focusCell(move() ?? from);
}

/**
 * Lights up every part of the piece under the mouse.
 * @param {PointerEvent} event
 */
function point(event) {
  const rows = above(event.target, ".rows");
  if (!rows || event.pointerType !== "mouse") return;
  const command = event.type === "pointerover" && above(event.target, "button")?.dataset.command;
  for (const cell of all(rows, "button")) cell.classList.toggle("pointed", cell.dataset.command === command);
}

/** @param {Part} cell */
function centre(cell) {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, height };
}

/**
 * @param {Part[]} cells
 * @param {Part} from
 * @param {number} direction 1 for down, -1 for up
 */
function nearest(cells, from, direction) {
  const start = centre(from);
  return cells
    .map((cell) => ({ cell, ahead: (centre(cell).y - start.y) * direction, aside: Math.abs(centre(cell).x - start.x) }))
    .filter(({ ahead }) => ahead > start.height / 2)
    .sort((a, b) => a.ahead + 2 * a.aside - (b.ahead + 2 * b.aside))[0]?.cell;
}
