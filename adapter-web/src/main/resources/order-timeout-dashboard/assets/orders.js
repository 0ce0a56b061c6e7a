// The list of orders, with its filters and totals.
import { get } from './api.js';
import { countdown } from './countdown.js';
import { el } from './dom.js';
import { input, select } from './fields.js';
import { localInputTime, money, shortTime } from './format.js';
import { t } from './language.js';
import { anyOr, filterForm, PAGE_SIZE, pageParts } from './parts.js';
import { orderLink } from './router.js';
import { totalsPart } from './totals.js';
import { ending, statusPill } from './verdict.js';

export async function ordersView(params, service) {
  const { sort, ...filter } = criteriaOf(params);
  const page = await get('orders', { ...filter, sort, cursor: params.cursor, limit: PAGE_SIZE });
  return [await totalsPart(filter, page.items, service), ...pageParts('orders', params, page, drawOrder)];
}

export const ordersFilters = (params) => [drawFilters, criteriaOf(params)];

const criteriaOf = ({ status, cancelReason, customerId, closedFrom, closedTo, sort = 'newest' }) =>
  ({ status, cancelReason, customerId, closedFrom, closedTo, sort });

const timeInput = (name, instant) => input({ name, type: 'datetime-local', max: '9999-12-31T00:00', value: localInputTime(instant) });

const drawFilters = ({ status = '', cancelReason = '', customerId = '', closedFrom, closedTo, sort }) => filterForm('orders', [
  select('status', status, anyOr('status', ['PENDING', 'PAID', 'CANCELLED'])),
  select('cancelReason', cancelReason, anyOr('cancelReason', ['TIMEOUT', 'REQUESTED', 'UNVERIFIED'])),
  input({ name: 'customerId', value: customerId }),
  timeInput('closedFrom', closedFrom),
  timeInput('closedTo', closedTo),
  select('sort', sort, ['newest', 'deadline'].map((name) => [name, t(`sort.${name}`)])),
]);

export function drawOrder(order) {
  const pending = order.status === 'PENDING';
  const when = pending ? t('row.placed', { time: shortTime(order.createdAt) }) : `${shortTime(order.closedAt)} · ${ending(order)}`;
  return el('div.row',
    el('div.fill', orderLink(order.id), el('p.muted', order.customerId && el('bdi', order.customerId), order.customerId && ' · ', when)),
    el('span', money(order)),
    pending ? countdown(order.expiresAt) : statusPill(order));
}
