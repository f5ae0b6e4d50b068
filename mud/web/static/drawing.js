// Vector boards: moving their shapes. The server draws each where it comes to rest.

const momentMillis = 100;
const glideMillis = 250;

/** When the shapes that are moving will have come to rest. */
let restsAt = 0;
/** Counts the times that the player has cut the motion short. */
let skips = 0;

/** Returns how much longer the board will be moving. */
export function millisToRest() {
  return Math.max(0, restsAt - performance.now());
}

/** Puts every shape that is moving where it comes to rest. */
export function skipToRest() {
  skips++;
  restsAt = 0;
}

/**
 * A shape's way through some places, each a list of x and y by turns.
 * @typedef {{ shape: SVGElement, places: number[][], millis: number }} Journey
 */

/**
 * Shows how a board has changed. The old one has left the page, and the new one is in place.
 * @param {HTMLElement} before
 * @param {HTMLElement} after
 */
export function animate(before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const old = movable(before);
  const shapes = movable(after);
  const course = (/** @type {SVGElement[]} */ list) => list.map(({ dataset }) => `${dataset.id} ${dataset.places}`).join();
  if (course(old) === course(shapes)) return;
  const named = new Map(old.map((shape) => [shape.dataset.id, shape]));
  /** @type {Journey[]} */
  const journeys = [];
  for (const shape of shapes) {
    const places = placesOf(shape);
    const was = shape.dataset.id ? named.get(shape.dataset.id) : undefined;
    if (places.length > 1) {
      journeys.push({ shape, places, millis: momentMillis });
    } else if (was && was.dataset.places !== shape.dataset.places) {
      const from = placesOf(was).at(-1) ?? [];
      if (from.length === places[0]?.length) journeys.push({ shape, places: [from, ...places], millis: glideMillis });
    } else if (!was && old.length > 0) {
      shape.animate({ opacity: [0, 1] }, glideMillis / 2);
    }
  }
  restsAt = performance.now() + Math.max(0, ...journeys.map(({ places, millis }) => (places.length - 1) * millis));
  travel(journeys, performance.now(), 0);
}

/** @param {HTMLElement} board */
function movable(board) {
  return [...board.querySelectorAll(".drawing [data-places]")].filter((shape) => shape instanceof SVGElement);
}

/** @param {SVGElement} shape */
function placesOf(shape) {
  return (shape.dataset.places ?? "").split(";").map((place) => (place ? place.split(" ").map(Number) : []));
}

/**
 * Draws one frame, and asks for another while any shape on the page has further to go.
 * @param {Journey[]} journeys
 * @param {number} start
 * @param {number} elapsed
 */
function travel(journeys, start, elapsed) {
  for (const { shape, places, millis } of journeys) {
    const progress = Math.min(elapsed / millis, places.length - 1);
    const from = places[Math.floor(progress)] ?? [];
    const to = places[Math.ceil(progress)] ?? [];
    put(shape, from.length === to.length ? from.map((n, i) => n + ((to[i] ?? n) - n) * (progress % 1)) : from);
  }
  const going = journeys.filter(({ shape, places, millis }) => shape.isConnected && elapsed < (places.length - 1) * millis);
  const before = skips;
  if (going.length > 0) requestAnimationFrame(() => travel(going, start, skips === before ? performance.now() - start : Infinity));
}

/**
 * @param {SVGElement} shape
 * @param {number[]} place
 */
function put(shape, place) {
  shape.setAttribute("display", place.length > 0 ? "inline" : "none");
  if (place.length === 0) return;
  if (shape.matches(".d-disc, .d-label")) return shape.setAttribute("transform", `translate(${place[0]} ${place[1]})`);
  const outline = route(place, shape.matches(".d-area"), "smooth" in shape.dataset);
  for (const path of shape.children) path.setAttribute("d", outline);
}

/**
 * Returns an outline as SVG path data. Its twin is in internal/markup/drawing.go.
 * @param {number[]} place
 * @param {boolean} area
 * @param {boolean} smooth
 */
function route(place, area, smooth) {
  const loop = place.length > 4 && place[0] === place.at(-2) && place[1] === place.at(-1);
  const closed = loop || area;
  const end = closed ? "Z" : "";
  const n = place.length / 2 - Number(loop);
  if (!smooth || n < 3) return `M${place.slice(0, 2 * n).join(" ")}${end}`;
  /** @param {number} i @param {number} j */
  const middle = (i, j) => [0, 1].map((axis) => ((place[2 * i + axis] ?? 0) + (place[2 * j + axis] ?? 0)) / 2).join(" ");
  /** @param {number} i */
  const after = (i) => (!closed && i === n - 2 ? middle(n - 1, n - 1) : middle(i, (i + 1) % n));
  const curve = [];
  for (let i = closed ? 0 : 1; i < (closed ? n : n - 1); i++) curve.push(middle(i, i), after(i));
  return `M${closed ? after(n - 1) : middle(0, 0)}Q${curve.join(" ")}${end}`;
}
