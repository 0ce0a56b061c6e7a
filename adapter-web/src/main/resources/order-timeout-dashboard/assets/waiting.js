// What is counting down: the pending orders and timers that are due soonest.
import { get } from './api.js';
import { countdown } from './countdown.js';
import { byId, el, showAll } from './dom.js';
import { money } from './format.js';
import { orderLink } from './router.js';
import { drawTimer } from './timers.js';

const SOONEST = { status: 'PENDING', sort: 'deadline' };

export async function refreshPending() {
  const { items } = await get('orders', { ...SOONEST, limit: 8 });
  showAll(byId('pending'), items, (order) =>
    el('div.row', orderLink(order.id), el('span.muted.fill', order.customerId), el('span', money(order)), countdown(order.expiresAt)));
}

export async function refreshTimers() {
  const { items } = await get('timers', { ...SOONEST, limit: 5 });
  showAll(byId('timers'), items, drawTimer);
}
