// Makes DOM elements. Text only ever enters the page as text nodes and attribute values.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Return an element that the page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type] its class, such as `HTMLInputElement`, where that matters
 * @returns {NoInfer<T>}
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (type && !(node instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return /** @type {T} */ (node);
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
