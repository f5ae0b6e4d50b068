// Keeping back the words that would give away what the board is still showing.
import { byId } from "./dom.js";
import { millisToRest, skipToRest } from "./drawing.js";

/** Motion that is over sooner than this is not worth waiting for. */
const leastMillis = 600;

const stage = byId("stage", HTMLElement);
let timer = 0;

/** Lets any tap or key end the wait. */
export function setUpSuspense() {
  const skip = () => {
    if (!stage.classList.contains("suspense")) return;
    skipToRest();
    endSuspense();
  };
  document.addEventListener("click", skip, { capture: true });
  document.addEventListener("keydown", skip, { capture: true });
}

/** Hides the news until the board has come to rest. */
export function holdSuspense() {
  if (millisToRest() < leastMillis) return;
  stage.classList.add("suspense");
  timer = setTimeout(endSuspense, millisToRest());
}

export function endSuspense() {
  clearTimeout(timer);
  stage.classList.remove("suspense");
}
