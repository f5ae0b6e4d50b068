// Typed access to the page.

/** @typedef {HTMLElement | SVGElement} Part */

/**
 * Returns an element that the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {unknown} node */
function isPart(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return [...root.querySelectorAll(selector)].filter(isPart);
}

/**
 * Returns the element at or above another that matches selector.
 * @param {EventTarget | null} from
 * @param {string} selector
 */
export function above(from, selector) {
  const found = from instanceof Element ? from.closest(selector) : null;
  return isPart(found) ? found : null;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {string} [text]
 */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} html drawn and escaped by the server */
export function parse(html) {
  return Object.assign(make("div", "message"), { innerHTML: html });
}

/** @param {Element} element */
export function showing(element) {
  return element.getClientRects().length > 0;
}

/**
 * Reports whether a key is meant for a field or a dialog, or is a shortcut.
 * @param {KeyboardEvent} event
 */
export function spokenFor(event) {
  const field = above(event.target, "input:not([type=range]), textarea");
  return Boolean(field || document.querySelector("dialog[open]")) || event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Has a screen reader say something.
 * @param {string} words
 */
export function announce(words) {
  const announcer = byId("announcer", HTMLElement);
  announcer.append(make("p", "", words));
  while (announcer.childElementCount > 20) announcer.firstElementChild?.remove();
}

/**
 * Returns what the server drew as it should be read out: no drawings, no controls.
 * @param {Node} node
 * @returns {string}
 */
export function spokenText(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches("[aria-hidden], .rows, svg, .slider, .button")) return "";
  const inner = node.getAttribute("aria-label") ?? [...node.childNodes].map(spokenText).join("");
  return node.matches("p, tr, h2") ? `${inner}\n` : node.matches("td") ? `${inner}, ` : inner;
}
