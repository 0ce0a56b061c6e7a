// Says how an order stands, and why.
import { msUntil } from './countdown.js';
import { el } from './dom.js';
import { lateness } from './format.js';
import { t } from './language.js';

export const TONES = { PENDING: 'accent', PAID: 'good', FIRED: 'good', CANCELLED: 'warn' };

// As in the chart and the metric, an order placed after its deadline counts as due when it was placed.
const msLate = ({ createdAt, expiresAt, closedAt }) =>
  Date.parse(closedAt) - Math.max(Date.parse(expiresAt), Date.parse(createdAt));

const cause = (order) => order.cancelReason ?? (msLate(order) > 0 ? 'paidLate' : 'paid');
const figures = (order) => ({ time: lateness(Math.abs(msLate(order))), path: pathName(order.firedBy) });

export const pathName = (path) => t(`path.${path}`, {}, path);
export const ending = (order) => t(`ended.${cause(order)}`, figures(order));
export const statusPill = ({ status }) => el(`span.pill.${TONES[status]}`, t(`status.${status}`));

export function verdict(order) {
  if (order.status === 'PENDING') return t(msUntil(order.expiresAt) > -2_000 ? 'verdict.waiting' : 'verdict.held');
  return t(`verdict.${cause(order)}`, figures(order));
}
