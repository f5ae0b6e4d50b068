// Starts the page, and turns clicks into what they mean.
import { loggedIn, setUpAccount } from "./account.js";
import { setUpBoards } from "./board.js";
import { setUpCards } from "./cards.js";
import { copy } from "./clipboard.js";
import { above, all, byId } from "./dom.js";
import { confirmFirst, dismissAnswer, setUpOverlays } from "./overlay.js";
import { Page } from "./page.js";
import { sliderCommand } from "./replay.js";
import { setUpSettings } from "./settings.js";
import { guardTaps } from "./taps.js";
import { setUpTheme } from "./theme.js";
import { gameView, go, here, home, room } from "./views.js";

guardTaps();
setUpTheme();
setUpAccount(() => loggedIn() && page.session.connect(true)); // before anything reads a draft
const page = new Page();
setUpCards(() => page.session.live);
setUpSettings(page.session);
setUpOverlays();
setUpBoards();

document.addEventListener("click", (event) => {
  const target = above(event.target, "[data-command], [data-opening], [data-player-name], [data-card], [data-go], [data-copy]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { command, opening, heading = "", playerName, card, go: view } = target.dataset;
  if (command) return run(command, target);
  if (playerName) return run(`finger ${playerName}`, target);
  if (opening) return showBox().address({ stem: opening, label: heading });
  if (!card && !view) return void copy(target);
  go(card ? gameView(card) : view === "game" ? gameView(page.stage.address) : view === "room" ? room : home, "push");
  page.arrive(Boolean(card));
  if (view === "room" && !matchMedia("(pointer: coarse)").matches) page.commandBox.focus();
});

// The stage looks after its own slider.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".slider input:not(#controls *)")) run(sliderCommand(target), target);
});

byId("find", HTMLFormElement).onsubmit = (event) => {
  const name = byId("find-name", HTMLInputElement);
  event.preventDefault();
  run(`finger ${name.value.trim()}`.trim(), name);
};
byId("settings", HTMLDialogElement).addEventListener("saved", () => page.redraw());

/**
 * @param {string} text a command
 * @param {import("./dom.js").Part} control
 */
function run(text, control) {
  const position = above(control, "[data-position]")?.dataset.position ?? "";
  byId("menu", HTMLDialogElement).close();
  if (text.endsWith(" ")) {
    showBox().fill(text);
  } else if (control.matches(".risky")) {
    confirmFirst(control.textContent ?? "", control.dataset.cost ?? "", () => page.click({ text, position, sure: true }));
  } else if (page.click({ text, position })) {
    markSent(control);
  }
}

/** Shows which tap is waiting for its answer. @param {import("./dom.js").Part} control */
function markSent(control) {
  document.querySelector(".sent")?.classList.remove("sent");
  control.classList.add("sent");
}

function showBox() {
  dismissAnswer();
  if (here().view === "home") {
    go(room, "push");
    page.arrive(false);
  }
  return page.commandBox;
}

function start() {
  const [visit] = performance.getEntriesByType("navigation");
  page.arrive(visit instanceof PerformanceNavigationTiming && visit.type !== "reload" && visit.type !== "back_forward");
}

for (const form of all(document, "#login, #signup, #recover")) form.onclose = () => page.retreat();
addEventListener("popstate", () => page.arrive(false));
// A browser may load a link before anyone has chosen it, which must make no guest and take no seat.
if ("prerendering" in document && document.prerendering) document.addEventListener("prerenderingchange", start);
else start();
