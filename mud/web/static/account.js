// Who is playing, and the forms that change it.
import { above, all, byId, make } from "./dom.js";
import { toast } from "./overlay.js";
import { farewell, keepDraftsOf } from "./storage.js";
import { doorURL, sitePath } from "./site.js";

const page = document.body.dataset;
/** Tells this browser's other tabs that its player has logged out. */
const tabs = new BroadcastChannel(`${sitePath}logout`);
/** A form is on its way, and may end the session as it succeeds. */
let posting = false;

export function loggedIn() {
  return Boolean(page.player);
}

export function changingAccount() {
  return posting;
}

/** @param {() => void} onRefused called when a form has changed nothing */
export function setUpAccount(onRefused) {
  keepDraftsOf(page.player ?? "");
  if (!loggedIn()) byId("farewell", HTMLElement).textContent = farewell.get();
  else if (farewell.get()) toast([make("p", "", farewell.get())], "talk");
  farewell.set("");
  tabs.onmessage = () => location.replace("./");

  byId("account", HTMLButtonElement).onclick = () => ask(!loggedIn() ? "login" : page.guest === "true" ? "signup" : "menu");
  document.addEventListener("click", (event) => {
    const wanted = above(event.target, "[data-ask]")?.dataset.ask;
    if (wanted) ask(wanted);
  });
  for (const id of ["signup", "password"]) {
    const reveal = byId(`${id}-reveal`, HTMLInputElement);
    const secret = byId(`${id}-password`, HTMLInputElement);
    reveal.onchange = () => (secret.type = reveal.checked ? "text" : "password");
    reveal.form?.addEventListener("reset", () => (secret.type = "password"));
  }

  // A code is good once, so it is taken out of the address, which a reload would come back to.
  if (page.form) history.replaceState(null, "", "./");
  if (page.form && (page.form !== "signup" || page.guest !== "false")) ask(page.form);

  for (const form of document.querySelectorAll("form")) {
    if (form.method !== "post") continue;
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (posting) return;
      posting = true;
      complain(form, "");
      const problem = await post(form.action, [...new FormData(form)].map(([name, value]) => [name, String(value)]));
      // A fresh page holds nothing of the last player's, and tells a password manager that all went well.
      if (!problem && form.dataset.farewell) return clearPage(form.dataset.farewell);
      farewell.set(problem ? "" : form.dataset.done ?? "");
      if (!problem) return location.reload();
      posting = false;
      complain(form, problem);
      onRefused();
    };
  }
}

/**
 * Opens one of the forms.
 * @param {string} id
 * @param {string} [problem] why
 */
export function ask(id, problem = "") {
  const dialog = byId(id, HTMLDialogElement);
  for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
  complain(dialog, problem);
  if (!dialog.open) dialog.showModal();
}

/**
 * Makes a stranger a guest and reports that it could, or else asks them to sign up or log in.
 * @param {string} word of the address that they have come to
 */
export async function enterAsGuest(word) {
  const problem = page.guests === "true" && (await post("door/guest", [["word", word]]));
  if (problem !== "") ask(page.outside === "true" ? "login" : "signup", problem || "");
  return problem === "";
}

/**
 * Takes note of whom the server greets. Another tab may have logged in as someone else.
 * @param {import("./link.js").Player} player
 */
export function greet(player) {
  if (loggedIn() && page.player !== player.id) return location.reload();
  Object.assign(page, { player: player.id, name: player.name, guest: player.guest });
  keepDraftsOf(player.id);
  byId("farewell", HTMLElement).textContent = "";
  byId("account", HTMLElement).textContent = player.guest ? "Take a name" : player.name;
}

/**
 * Leaves nothing of the player for the next person at this screen.
 * @param {string} lastWords
 */
export function clearPage(lastWords) {
  keepDraftsOf("");
  farewell.set(lastWords);
  tabs.postMessage("");
  document.body.hidden = true;
  history.replaceState(null, "", "./");
  location.reload();
}

/**
 * @param {Element} form
 * @param {string} problem
 */
export function complain(form, problem) {
  for (const line of all(form, ".problem")) line.textContent = problem;
}

/**
 * Returns why the server refused, or "".
 * @param {string} url
 * @param {string[][]} fields
 */
async function post(url, fields) {
  const body = new URLSearchParams(fields);
  try {
    const response = await fetch(doorURL(url), { method: "POST", body });
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    return response.ok ? "" : (plain && (await response.text())) || `The parlour answered with error ${response.status}.`;
  } catch {
    return "The parlour cannot be reached just now. Please try again.";
  }
}
