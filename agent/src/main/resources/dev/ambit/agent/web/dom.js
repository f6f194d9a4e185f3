// Builds elements. A string child is always text, and nothing on this page is ever parsed as HTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  return show(element, children);
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Replaces an element's children. Lists are flattened, and false and null are left out. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child != null));
  return element;
}
