// Pictures: choosing the form that fits, and moving about a board by keyboard.
import { all, within } from "./dom.js";

/** The least width of a column, in rem, at which a wide form is still easy to read. */
const narrowestColumn = 0.5;

/**
 * Sizes the pictures under root, and makes each board a single tab stop.
 * @param {HTMLElement} root
 */
export function preparePictures(root) {
  for (const rows of all(root, ".rows")) {
    rows.style.setProperty("--columns", rows.dataset.columns ?? "");
    cellsOf(rows).forEach((cell, i) => (cell.tabIndex = i === 0 ? 0 : -1));
  }
  fitPictures(root);
}

/**
 * Shows the wide or the narrow form of each picture that has both.
 * @param {HTMLElement} root
 */
export function fitPictures(root) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  // All are measured before any is changed, so that the page is laid out once.
  const measured = all(root, ".rows.wide").map((wide) => ({ wide, room: wide.parentElement?.clientWidth ?? 0 }));
  for (const { wide, room } of measured) {
    wide.parentElement?.classList.toggle("roomy", Number(wide.dataset.columns) * narrowestColumn * rem <= room);
  }
}

/**
 * Returns the cells that can be clicked, in whichever form is showing.
 * @param {HTMLElement} root
 */
export function visibleCells(root) {
  return all(root, ".rows button:not([aria-hidden])").filter((cell) => cell.offsetParent !== null);
}

/** @param {HTMLElement} cell */
export function focusCell(cell) {
  for (const other of cellsOf(cell.closest(".rows") ?? cell)) other.tabIndex = other === cell ? 0 : -1;
  cell.focus();
}

/**
 * Moves from a cell to its nearest neighbour in the direction of an arrow key.
 * @param {KeyboardEvent} event
 */
export function steer(event) {
  const from = within(event, ".rows button");
  const rows = within(event, ".rows");
  if (!from || !rows) return;
  const cells = cellsOf(rows);
  const index = cells.findIndex((cell) => cell.dataset.command === from.dataset.command);
  /** @type {Record<string, (() => HTMLElement | undefined) | undefined>} */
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
export function point(event) {
  const rows = within(event, ".rows");
  if (!rows || event.pointerType !== "mouse") return;
  const command = event.type === "pointerover" && within(event, "button")?.dataset.command;
  for (const cell of all(rows, "button")) cell.classList.toggle("pointed", cell.dataset.command === command);
}

/** @param {Element} rows */
function cellsOf(rows) {
  return all(rows, "button:not([aria-hidden])");
}

/**
 * @param {HTMLElement[]} cells
 * @param {HTMLElement} from
 * @param {number} direction 1 for down, -1 for up
 */
function nearest(cells, from, direction) {
  const start = from.getBoundingClientRect();
  return cells
    .map((cell) => {
      const box = cell.getBoundingClientRect();
      return { cell, ahead: (box.top - start.top) * direction, aside: Math.abs(box.left - start.left) };
    })
    .filter(({ ahead }) => ahead > start.height / 2)
    .sort((a, b) => a.ahead + 2 * a.aside - (b.ahead + 2 * b.aside))[0]?.cell;
}
