// The dialog that offers a table's link.
import { above, byId } from "./dom.js";
import { copyInto } from "./overlay.js";

const dialog = byId("invite", HTMLDialogElement);
const news = byId("invite-news", HTMLElement);

/** @param {import("./link.js").Invitation} invitation */
export function showInvitation({ code, link, title, qr, local }) {
  byId("invite-game", HTMLElement).textContent = title;
  byId("invite-code", HTMLElement).textContent = code;
  byId("invite-link", HTMLElement).textContent = link;
  byId("invite-qr", HTMLElement).innerHTML = qr; // drawn by the server
  byId("invite-copy", HTMLElement).dataset.copy = link;
  const share = byId("invite-share", HTMLButtonElement);
  share.hidden = !("share" in navigator);
  share.onclick = () => navigator.share({ title, text: title ? `Play ${title} with me.` : "", url: link }).catch(sharingFailed);
  dialog.classList.toggle("local", local);
  dialog.onclick = ({ target }) => {
    if (target === dialog || above(target, "[data-command]")) closeInvitation();
  };
  news.replaceChildren();
  dialog.showModal();
}

/** @param {unknown} error */
function sharingFailed(error) {
  if (error instanceof DOMException && error.name === "AbortError") return; // they thought better of it
  news.textContent = "The browser would not share it. Copy the link.";
}

export function closeInvitation() {
  dialog.close();
}

/**
 * Shows in the dialog what it would otherwise cover.
 * @param {HTMLElement} entry of the log
 */
export function showBesideInvitation(entry) {
  if (dialog.open) copyInto(news, [entry]);
}
