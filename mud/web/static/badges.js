// Showing on a drawn board what has been chosen there.
import { all } from "./dom.js";

/** In the canvas's units. */
const radius = 52;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Numbers the choices of a field that takes several, and puts sights on that of one that does not.
 * @param {HTMLElement} board
 * @param {{choices: string[], several: boolean}[]} fields
 */
export function badge(board, fields) {
  for (const old of all(board, ".badge")) old.remove();
  for (const shape of all(board, "[data-choice]")) {
    const choice = shape.dataset.choice ?? "";
    const choosers = fields.filter(({ choices }) => choices.includes(choice));
    shape.setAttribute("aria-pressed", String(choosers.length > 0));
    if (!(shape instanceof SVGGraphicsElement)) continue;
    for (const { choices, several } of choosers) {
      shape.ownerSVGElement?.append(several ? numbered(shape.getBBox(), choices.indexOf(choice) + 1) : sights(shape.getBBox()));
    }
  }
}

/**
 * @param {DOMRect} box
 * @param {number} place
 */
function numbered({ x, y, width, height }, place) {
  const group = draw("g", { class: "badge", "aria-hidden": "true" });
  const centre = { x: x + radius, y: y + height - radius };
  const label = Object.assign(draw("text", { ...centre, dy: "0.35em", "font-size": radius * 1.3 }), { textContent: String(place) });
  group.append(draw("rect", { x, y, width, height, rx: radius }), draw("circle", { cx: centre.x, cy: centre.y, r: radius }), label);
  return group;
}

/** @param {DOMRect} box */
function sights({ x, y, width, height }) {
  const r = Math.min(width, height) * 0.4;
  const group = draw("g", { class: "badge sights", "aria-hidden": "true", transform: `translate(${x + width / 2} ${y + height / 2})` });
  const [near, far] = [r * 0.65, r * 1.25];
  group.append(draw("circle", { r }), draw("path", { d: `M${near} 0H${far}M${-near} 0H${-far}M0 ${near}V${far}M0 ${-near}V${-far}` }));
  return group;
}
