// The one guard against a double tap, whose second half would land on whatever the first has
// put under the finger.
import { above, all } from "./dom.js";

/** After a tap that sends something, a second this soon and this near is a slip. */
const afterSending = { millis: 300, pixels: 16 };
/** So is one after a tap that has opened, closed or changed anything over the page. */
const afterOverlay = { millis: 600, pixels: 48 };

const sending = "[data-command]:not(#verdict *), [data-card], .send, .also, .enter, #pick, #onward";

/** @type {{event: MouseEvent, sent: boolean, covering: string} | undefined} */
let last;

/** Call it before anything else listens for clicks. */
export function guardTaps() {
  addEventListener("click", (event) => {
    if (event.detail === 0) return; // by a key
    if (!isSlip(event)) {
      last = { event, sent: Boolean(above(event.target, sending)), covering: covering() };
      return;
    }
    event.stopImmediatePropagation();
    event.preventDefault();
    if (event.target === last?.event.target) above(event.target, "button")?.animate({ opacity: [0.3, 1] }, 250);
  }, { capture: true });
}

/** @param {MouseEvent} event */
function isSlip(event) {
  if (!last) return false;
  const changed = covering() !== last.covering;
  const { millis, pixels } = changed ? afterOverlay : afterSending;
  const apart = Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY);
  return (changed || last.sent) && event.timeStamp - last.event.timeStamp < millis && apart < pixels;
}

/** Names all that lies over the page, and the view under it. */
function covering() {
  const overlays = all(document, "dialog[open], #tray:not([hidden]), #away:not([hidden]), #program-form:not([hidden]), .suspense");
  return [document.body.dataset.view, ...overlays.map(({ id, textContent }) => (id === "tray" ? textContent : id))].join();
}
