// Text that is meant to be shared.
import { all, announce, make } from "./dom.js";
import { notify } from "./overlay.js";
import { address, gameView } from "./views.js";

/**
 * Ends each clip with a game's link, which only the browser knows for sure.
 * @param {HTMLElement} root
 * @param {string} game or "" for the home page
 */
export function addLink(root, game) {
  const link = address(gameView(game));
  for (const button of all(root, "[data-copy]")) {
    button.dataset.copy += `\n${link}`;
    button.previousElementSibling?.append(make("p", "faint", link));
  }
}

/** @param {import("./dom.js").Part} button */
export async function copy(button) {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Without HTTPS there is no navigator.clipboard, but the old way still works.
    const holder = make("textarea", "unseen", text);
    button.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    button.focus();
    if (!copied) return notify("The browser would not copy that. Select the text and copy it yourself.");
  }
  button.textContent = "Copied";
  announce("Copied.");
  setTimeout(() => (button.textContent = "Copy"), 2000);
}
