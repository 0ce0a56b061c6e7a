// An event: what happened, and which receivers were told.
import { get, path } from './api.js';
import { attempts, deliveryButtons } from './deliveries.js';
import { el } from './dom.js';
import { dateTime, durationText, money, shortTime } from './format.js';
import { t } from './language.js';
import { detailList, drawTitle } from './parts.js';
import { link, orderLink, timerLink } from './router.js';

const DELIVERY_TONES = { PENDING: 'accent', RETRYING: 'warn', DELIVERED: 'good', DEAD: 'bad', DISCARDED: 'bad' };

export async function eventView({ id }) {
  const event = await get(path('events', id));
  return [[drawTitle, 'event', id], [drawSubject, event.data], [drawTimeline, event]];
}

const drawSubject = ({ id, kind, key }) => detailList(kind ? { timer: timerLink(kind, key) } : { order: orderLink(id) });
const drawTimeline = (event) => el('ol.timeline', drawEvent(event));

/** Takes whether it has ended with an event, which then is missing only because it was deleted. */
export const drawEvents = (events, hadOne) => el('section',
  el('h3', t('events')),
  events.length ? el('ol.timeline', ...events.map(drawEvent)) : el('p.muted', t(hadOne ? 'events.gone' : 'events.empty')));

/** A warning if one of the events has not reached a receiver, and will not unaided. */
export function untoldParts(events) {
  const untold = events.flatMap(({ deliveries }) => deliveries).filter(({ status }) => DELIVERY_TONES[status] === 'bad');
  return untold.length ? [[drawUntold, [...new Set(untold.map(({ status, webhook }) => t(`delivery.${status}`, { webhook })))]]] : [];
}

const drawUntold = (texts) => el('p.notice.bad', el('strong', t('reason.dead_deliveries')), texts.join(' · '));

function drawEvent(event) {
  const told = event.deliveries.map((delivery) => el('p',
    el(`span.pill.${DELIVERY_TONES[delivery.status]}`, t(`delivery.${delivery.status}`, { webhook: delivery.webhook })),
    el('span.muted', attempts(delivery)),
    ...deliveryButtons(delivery)));
  return el('li',
    el('p', el('b', t(`event.${event.type}`)), el('span', detail(event)), el('span.muted', dateTime(event.timestamp))),
    ...(told.length ? told : [el('p.muted', t('delivery.none'))]),
    el('p', link('a.muted', 'event', { id: event.id }, event.id)));
}

export const refundText = (refund) =>
  t(`refund.${refund.reason}`, { amount: money(refund) ?? t('refund.unstated'), payment: refund.paymentId });

function detail({ type, data }) {
  if (data.refund) return refundText(data.refund);
  if (data.reminder) return t('event.before', { time: durationText(data.reminder.before) });
  if (type === 'order.rescheduled') {
    const to = shortTime(data.expiresAt);
    return data.previousExpiresAt ? t('event.moved', { from: shortTime(data.previousExpiresAt), to }) : t('event.movedTo', { to });
  }
  if (type === 'order.cancelled') return t(`cancelReason.${data.cancelReason}`);
  return type === 'timer.fired' ? null : money(data);
}
