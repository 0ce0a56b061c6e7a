// Builds elements. Strings become text nodes, so nothing that a shop sent is ever read as markup.

export const byId = (id) => document.getElementById(id);

/** Makes an element from a name such as "span.pill.good". Null children are left out. */
export function el(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child != null));
  return element;
}

/** Leaves equal text alone, or a screen reader would announce it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new WeakMap();
const functionsByName = (name, value) => (typeof value === 'function' ? value.name : value);

/** Shows a child for each item. Those whose item is unchanged stay in place, and keep their focus and selection. */
export function showAll(parent, items, draw) {
  parent.classList.add('loaded');
  const keys = items.map((item) => document.documentElement.lang + JSON.stringify(item, functionsByName));
  const kept = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  kept.forEach((child, key) => keys.includes(key) || child.remove());
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) ?? draw(item);
    drawnFrom.set(child, keys[index]);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
