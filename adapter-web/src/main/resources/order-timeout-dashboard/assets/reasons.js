// Why the service is degraded, and the cure, worded from each reason's code and arguments.
import { callError } from './call-errors.js';
import { countdown } from './countdown.js';
import { byId, el, showAll } from './dom.js';
import { shortTime, span } from './format.js';
import { t } from './language.js';
import { retryButton } from './receivers.js';

export function showReasons({ reasons, webhooks, pausedUntil }) {
  // Health waits a minute before it calls a receiver failing. Someone who is looking wants to know at once.
  const isReported = (name) => reasons.some(({ code, arguments: { receiver } }) => code === 'receiver_failing' && receiver === name);
  const retrying = webhooks
    .filter(({ name, retrying }) => retrying && !isReported(name))
    .map(({ name, lastError }) => ({ code: lastError ? 'receiver_retrying' : 'receiver_replaying', arguments: { receiver: name, error: lastError } }));
  showAll(byId('reasons'), [...reasons, ...retrying].map((reason) => ({ ...reason, pausedUntil })), drawReason);
}

/** The service's own words serve where the language has none. */
function drawReason({ code, message, cure, arguments: given, pausedUntil }) {
  const values = {
    ...given,
    time: given.seconds && span(Number(given.seconds)),
    error: callError(given.error),
    store: t(`store.${given.cause}`),
    storeCure: t(`store.cure.${given.cause}`),
  };
  const text = (part, otherwise) => t(`${part}.${code}.${given.cause}`, values, t(`${part}.${code}`, values, otherwise));
  const end = code === 'paused' && pausedUntil ? [t('pause.until', { time: shortTime(pausedUntil) }), countdown(pausedUntil)] : [];
  return el('div.notice.warn',
    el('p', el('strong', text('reason', t('health.DEGRADED'))), text('message', message), ...end),
    el('p.muted', text('cure', cure)),
    ['receiver_failing', 'receiver_retrying'].includes(code) ? retryButton(given.receiver) : null);
}
