/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {(selector: string, scope?: ParentNode) => HTMLElement[]} */
export const all = (selector, scope = document) => Array.from(scope.querySelectorAll(selector));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Creates an HTML element. String children become text, and are never parsed as markup.
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Sets only the attributes whose values differ, so that the browser restyles only what changed.
 * @param {Element} element
 * @param {Record<string, string | number | null>} attributes The values by name. Null removes an
 *   attribute.
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/**
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

/**
 * Runs a function after the next frame has been painted, so that it does not delay that frame.
 * @param {() => void} work
 */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

/**
 * Returns the event's target or its nearest ancestor that matches a selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * How far a point lies outside an element's box, in pixels.
 * @param {Element} element
 * @param {{ x: number, y: number }} point
 */
export function distanceTo(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.max(left - x, x - right, top - y, y - bottom, 0);
}

/**
 * Sets an element's size, and the position of its centre relative to the centre of the table.
 * @param {Element} element
 * @param {{ x: number, y: number, width: number, height: number }} box
 */
export function put(element, { x, y, width, height }) {
  Object.assign(/** @type {HTMLElement} */ (element).style, {
    left: `calc(50% + ${x - width / 2}px)`,
    top: `calc(50% + ${y - height / 2}px)`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

/** @type {(element: Element, hidden: unknown) => void} */
export const hide = (element, hidden) => void element.toggleAttribute("hidden", Boolean(hidden));
