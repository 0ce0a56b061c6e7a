// Says how an order stands, and why.
import { msUntil } from './countdown.js';
import { el } from './dom.js';
import { lateness } from './format.js';
import { t } from './language.js';

// That a timer has fired is not yet good news: the shop may not have been told.
export const TONES = { PENDING: 'accent', PAID: 'good', FIRED: 'accent', CANCELLED: 'warn' };

// As in the chart and the metric, the timeout of an order placed after its deadline is due when it is placed.
const isDueOnPlacing = ({ cancelReason, createdAt, expiresAt }) => cancelReason && Date.parse(createdAt) > Date.parse(expiresAt);
const msLate = (order) => Date.parse(order.closedAt) - Date.parse(isDueOnPlacing(order) ? order.createdAt : order.expiresAt);

const cause = (order) => order.cancelReason ?? (msLate(order) > 0 ? 'paidLate' : 'paid');
const figures = (order) => ({
  time: lateness(Math.abs(msLate(order))),
  due: t(isDueOnPlacing(order) ? 'due.placing' : 'due.deadline'),
  path: pathName(order.firedBy),
});

export const pathName = (path) => t(`path.${path}`, {}, path);
export const ending = (order) => t(`ended.${cause(order)}`, figures(order));
export const statusPill = ({ status }) => el(`span.pill.${TONES[status]}`, t(`status.${status}`));

export function verdict(order) {
  if (order.status === 'PENDING') return t(msUntil(order.expiresAt) > -2_000 ? 'verdict.waiting' : 'verdict.held');
  return t(`verdict.${cause(order)}`, figures(order));
}
