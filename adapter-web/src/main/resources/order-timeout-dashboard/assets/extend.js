// Asks by how much to extend an order or a timer. It sends the time that it shows, so a repeat changes nothing.
import { confirmFirst, following } from './actions.js';
import { serverNow } from './countdown.js';
import { durationField, labelled } from './fields.js';
import { shortTime } from './format.js';
import { t } from './language.js';

const USUAL_SECONDS = 15 * 60;

/** Takes the time when it is due, a function that reads that anew, and one that moves it. */
export function askToExtend(name, dueAt, read, send) {
  const by = durationField(t('extend.by'), USUAL_SECONDS);
  let from;
  let sent;
  const target = () => new Date(from + by.seconds((from - serverNow()) / 1_000) * 1_000).toISOString();
  const result = following(dueAt, read, (due) => {
    // The result of a try whose answer was lost is not extended again.
    if (due !== sent) from = Math.max(Date.parse(due), serverNow());
    try {
      return [['p.muted', t(from > Date.parse(due) ? 'extend.overdue' : 'extend.result', { from: shortTime(from), to: shortTime(target()) })]];
    } catch (error) {
      return [['p.notice.warn', error.message]];
    }
  });
  by.element.oninput = result.draw;
  confirmFirst({
    title: t('extend.title', { name }),
    body: [labelled(t('extend.by'), by.element), result.element],
    label: t('extend'),
    async action() {
      sent = target();
      await send(sent);
      return t('extend.done', { time: shortTime(sent) });
    },
  });
}
