// What is shown over the page, so that nothing under it has to move.
import { preparePictures } from "./board.js";
import { above, announce, byId, make } from "./dom.js";

/** The most characters that are shown as a toast. A longer answer gets the sheet. */
const longestToast = 160;

const toaster = byId("toast", HTMLElement);
const sheet = byId("sheet", HTMLDialogElement);
let timer = 0;

export function setUpOverlays() {
  document.addEventListener("click", (event) => {
    const dialog = above(event.target, "dialog");
    if (dialog instanceof HTMLDialogElement && (event.target === sheet || above(event.target, "[data-close]"))) dialog.close();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.querySelector("form")?.reset()); // so that no password is left in it
  }
}

/**
 * Fills a holder with copies of entries of the log, which keep their positions.
 * @param {HTMLElement} holder
 * @param {HTMLElement[]} entries
 */
export function copyInto(holder, entries) {
  holder.replaceChildren(...entries.map((entry) => entry.cloneNode(true)));
  holder.scrollTop = 0;
  preparePictures(holder);
}

/** @param {HTMLElement[]} entries */
export function isBrief(entries) {
  const length = entries.reduce((sum, entry) => sum + (entry.textContent?.length ?? 0), 0);
  return length <= longestToast && !entries.some((entry) => entry.querySelector("table, .picture, .clip, .choices, p + p + p"));
}

/**
 * Shows entries for long enough to read them, and to use any command in them.
 * @param {HTMLElement[]} entries
 * @param {"talk" | "answer"} kind
 */
export function toast(entries, kind) {
  copyInto(toaster, entries);
  toaster.dataset.kind = kind;
  clearTimeout(timer);
  timer = setTimeout(hideToast, kind === "talk" || toaster.querySelector("[data-command]") ? 12_000 : 3000 + 40 * (toaster.textContent?.length ?? 0));
}

function hideToast() {
  toaster.replaceChildren();
}

/**
 * Shows and says the page's own words.
 * @param {string} words
 */
export function notify(words) {
  toast([make("p", "", words)], "answer");
  announce(words);
}

/** @param {HTMLElement[]} entries */
export function showSheet(entries) {
  if (!sheet.open) sheet.showModal();
  copyInto(byId("answer", HTMLElement), entries);
}

export function closeSheet() {
  sheet.close();
}

/** What someone has said stays for its time. */
export function hideAnswerToast() {
  if (toaster.dataset.kind === "answer") hideToast();
}

export function dismissAnswer() {
  hideAnswerToast();
  closeSheet();
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} label
 * @param {string} cost a sentence that says what would be lost, or ""
 * @param {() => void} proceed
 */
export function confirmFirst(label, cost, proceed) {
  const dialog = byId("sure", HTMLDialogElement);
  byId("sure-title", HTMLElement).textContent = `${label.charAt(0).toUpperCase()}${label.slice(1)}?`;
  byId("cost", HTMLElement).textContent = cost;
  const yes = byId("yes", HTMLButtonElement);
  yes.textContent = `Yes, ${label.toLowerCase()}`;
  yes.onclick = proceed;
  dialog.showModal();
}
