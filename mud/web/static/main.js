// Starts the page, and turns clicks into what they mean.
import { loggedIn, setUpAccount } from "./account.js";
import { setUpBoards } from "./board.js";
import { setUpCards } from "./cards.js";
import { copy } from "./clipboard.js";
import { above, byId } from "./dom.js";
import { confirmFirst, dismissAnswer, setUpOverlays } from "./overlay.js";
import { Page } from "./page.js";
import { sliderCommand } from "./replay.js";
import { setUpTheme } from "./theme.js";
import { gameView, go, here, home, room } from "./views.js";

/** A second tap this soon and this near is a slip, though the first has been answered. */
const doubleTap = { millis: 300, pixels: 16 };

setUpTheme();
setUpAccount(() => loggedIn() && page.session.connect(true)); // before anything reads a draft
const page = new Page();
setUpCards(() => page.session.live);
setUpOverlays();
setUpBoards();

/** @type {MouseEvent | undefined} */
let lastTap;
/** @param {MouseEvent} event */
function repeatsLastTap(event) {
  if (!lastTap || event.detail === 0) return false;
  const apart = Math.hypot(event.screenX - lastTap.screenX, event.screenY - lastTap.screenY);
  return event.timeStamp - lastTap.timeStamp < doubleTap.millis && apart < doubleTap.pixels;
}

// What lies under a finger may change between the two halves of a double tap, so
// the second is dropped before any control hears of it.
document.addEventListener("click", (event) => {
  if (repeatsLastTap(event)) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    lastTap = above(event.target, "[data-command], [data-card], .send, .enter, #yes") ? event : undefined;
  }
}, { capture: true });

document.addEventListener("click", (event) => {
  const target = above(event.target, "[data-command], [data-card], [data-go], [data-copy]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { command, card, go: view } = target.dataset;
  if (command) return run(command, target);
  if (!card && !view) return void copy(target);
  go(card ? gameView(card) : view === "game" ? gameView(page.stage.address) : view === "room" ? room : home, "push");
  void page.arrive(Boolean(card));
  if (view === "room" && !matchMedia("(pointer: coarse)").matches) page.commandBox.focus();
});

// The stage looks after its own slider.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".slider input:not(#controls *)")) run(sliderCommand(target), target);
});

/**
 * @param {string} command
 * @param {import("./dom.js").Part} control
 */
function run(command, control) {
  const position = above(control, "[data-position]")?.dataset.position ?? "";
  const atHome = here().view === "home";
  if (atHome) {
    go(room, "push");
    void page.arrive(false);
  }
  if (command.endsWith(" ")) {
    dismissAnswer();
    page.commandBox.fill(command);
  } else if (control.matches(".risky")) {
    confirmFirst(control.textContent ?? "", control.dataset.cost ?? "", () => page.click(command, position));
  } else if (atHome && !position) {
    page.runErrand(command);
  } else {
    page.click(command, position);
  }
}

for (const id of ["login", "signup"]) byId(id, HTMLDialogElement).onclose = () => page.retreat();
addEventListener("popstate", () => void page.arrive(false));
const [visit] = performance.getEntriesByType("navigation");
void page.arrive(visit instanceof PerformanceNavigationTiming && visit.type === "navigate");
