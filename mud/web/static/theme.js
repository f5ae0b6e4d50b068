// Light and dark, and the player's own settings.
import { byId } from "./dom.js";
import { theme } from "./storage.js";

const toggle = byId("theme", HTMLButtonElement);
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function setUpTheme() {
  root.dataset.theme = theme.get();
  reflect();
  system.onchange = reflect;
  toggle.onclick = () => setDark(!isDark());
}

export function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
}

/** @param {boolean} dark */
export function setDark(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  theme.set(root.dataset.theme);
  reflect();
}

function reflect() {
  toggle.setAttribute("aria-pressed", String(isDark()));
}

/** @param {import("./link.js").Look} look */
export function applyLook(look) {
  document.body.classList.toggle("mono", Boolean(look.mono));
  document.body.classList.toggle("contrast", Boolean(look.contrast));
  document.body.style.setProperty("--measure", look.width ? `${look.width}ch` : "");
}
