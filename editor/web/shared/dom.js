// Small helpers for the document and for storage.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A new element. Strings among `children` become text, never markup.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * Stores `value` if one is given, and gives what is stored. Storage may be forbidden or full, and then only `value` is given.
 * @param {() => Storage} storage @param {string} key @param {string} [value]
 */
export function stored(storage, key, value) {
  try {
    if (value !== undefined) storage().setItem(key, value);
    return storage().getItem(key);
  } catch {
    return value ?? null;
  }
}

/** Makes `button` enter and leave full screen, or hides it where that is not allowed. @param {HTMLElement} button */
export function offerFullScreen(button) {
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/** After a click on a button or a link, gives the keyboard back to the game. */
export function keepKeysInGame() {
  addEventListener("click", ({ target, detail }) => {
    const clicked = /** @type {Element} */ (target).closest("button:not(.choice), a");
    if (detail && clicked instanceof HTMLElement) clicked.blur();
  });
}
