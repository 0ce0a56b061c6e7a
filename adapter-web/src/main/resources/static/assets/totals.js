// The totals above a list of orders.
import { get } from './api.js';
import { el } from './dom.js';
import { count, money } from './format.js';
import { t } from './language.js';
import { refreshNow } from './polling.js';
import { drawError, drawNote } from './parts.js';
import { TONES } from './verdict.js';

const DAY_MS = 86_400_000;
const LARGEST_PAGE = 1_000;
/** A total reads each of its orders, so it is not asked for at every refresh. */
const REUSE_MS = 10_000;
const LONGEST_BACK_OFF_MS = 300_000;
let last = {};

addEventListener('hashchange', () => (last = {}));

/** Gives what is known now, and loads in the background, so that slow totals neither hold up the list nor fail it. */
export function totalsPart(filter, service) {
  const key = JSON.stringify(filter);
  if (last.key !== key) last = { key, part: [drawNote, t('totals.loading')], failures: 0, nextAt: 0 };
  if (performance.now() >= last.nextAt) load(last, filter, service);
  return last.part;
}

async function load(totals, filter, service) {
  totals.nextAt = Infinity;
  try {
    totals.part = [drawTotals, await (filter.customerId ? ofCustomer(filter) : ofAll(filter, service))];
    totals.failures = 0;
  } catch (error) {
    totals.part = [drawError, t('totals.failed', { cause: error.isOutage ? t('totals.slow') : error.message })];
    totals.failures++;
  }
  totals.nextAt = performance.now() + Math.min(REUSE_MS * 2 ** totals.failures, LONGEST_BACK_OFF_MS);
  refreshNow();
}

async function ofAll({ status, cancelReason, closedFrom, closedTo }, { now, pending }) {
  const ranged = closedFrom || closedTo;
  const open = !ranged && !cancelReason && (status ?? 'PENDING') === 'PENDING' ? [{ status: 'PENDING', count: pending }] : [];
  if (status === 'PENDING') return { caption: 'totals.filtered', items: open };
  const { items } = await get('summary', ranged ? { from: closedFrom, to: closedTo } : { from: new Date(Date.parse(now) - DAY_MS).toISOString() });
  const ended = items.filter((item) => item.status === (status ?? item.status) && item.cancelReason === (cancelReason ?? item.cancelReason));
  return { caption: ranged ? 'totals.filtered' : 'totals.day', items: [...open, ...ended] };
}

/** /v1/summary cannot filter by customer, so one customer's totals are summed here from a page of their orders. */
async function ofCustomer(filter) {
  const { items, next } = await get('orders', { ...filter, sort: 'newest', limit: LARGEST_PAGE });
  const groups = Map.groupBy(items, ({ status, cancelReason, refundedAt, currency }) => [status, cancelReason, !refundedAt, currency].join());
  const sum = (orders) => orders.reduce((total, { amount }) => total + BigInt(JSON.stringify(amount ?? 0)), 0n);
  return {
    caption: next ? 'totals.newest' : 'totals.filtered',
    items: [...groups.values()].map((orders) => {
      const { status, cancelReason, refundedAt, currency } = orders[0];
      return { status, cancelReason, refunded: !!refundedAt, currency, count: orders.length, amount: JSON.rawJSON(sum(orders)) };
    }),
  };
}

const drawTotals = ({ caption, items }) => el('section.totals',
  el('h3', t(caption)),
  items.length ? el('ul', ...items.map(drawTotal)) : el('p.muted', t('totals.none')));

function nameOf({ status, cancelReason, refunded }) {
  if (refunded) return 'totals.refunded';
  return cancelReason ? `cancelReason.${cancelReason}` : `status.${status}`;
}

const drawTotal = (total) => el(`li.${total.refunded ? 'warn' : TONES[total.status]}`,
  el('span', t(nameOf(total))),
  el('b', count(total.count)),
  el('span.muted', total.currency || total.amount ? money(total) : null));
