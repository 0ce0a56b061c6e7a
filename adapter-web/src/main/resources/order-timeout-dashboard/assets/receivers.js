// Each webhook and each group of handlers: its backlog, and why it is failing.
import { actionButton } from './actions.js';
import { callError } from './call-errors.js';
import { replaying } from './deliveries.js';
import { el } from './dom.js';
import { count } from './format.js';
import { t } from './language.js';

/** A webhook's name has no colon. */
const kindOf = (name) => t(name.includes(':') ? 'receiver.handler' : 'receiver.webhook');

export const retryButton = (name) => actionButton('small.retry', t('receiver.retry'), replaying('webhooks', name));

export const drawReceiver = ({ name, backlog, retrying, dead, lastError }) => el('div.row',
  el('div.fill', el('p.id', name), el('p.muted', [kindOf(name), callError(lastError)].filter(Boolean).join(' · '))),
  dead ? el('span.pill.bad', t('webhooks.dead', { n: count(dead) })) : null,
  backlog ? el(`span.pill.${retrying ? 'warn' : 'accent'}`, t('webhooks.backlog', { n: count(backlog) })) : null,
  dead || backlog ? null : el('span.pill.good', t('webhooks.clear')),
  lastError ? retryButton(name) : null);
