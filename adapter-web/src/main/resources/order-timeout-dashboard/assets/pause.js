// Pause and resume, each after saying what it will do.
import { acting, confirmFirst, following } from './actions.js';
import { get, post } from './api.js';
import { msUntil } from './countdown.js';
import { byId, el, setText } from './dom.js';
import { choice, durationField } from './fields.js';
import { count, shortTime, span } from './format.js';
import { t } from './language.js';

const USUAL_SECONDS = 15 * 60;
let current = {};

export function showPause(status) {
  current = status;
  setText(byId('pause'), t(status.paused ? 'pause.change' : 'pause.open'));
  byId('resume').hidden = !status.paused;
}

const standing = ({ pausedUntil }) => (pausedUntil
  ? t('pause.standing', { time: shortTime(pausedUntil), left: span(Math.max(0, Math.round(msUntil(pausedUntil) / 1_000))) })
  : t('pause.standing.open-ended'));

function graceOf({ graceMs }) {
  if (graceMs == null) return t('pause.grace.default');
  return graceMs ? t('pause.grace', { time: span(Math.ceil(graceMs / 1_000)) }) : t('pause.grace.none');
}

const followingStatus = (describe) => following(current, () => get('status'), describe).element;

/** A length of time, which counts only while its choice is the chosen one. */
function lengthOrElse(text, seconds, otherText, startsTimed = true) {
  const timed = choice('timed', text, startsTimed);
  const length = durationField(text, seconds);
  const element = el('div.choices', timed.element, length.element, choice('other', otherText, !startsTimed).element);
  element.onchange = () => [...length.element.children].forEach((control) => (control.disabled = !timed.chosen()));
  element.onchange();
  return { element, value: () => (timed.chosen() ? `${length.seconds()}s` : null) };
}

byId('pause').onclick = () => {
  const length = lengthOrElse(t('pause.for'), USUAL_SECONDS, t('pause.open-ended'));
  confirmFirst({
    title: byId('pause').textContent,
    body: [followingStatus((now) => [now.paused && ['p', standing(now)], ['p.muted', t('pause.note', { grace: graceOf(now) })]]), length.element],
    label: t('pause.confirm'),
    action: () => pause(length.value(), true).catch((error) => {
      if (error.code !== 'pause_is_longer') throw error;
      return askToShorten(length.value());
    }),
  });
};

const pause = async (duration, keepLonger) => standing(await post('timeouts/pause', { duration, keepLonger }));

async function askToShorten(duration) {
  current = await get('status');
  confirmFirst({
    title: t('pause.shorten.title'),
    body: [
      followingStatus((now) => [['p.notice.warn', now.paused ? standing(now) : t('pause.over')]]),
      el('p', t('pause.shorten.note', { time: span(parseInt(duration)) })),
    ],
    label: t('pause.shorten'),
    action: () => pause(duration, false),
  });
}

const readPreview = async () => ((await get('status')).paused ? get('timeouts/resume-preview') : null);

const describePreview = (preview) => (preview
  ? [['p', t('resume.owed', { n: count(preview.owedGrace) })], preview.overdueBefore && ['p.notice.warn', t('resume.overdue', { n: count(preview.overdueBefore) })]]
  : [['p.notice.warn', t('pause.over')]]);

byId('resume').onclick = acting(async () => {
  const preview = await readPreview();
  if (!preview) return t('pause.over');
  const seconds = Math.ceil(preview.graceMs / 60_000) * 60;
  const grace = lengthOrElse(t('resume.grace'), seconds || 60, t('resume.no-grace'), seconds > 0);
  confirmFirst({
    title: t('pause.resume'),
    body: [following(preview, readPreview, describePreview).element, grace.element],
    label: t('resume.confirm'),
    action: (unconfirmed) => resume(grace.value() ?? '0s', unconfirmed),
  });
});

/** A pause may end while the question is open, and resuming then does nothing. */
async function resume(grace, unconfirmed) {
  if (!(await get('status')).paused) return t(unconfirmed ? 'resume.repeated' : 'resume.ended');
  await post('timeouts/resume', { grace });
  return t('pause.resumed');
}
