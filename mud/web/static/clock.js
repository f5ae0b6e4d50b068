// The time left in a turn, which may be seconds or days.
import { byId } from "./dom.js";

const hour = 3600;
const day = 24 * hour;
/** With no more seconds than this, the clock is red. */
const urgent = 10;

const clock = byId("clock", HTMLElement);
/** When the turn runs out, or 0 for never. */
let deadline = 0;
let timer = 0;

// A sleeping phone stops timers, and the next may be hours away.
document.addEventListener("visibilitychange", tick);

/** @param {number} millis left, or 0 for no limit */
export function countDown(millis) {
  deadline = millis ? Date.now() + millis : 0;
  tick();
}

/** Shows the time, and sleeps until it would read otherwise. */
function tick() {
  const millis = Math.max(0, deadline - Date.now());
  const seconds = Math.ceil(millis / 1000);
  const { words, least } = reading(seconds);
  clock.textContent = deadline ? words : "";
  clock.classList.toggle("bad", deadline > 0 && seconds <= urgent);
  clock.classList.toggle("slow", seconds >= hour);
  clearTimeout(timer);
  if (seconds > 0) timer = setTimeout(tick, millis - (least - 1) * 1000);
}

/**
 * Words some seconds, with days rounded as the server does, and returns the fewest that read the same.
 * @param {number} seconds
 */
function reading(seconds) {
  const days = Math.round(seconds / day);
  if (seconds >= 2 * day) return { words: `${days} days`, least: Math.max(days - 0.5, 2) * day };
  if (seconds >= hour) return { words: `${Math.floor(seconds / hour)} h`, least: seconds - (seconds % hour) };
  return { words: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`, least: seconds };
}
