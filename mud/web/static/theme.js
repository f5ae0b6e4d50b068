// Light and dark, and the player's own settings.
import { byId } from "./dom.js";
import { theme } from "./storage.js";

export function setUpTheme() {
  const toggle = byId("theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => toggle.setAttribute("aria-pressed", String(isDark()));
  root.dataset.theme = theme.get();
  reflect();
  system.onchange = reflect;
  toggle.onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    theme.set(root.dataset.theme);
    reflect();
  };
}

/** @param {import("./link.js").Look} look */
export function applyLook(look) {
  document.body.classList.toggle("mono", Boolean(look.mono));
  document.body.classList.toggle("contrast", Boolean(look.contrast));
  document.body.style.setProperty("--measure", look.width ? `${look.width}ch` : "");
}
