// The text under the board, which may have too little room.
import { all, byId, parse } from "./dom.js";
import { showSheet } from "./overlay.js";

const stage = byId("stage", HTMLElement);
const news = byId("news", HTMLElement);
const status = byId("status", HTMLElement);
const texts = [byId("report", HTMLElement), status, byId("notes", HTMLElement)];

/** Offers the whole of the news in the sheet, whenever it is cut short. */
export function setUpNews() {
  let size = "";
  const adjust = () => {
    const before = size;
    size = `${news.offsetWidth} ${news.clientHeight}`;
    if (size === before) offerMore();
    else turnToNews(); // a form has opened, or the phone has been turned
  };
  // The button's margin resizes what is observed, so it waits for the next frame.
  const sizes = new ResizeObserver(() => requestAnimationFrame(adjust));
  for (const part of [news, ...texts]) sizes.observe(part);
  byId("more", HTMLButtonElement).onclick = () => {
    const entries = texts.filter((part) => part.innerHTML)
      .map((part) => parse(part.innerHTML));
    for (const entry of entries) entry.dataset.position = stage.dataset.position;
    showSheet(entries);
  };
}

function offerMore() {
  const top = news.scrollTop;
  news.classList.remove("cut");
  news.classList.toggle("cut", news.scrollHeight > news.clientHeight + 8);
  if (news.scrollTop !== top) news.scrollTop = top;
}

/** Scrolls to the first block from which what matters most can be seen. */
export function turnToNews() {
  news.style.removeProperty("--spare");
  news.scrollTop = 0;
  offerMore();
  const end = upshot()?.getBoundingClientRect().bottom;
  if (end === undefined) return;
  const { top, height } = news.getBoundingClientRect();
  const starts = all(news, ":is(#report, #status) > :not(.gap)")
    .map((block) => block.getBoundingClientRect().top)
    .filter((from) => from < end)
    .sort((a, b) => a - b);
  if (end - top <= height + 1 || starts.length === 0) return;
  const start = (starts.find((from) => end - from <= height + 1) ?? Math.max(...starts)) - top;
  news.style.setProperty("--spare", `${Math.max(0, Math.ceil(start + height - news.scrollHeight))}px`);
  news.scrollTop = start;
}

/** Returns what must not be left below the fold: a game's result, or else a report's last word, which is not a faint aside. */
function upshot() {
  if (stage.querySelector(".slider")) return undefined;
  if (stage.matches(".over")) return status;
  return all(news, "#report > :not(.gap)").findLast((block) => block.textContent !== block.querySelector(".faint")?.textContent);
}
