// Vector boards.

/**
 * Shows how a board has changed. The old one has left the page, and the new one is in place.
 * @param {HTMLElement} before
 * @param {HTMLElement} after
 */
export function animate(before, after) {
  void [before, after];
}
