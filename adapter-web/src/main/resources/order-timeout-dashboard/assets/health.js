// The service's state: its health, the headline figures, and what this reader may do.
import { get } from './api.js';
import { setServerTime } from './countdown.js';
import { byId, setText, showAll } from './dom.js';
import { count, lateness, shortTime } from './format.js';
import { storedKey } from './key.js';
import { t } from './language.js';
import { showPause } from './pause.js';
import { showReasons } from './reasons.js';
import { drawReceiver } from './receivers.js';
import { pathName } from './verdict.js';

const TONES = { UP: 'good', RETRYING: 'warn', DEGRADED: 'warn', DOWN: 'bad' };
let last;

export async function refreshStatus() {
  const status = await get('status');
  const { mayWrite, tryIt, tryItWithheld } = await get('dashboard');
  setServerTime(status.now);
  last = status;
  setText(byId('setup'), `${pathName(status.backend)} · ${status.store}`);
  document.body.classList.toggle('may-write', mayWrite);
  byId('read-only').hidden = mayWrite;
  byId('trial').hidden = !(tryIt && mayWrite);
  byId('trial-withheld').hidden = !(tryItWithheld && mayWrite);
  showPause(status);
  showReasons(status);
  showAll(byId('webhooks'), status.webhooks, drawReceiver);
  showFigures(status);
  return status;
}

/** Ends each refresh: with what failed, or with null. A service that refused one call is not down. */
export function showFailure(error) {
  const down = Boolean(error?.isOutage);
  const shown = down ? 'DOWN' : last && healthOf(last);
  if (shown) {
    setText(byId('health'), t(`health.${shown}`));
    byId('health').className = `pill ${TONES[shown]}`;
  }
  byId('sign-out').hidden = !storedKey();
  byId('outage').hidden = !error;
  byId('outage-contact').hidden = !down;
  document.querySelector('main').classList.toggle('stale', down);
  if (!error) return;
  // The reasons are out of date once the service is down.
  if (down) byId('reasons').replaceChildren();
  setText(byId('outage-cause'), error.message);
  setText(byId('outage-cure'), error.cure ?? '');
  setText(byId('outage-contact'), last ? t('outage.contact', { time: shortTime(last.now) }) : t('outage.never'));
}

const healthOf = ({ status, webhooks }) => (status === 'UP' && webhooks.some(({ retrying }) => retrying) ? 'RETRYING' : status);

function showFigures({ pending, pendingTimers, overdue, oldestOverdueMs, webhooks }) {
  const total = (name) => webhooks.reduce((sum, webhook) => sum + webhook[name], 0);
  setText(byId('pending-count'), count(pending));
  setText(byId('timer-count'), count(pendingTimers));
  setText(byId('overdue-count'), count(overdue));
  byId('overdue-count').classList.toggle('warn', oldestOverdueMs > 2_000);
  setText(byId('overdue-note'), overdue ? t('figure.overdue.oldest', { time: lateness(oldestOverdueMs) }) : t('figure.overdue.none'));
  setText(byId('backlog-count'), webhooks.length ? count(total('backlog')) : '–');
  setText(byId('backlog-note'), webhooks.length ? t('webhooks.dead', { n: count(total('dead')) }) : t('figure.backlog.none'));
}
