// Typed access to the page.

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

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * Returns the element at or above an event's target that matches selector.
 * @param {Event} event
 * @param {string} selector
 */
export function within(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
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
 * Shows a remark above the input, or clears it.
 * @param {string} words
 */
export function notify(words) {
  byId("notice", HTMLElement).textContent = words;
}
