// A newcomer's first order: ten seconds to pay it, or to watch it time out.
import { acting } from './actions.js';
import { get, path, post } from './api.js';
import { msUntil } from './countdown.js';
import { byId, el, setText, showAll } from './dom.js';
import { t } from './language.js';
import { orderLink } from './router.js';
import { TONES, verdict } from './verdict.js';

const SECONDS = 10;
const FACES = { PAID: '✓', CANCELLED: '✕' };
let order = null;
let frame;

byId('trial-place').onclick = acting(async () => {
  const id = `demo-${Date.now().toString(36)}`;
  order = await post('orders', { id, timeout: `${SECONDS}s`, customerId: 'dashboard', amount: 1999, currency: 'CNY' });
  show();
  byId('trial-pay').focus();
});

byId('trial-pay').onclick = acting(async () => {
  order = await post(path('orders', order.id, 'pay'), { paymentId: `pay-${order.id}` });
  show();
  byId('trial-place').focus();
});

export async function refreshTrial() {
  const asked = order;
  if (asked?.status === 'PENDING') {
    const fresh = await get(path('orders', asked.id));
    if (order === asked) order = fresh;
  }
  show();
}

function show() {
  byId('trial-pay').disabled = order?.status !== 'PENDING';
  showAll(byId('trial-story'), [{ id: order?.id, text: order ? verdict(order) : t('trial.intro') }], ({ id, text }) =>
    el('div', id && orderLink(id), el('p', text)));
  if (order) turnDial();
}

function turnDial() {
  cancelAnimationFrame(frame);
  const pending = order.status === 'PENDING';
  const left = Math.min(SECONDS, Math.max(0, msUntil(order.expiresAt) / 1_000));
  byId('trial-dial').className = `dial ${TONES[order.status]}`;
  byId('trial-dial').style.setProperty('--left', pending ? left / SECONDS : 1);
  setText(byId('trial-face'), FACES[order.status] ?? left.toFixed(1));
  if (pending && left > 0) frame = requestAnimationFrame(turnDial);
}
