// Tells an order's story: why it ended, how late, by which path, and whether the shop was told.
import { actionButton, confirmFirst } from './actions.js';
import { call, get, path, post } from './api.js';
import { countdown } from './countdown.js';
import { el } from './dom.js';
import { drawEvent, refundText } from './events.js';
import { askToExtend } from './extend.js';
import { dateTime, money } from './format.js';
import { t } from './language.js';
import { detailList, drawJson, drawTitle } from './parts.js';
import { link } from './router.js';
import { pathName, TONES, verdict } from './verdict.js';

export async function orderView({ id }) {
  const order = await get(path('orders', id));
  const { items } = await get(path('orders', id, 'events'));
  return [
    [drawTitle, 'order', id],
    [drawVerdict, order.status, verdict(order), order.expiresAt],
    ...items.filter(({ data }) => data.refund).map(({ data }) => [drawRefund, data.refund]),
    ...(order.status === 'PENDING' ? [[drawActions, id, order.expiresAt]] : []),
    [drawDetails, order],
    [drawEvents, items],
    ...(order.metadata ? [[drawJson, 'order.metadata', order.metadata]] : []),
  ];
}

const drawVerdict = (status, text, expiresAt) =>
  el(`p.notice.${TONES[status]}`, el('strong', t(`status.${status}`)), text, ' ', status === 'PENDING' ? countdown(expiresAt) : null);

const drawRefund = (refund) => el('p.notice.bad', refundText(refund));

const drawActions = (id, expiresAt) => el('div.actions.acts',
  actionButton('extend', t('extend'), () =>
    askToExtend(id, expiresAt, async (body) => (await call('PUT', path('orders', id, 'expiry'), body)).expiresAt)),
  actionButton('cancel', t('order.cancel'), () => confirmFirst({
    title: t('cancel.title', { name: id }),
    body: [el('p', t('order.cancel.note'))],
    label: t('order.cancel'),
    action: () => post(path('orders', id, 'cancel')).then(() => t('order.cancel.done')),
  })));

const drawDetails = (order) => detailList({
  customer: order.customerId && link('a.id', 'orders', { customerId: order.customerId }, order.customerId),
  amount: money(order),
  created: dateTime(order.createdAt),
  deadline: dateTime(order.expiresAt),
  closed: order.closedAt && dateTime(order.closedAt),
  payment: order.paymentId,
  firedBy: order.firedBy && pathName(order.firedBy),
});

const drawEvents = (events) => el('section',
  el('h3', t('order.events')),
  events.length ? el('ol.timeline', ...events.map(drawEvent)) : el('p.muted', t('order.events.empty')));
