// The totals above a list of orders.
import { get } from './api.js';
import { el } from './dom.js';
import { clockTime, count, money } from './format.js';
import { digitsOf } from './json.js';
import { t } from './language.js';
import { drawError, drawNote } from './parts.js';
import { TONES } from './verdict.js';

const DAY_MS = 86_400_000;
const LARGEST_PAGE = 1_000;
/** A total reads each of its orders. So it is read again only after a while or a change, and the slower it is, the more seldom. */
const REUSE_MS = 10_000;
const REST_FACTOR = 5;
const LONGEST_BACK_OFF_MS = 300_000;
const PATIENCE_MS = 500;
let last = {};

addEventListener('hashchange', () => (last = {}));

/** Waits only a moment, so that slow totals neither hold up the list nor fail it. Until they arrive, the last ones stay, with their time. */
export async function totalsPart(filter, rows, service) {
  const key = JSON.stringify(filter);
  if (last.key !== key) last = { key, part: [drawNote, t('totals.loading')], failures: 0, restsUntil: 0 };
  const totals = last;
  const shown = JSON.stringify([service.pending, rows]);
  if (performance.now() >= totals.restsUntil + (totals.shown === shown ? REUSE_MS : 0)) {
    totals.shown = shown;
    await Promise.race([load(totals, filter, service), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  return totals.part;
}

async function load(totals, filter, service) {
  const start = performance.now();
  totals.restsUntil = Infinity;
  try {
    totals.part = [drawTotals, await (filter.customerId ? ofCustomer(filter) : ofAll(filter, service)), service.now];
    totals.failures = 0;
    totals.restsUntil = start + (performance.now() - start) * REST_FACTOR;
  } catch (error) {
    totals.part = [drawError, t('totals.failed', { cause: error.isOutage ? t('totals.slow') : error.message })];
    totals.restsUntil = performance.now() + Math.min(REUSE_MS * 2 ** ++totals.failures, LONGEST_BACK_OFF_MS);
  }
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
  const totals = {};
  for (const { status, cancelReason, refundedAt, currency, amount } of items) {
    const total = (totals[[status, cancelReason, !refundedAt, currency]] ??= { status, cancelReason, refunded: !!refundedAt, currency, count: 0, amount: 0 });
    total.count++;
    total.amount = String(BigInt(total.amount) + BigInt(digitsOf(amount ?? 0)));
  }
  return { caption: next ? 'totals.newest' : 'totals.filtered', items: Object.values(totals) };
}

const drawTotals = ({ caption, items }, now) => el('section.totals',
  el('h3', t('totals.at', { caption: t(caption), time: clockTime(now) })),
  items.length ? el('ul', ...items.map(drawTotal)) : el('p.muted', t('totals.none')));

function nameOf({ status, cancelReason, refunded }) {
  if (refunded) return 'totals.refunded';
  return cancelReason ? `cancelReason.${cancelReason}` : `status.${status}`;
}

const drawTotal = (total) => el(`li.${total.refunded ? 'warn' : TONES[total.status]}`,
  el('span', t(nameOf(total))),
  el('b', count(total.count)),
  el('span.muted', digitsOf(total.amount ?? 0) === '0' ? null : money(total)));
