// The page: its two views, its theme, and clicks on commands.
import { preparePictures } from "./board.js";
import { byId, within } from "./dom.js";
import { Session } from "./session.js";

const session = new Session();
const switcher = byId("switch", HTMLButtonElement);
let touching = false;
document.addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"));

/** @param {"home" | "room"} view */
function show(view) {
  document.body.dataset.view = view;
  switcher.textContent = view === "room" ? "Games" : "Room";
}

function enter() {
  show("room");
  session.connect();
  session.desk.focus();
}

byId("enter", HTMLButtonElement).onclick = enter;
byId("reconnect", HTMLButtonElement).onclick = enter;
switcher.onclick = () => {
  if (document.body.dataset.view === "home") return enter();
  show("home");
  byId("games", HTMLElement).focus();
};

document.addEventListener("click", (event) => {
  const button = within(event, "[data-command]");
  if (!button?.dataset.command) return;
  const isCell = button.matches("#log .rows *");
  show("room");
  // A finger is spared the keyboard, and a board keeps the focus for the next move.
  if (!isCell) (touching ? byId("log", HTMLElement) : session.desk).focus();
  session.run(button.dataset.command, isCell ? { cell: button } : undefined);
});

function setUpTheme() {
  const toggle = byId("theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => toggle.setAttribute("aria-pressed", String(isDark()));
  /** @param {() => void} use storage, which a browser may forbid; the choice then lasts for this visit */
  const remember = (use) => {
    try {
      use();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  };
  remember(() => (root.dataset.theme = localStorage.getItem("theme") ?? ""));
  reflect();
  system.onchange = reflect;
  toggle.onclick = () => {
    const theme = (root.dataset.theme = isDark() ? "light" : "dark");
    reflect();
    remember(() => localStorage.setItem("theme", theme));
  };
}

setUpTheme();
preparePictures(document.body);
