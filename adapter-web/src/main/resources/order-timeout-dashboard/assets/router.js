// Each view has an address, such as #order?id=A1001, so it can be shared and Back works.
import { el } from './dom.js';

export function route() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/s);
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** A query string without the empty values. */
export function query(params) {
  const text = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== '')).toString();
  return text && `?${text}`;
}

export const address = (view, params = {}) => `#${view}${query(params)}`;
export const link = (name, view, params, ...children) => Object.assign(el(name, ...children), { href: address(view, params) });
export const orderLink = (id) => link('a.id', 'order', { id }, id);
export const timerLink = (kind, key) => link('a.id', 'timer', { kind, key }, `${kind} / ${key}`);
