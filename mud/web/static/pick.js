// Asking before a tap plays a cell that is too small to be sure of.
import { above, all, announce, byId, make } from "./dom.js";

/** @typedef {import("./dom.js").Part} Part */

/** The least width and height, in pixels, of a cell that a finger plays at once. */
const leastTarget = 32;

const stage = byId("stage", HTMLElement);
const board = byId("board", HTMLElement);
const buttons = byId("buttons", HTMLElement);
const bar = Object.assign(make("div", ""), { id: "pick", hidden: true });
const cancel = make("button", "button", "Cancel");
/** It carries the cell's command, and so is sent as any other click is. */
const confirm = make("button", "button primary");

export function setUpPicking() {
  bar.append(cancel, confirm);
  buttons.before(bar);
  // Safari says that every click is a mouse's.
  let touched = false;
  board.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  board.addEventListener("click", (event) => {
    const cell = above(event.target, "[data-command]");
    // Once a cell is picked, a tap on any other is a correction.
    if (!cell || !touched || event.detail === 0 || (bar.hidden && !isSmall(cell))) return;
    event.stopPropagation();
    pick(cell.dataset.command ?? "");
  });
  cancel.onclick = drop;
  // A pick belongs to the board and the position at which it was made.
  new MutationObserver((changes) => {
    if (changes.some(({ oldValue }) => oldValue !== stage.dataset.position)) drop();
  }).observe(stage, { attributeFilter: ["data-position"], attributeOldValue: true });
  new MutationObserver(drop).observe(board, { childList: true });
}

/** @param {Part} cell */
function isSmall(cell) {
  const box = cell.getBoundingClientRect();
  let { width, height } = box;
  // Only so much of a card can be tapped as later cards leave bare.
  for (const card of cell.matches(".d-card") ? all(board, ".d-card") : []) {
    const { left, top } = card.getBoundingClientRect();
    const [across, down] = [left - box.left, top - box.top];
    if (Math.abs(across) < box.width && down > 1) height = Math.min(height, down);
    else if (Math.abs(down) <= 1 && across > 1) width = Math.min(width, across);
  }
  return Math.min(width, height) < leastTarget;
}

/** @param {string} command */
function pick(command) {
  const move = command.replace(/^\S+ (?=\S)/, ""); // the game's name goes without saying
  confirm.textContent = move.charAt(0).toUpperCase() + move.slice(1);
  confirm.dataset.command = command;
  bar.hidden = false;
  mark(command);
  announce(`${confirm.textContent}? Confirm or cancel under the board.`);
}

function drop() {
  bar.hidden = true;
  mark("");
}

/** @param {string} command */
function mark(command) {
  for (const cell of all(board, "[data-command]")) cell.classList.toggle("picked", cell.dataset.command === command);
}
