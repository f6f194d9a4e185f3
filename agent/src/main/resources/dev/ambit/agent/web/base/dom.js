// Builds elements. A string child is always text, and nothing on this page is ever parsed as HTML.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | ((event: never) => unknown)>} Attributes */

/** @type {<E extends Element>(element: E, attributes: Attributes, children: Children) => E} */
const fill = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : String(value));
  }
  return show(element, children);
};

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes?: Attributes, ...children: Children) => HTMLElementTagNameMap[T]} */
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(child: Child) => (Node | string)[]} */
const flatten = child => (Array.isArray(child) ? child.flatMap(flatten) : child === false || child == null ? [] : [child]);

/**
 * Replaces an element's children. Lists are flattened, and false and null are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Children} children
 */
export function show(element, ...children) {
  element.replaceChildren(...flatten(children));
  return element;
}

/**
 * Like {@link show}, but it leaves in place the children that stay, with their focus and their scrolling.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
  [...element.children].filter(child => !children.includes(child)).forEach(child => child.remove());
  children.forEach((child, i) => element.children[i] === child || element.insertBefore(child, element.children[i] ?? null));
}

/**
 * Makes one element for each object, however often it is asked.
 * @template {object} T
 * @param {(item: T) => HTMLElement} make
 * @returns {(item: T) => HTMLElement}
 */
export function once(make) {
  const made = new WeakMap();
  return item => made.get(item) ?? made.set(item, make(item)).get(item);
}
