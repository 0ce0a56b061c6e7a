// One search for an order's id, a customer's, a timer's key and an event's id.
import { get, path } from './api.js';
import { byId, el } from './dom.js';
import { t } from './language.js';
import { drawOrder } from './orders.js';
import { drawNote, drawTitle } from './parts.js';
import { address, link } from './router.js';
import { drawTimer } from './timers.js';

const SHOWN = 5;

byId('search').onsubmit = (event) => {
  event.preventDefault();
  const q = event.target.elements.q.value.trim();
  if (q) location.hash = address('search', { q });
};

export async function searchView({ q = '' }) {
  const asked = location.hash;
  const [order, event, ofCustomer, timers] = await Promise.all([
    async () => get(path('orders', q)),
    async () => (q.startsWith('evt_') ? get(path('events', q)) : null),
    async () => q && get('orders', { customerId: q, sort: 'newest', limit: SHOWN }),
    async () => q && get('timers', { key: q, sort: 'deadline', limit: SHOWN }),
  ].map((find) => find().catch(noMatch)));
  const found = [
    { title: 'search.order', items: order && [order], draw: drawOrder, at: ['order', { id: q }] },
    { title: 'search.event', items: event && [event.type], draw: drawEventType, at: ['event', { id: q }] },
    { title: 'search.customer', items: ofCustomer?.items, draw: drawOrder, at: ['orders', { customerId: q }] },
    { title: 'search.timers', items: timers?.items, draw: drawTimer, at: ['timers', { key: q }] },
  ].filter(({ items }) => items?.length);
  // Replaced, so that Back does not come here only to be sent on again.
  if (found.length === 1 && asked === location.hash) location.replace(address(...found[0].at));
  return [
    [drawTitle, 'search.title', q],
    ...found.flatMap(({ title, items, draw, at }) => [[drawHeading, title, at], ...items.map((item) => [draw, item, title])]),
    ...(found.length ? [] : [[drawNote, t('search.none')]]),
  ];
}

/** Text that is no valid id is refused with 400, which counts as no match. */
function noMatch(error) {
  if (error.status !== 400 && error.status !== 404) throw error;
}

const drawHeading = (title, [view, params]) => el('h3', link('a', view, params, t(title)));
const drawEventType = (type) => el('div.row', t(`event.${type}`));
