// Builds elements. Strings only ever become text nodes or attribute values, so no data is read as markup.

const SVG = new Set(['svg', 'path', 'line']);
const handlers = new WeakMap();

/** `h('div.card', {title, onclick}, ...children)`. Attributes and children that are null or false are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG.has(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) own[name] = value;
    else if (present(value)) element.setAttribute(name, value === true ? '' : value);
  }
  element.classList.add(...classes.filter(Boolean));
  listen(element, own);
  element.append(...children.flat(Infinity).filter(present));
  return element;
}

/** Makes an element's children like the given ones in place, which keeps focus, typing, scrolling and selection. */
export function update(parent, wanted) {
  const shown = [...parent.childNodes];
  shown.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    const old = shown[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) old.replaceWith(node);
    else if (node.nodeType !== Node.TEXT_NODE) adopt(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
}

export function table(headings, rows) {
  const head = h('tr', {}, headings.map((heading) => h('th', {}, heading)));
  return h('div.scroll', {}, h('table', {}, h('thead', {}, head), h('tbody', {}, rows)));
}

export const empty = (text) => h('p.empty', {}, text);

function adopt(old, node) {
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  listen(old, handlers.get(node));
  update(old, [...node.childNodes]);
}

function listen(element, own) {
  for (const name of Object.keys(handlers.get(element) ?? {})) element[name] = null;
  handlers.set(element, own);
  Object.assign(element, own);
}

const present = (value) => value !== null && value !== undefined && value !== false;
