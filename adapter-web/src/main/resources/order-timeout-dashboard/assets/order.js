// Tells an order's story: why it ended, how late, by which path, and whether the shop was told.
import { actionButton, confirmFirst } from './actions.js';
import { call, get, path } from './api.js';
import { countdown } from './countdown.js';
import { el } from './dom.js';
import { drawEvents, refundText, untoldParts } from './events.js';
import { askToExtend } from './extend.js';
import { input, labelled } from './fields.js';
import { dateTime, money } from './format.js';
import { t } from './language.js';
import { detailList, drawJson, drawTitle, previewParts } from './parts.js';
import { link } from './router.js';
import { drawTimer, timersWithKey } from './timers.js';
import { pathName, TONES, verdict } from './verdict.js';

export async function orderView({ id }) {
  const order = await get(path('orders', id));
  const [{ items }, timers] = await Promise.all([get(path('orders', id, 'events')), timersWithKey(id)]);
  return [
    [drawTitle, 'order', id],
    [drawVerdict, order.status, verdict(order), order.expiresAt],
    ...untoldParts(items),
    ...items.filter(({ data }) => data.refund).map(({ data }) => [drawRefund, data.refund]),
    ...(order.status === 'PENDING' ? [[drawActions, id, order.expiresAt]] : []),
    ...(order.status === 'PAID' && !order.refundedAt ? [[drawRefundAction, id]] : []),
    [drawDetails, order],
    [drawEvents, items, order.status !== 'PENDING'],
    ...previewParts('order.timers', timers, drawTimer, ['timers', { key: id }]),
    ...(order.metadata ? [[drawJson, 'order.metadata', order.metadata]] : []),
    ...(order.paymentMetadata ? [[drawJson, 'order.paymentMetadata', order.paymentMetadata]] : []),
  ];
}

const drawVerdict = (status, text, expiresAt) =>
  el(`p.notice.${TONES[status]}`, el('strong', t(`status.${status}`)), text, ' ', status === 'PENDING' ? countdown(expiresAt) : null);

const drawRefund = (refund) => el('p.notice.bad', refundText(refund));

const drawActions = (id, expiresAt) => el('div.actions.acts',
  actionButton('extend', t('extend'), () => askToExtend(id, expiresAt,
    async () => (await get(path('orders', id))).expiresAt,
    (to) => call('PUT', path('orders', id, 'expiry'), { expiresAt: to }))),
  endingButton(id, 'cancel'));

const drawRefundAction = (id) => el('div.actions.acts', endingButton(id, 'refund'));

/** For the two calls that cannot be undone. Each takes a note. */
const endingButton = (id, name) => actionButton(name, t(`order.${name}`), () => {
  const note = input({ name: 'note', maxLength: 200 });
  confirmFirst({
    title: t(`${name}.title`, { name: id }),
    body: [el('p', t(`order.${name}.note`)), labelled(t('order.note'), note)],
    label: t(`order.${name}`),
    action: () => call('POST', path('orders', id, name), { note: note.value }).then(() => t(`order.${name}.done`)),
  });
});

const drawDetails = (order) => detailList({
  customer: order.customerId && link('a.id', 'orders', { customerId: order.customerId }, order.customerId),
  amount: money(order),
  created: dateTime(order.createdAt),
  deadline: dateTime(order.expiresAt),
  closed: order.closedAt && dateTime(order.closedAt),
  payment: order.paymentId,
  refunded: order.refundedAt && dateTime(order.refundedAt),
  note: order.note,
  firedBy: order.firedBy && pathName(order.firedBy),
});
