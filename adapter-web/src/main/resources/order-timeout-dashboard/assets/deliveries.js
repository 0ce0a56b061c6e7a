// Deliveries that have failed: their list, and replaying or discarding them.
import { acting, actionButton, confirmFirst } from './actions.js';
import { call, get, path, post } from './api.js';
import { callError } from './call-errors.js';
import { byId, el, showAll } from './dom.js';
import { select } from './fields.js';
import { count, shortTime } from './format.js';
import { t } from './language.js';
import { anyOr, drawNote, filterForm, PAGE_SIZE, pageParts } from './parts.js';
import { link, orderLink, timerLink } from './router.js';

const ON_OVERVIEW = 3;

export async function refreshDead() {
  const { items } = await get('deliveries', { status: 'DEAD', limit: ON_OVERVIEW });
  byId('replay-all').hidden = !items.length;
  showAll(byId('dead'), items, drawDelivery);
}

export async function deliveriesView(params, { webhooks }) {
  const { status, cursor } = params;
  const page = await get('deliveries', { status, cursor, limit: PAGE_SIZE });
  const dead = webhooks.reduce((sum, webhook) => sum + webhook.dead, 0);
  return [
    [drawFilters, status],
    [drawNote, t('deliveries.total', { n: count(dead) })],
    ...(dead ? [[drawReplayAll]] : []),
    ...pageParts('deliveries', params, page, drawDelivery),
  ];
}

/** Makes a click handler for a call that answers with how many it has replayed. */
export const replaying = (...steps) => acting(async () => {
  const { replayed = 1 } = await post(path(...steps, 'replay'));
  return replayed ? t('dead.replayed', { n: count(replayed) }) : t('dead.replayed.none');
});

const drawFilters = (status) => filterForm('deliveries', [select('status', status ?? '', anyOr('deliveries', ['DEAD', 'RETRYING']))]);
const drawReplayAll = () => el('div.actions.acts', actionButton('replay-all', t('dead.replayAll'), replaying('deliveries')));

function drawDelivery(delivery) {
  const { eventId, event, webhook, status } = delivery;
  const subject = event && (event.orderId ? orderLink(event.orderId) : timerLink(event.timerKind, event.timerKey));
  return el('div.row',
    el('div.fill.wide',
      subject ?? link('a.id', 'event', { id: eventId }, eventId),
      el('p', event && `${t(`event.${event.type}`)} · ${shortTime(event.timestamp)}`),
      el('p.muted', `${t(`delivery.${status}`, { webhook })} · ${attempts(delivery)}`)),
    el('div.actions', ...deliveryButtons(delivery)));
}

export const attempts = ({ status, attempts: n, lastError, nextAttemptAt }) => [
  t('delivery.attempts', { n }),
  callError(lastError),
  status === 'RETRYING' && n && t('delivery.next', { time: shortTime(nextAttemptAt) }),
].filter(Boolean).join(' · ');

export const deliveryButtons = (delivery) => [
  ['RETRYING', 'DEAD'].includes(delivery.status) ? actionButton('small.replay', t('dead.replay'), replaying('deliveries', delivery.id)) : null,
  delivery.status === 'DEAD' ? actionButton('small.discard', t('dead.discard'), () => askToDiscard(delivery)) : null,
];

const askToDiscard = ({ id, webhook }) => confirmFirst({
  title: t('dead.discard.title'),
  body: [el('p', t('dead.discard.note', { webhook }))],
  label: t('dead.discard'),
  action: () => call('DELETE', path('deliveries', id)).then(() => t('dead.discard.done')),
});

byId('replay-all').onclick = replaying('deliveries');
