// One search for an order's id, a customer's, a timer's key or "kind / key", and an event's id.
import { get, path } from './api.js';
import { byId, el } from './dom.js';
import { t } from './language.js';
import { drawOrder } from './orders.js';
import { drawNote, drawTitle, PREVIEW_SIZE, previewParts } from './parts.js';
import { address, link } from './router.js';
import { drawTimer, timersWithKey } from './timers.js';

byId('search').onsubmit = (event) => {
  event.preventDefault();
  const q = event.target.elements.q.value.trim();
  if (q) location.hash = address('search', { q });
};

export async function searchView({ q = '' }) {
  const asked = location.hash;
  const [, kind, key] = q.match(/^([^\s/]+)\s*\/\s*(.+)$/) ?? [];
  const one = async (...steps) => ({ items: [await get(path(...steps))] });
  const searches = await Promise.all([
    ['search.order', one('orders', q), drawOrder, ['order', { id: q }]],
    ['search.event', q.startsWith('evt_') && one('events', q), drawEvent, ['event', { id: q }]],
    ['search.timer', kind && one('timers', kind, key), drawTimer, ['timer', { kind, key }]],
    ['search.customer', q && get('orders', { customerId: q, sort: 'newest', limit: PREVIEW_SIZE }), drawOrder, ['orders', { customerId: q }]],
    ['search.timers', q && timersWithKey(q), drawTimer, ['timers', { key: q }]],
  ].map(async ([title, answer, draw, at]) => ({ title, page: answer && (await answer.catch(noMatch)), draw, at })));
  const found = searches.filter(({ page }) => page?.items?.length);
  // Replaced, so that Back does not come here only to be sent on again.
  if (found.length === 1 && asked === location.hash) location.replace(address(...found[0].at));
  return [
    [drawTitle, 'search.title', q],
    ...found.flatMap(({ title, page, draw, at }) => previewParts(title, page, draw, at)),
    ...(found.length ? [] : [[drawNote, t('search.none')]]),
  ];
}

/** Text that is no valid id is refused with 400, which counts as no match. */
function noMatch(error) {
  if (error.status !== 400 && error.status !== 404) throw error;
}

const drawEvent = ({ id, type }) => el('div.row', link('a.id', 'event', { id }, t(`event.${type}`)));
