// The list of timers, and one timer.
import { actionButton, confirmFirst } from './actions.js';
import { call, get, path, post } from './api.js';
import { countdown } from './countdown.js';
import { el } from './dom.js';
import { drawEvents, untoldParts } from './events.js';
import { askToExtend } from './extend.js';
import { input, select } from './fields.js';
import { count, dateTime, shortTime } from './format.js';
import { t } from './language.js';
import { anyOr, detailList, drawJson, drawNote, drawTitle, filterForm, PAGE_SIZE, pageParts, PREVIEW_SIZE } from './parts.js';
import { timerLink } from './router.js';
import { pathName, TONES } from './verdict.js';

export async function timersView(params, { pendingTimers }) {
  const { kind, key, status, cursor } = params;
  const page = await get('timers', { kind, key, status, cursor, sort: 'deadline', limit: PAGE_SIZE });
  return [
    [drawNote, t('timers.total', { n: count(pendingTimers) })],
    ...pageParts('timers', params, page, drawTimer),
  ];
}

export const timersWithKey = (key) => get('timers', { key, sort: 'deadline', limit: PREVIEW_SIZE });
export const timersFilters = ({ kind, key, status }) => [drawFilters, { kind, key, status }];

export async function timerView({ kind, key }) {
  const timer = await get(path('timers', kind, key));
  const { items } = await get(path('timers', kind, key, 'events'));
  return [
    [drawTitle, 'timer', `${kind} / ${key}`],
    [drawState, timer.status, timer.fireAt],
    ...untoldParts(items),
    ...(timer.status === 'PENDING' ? [[drawActions, timer]] : []),
    [drawDetails, timer],
    [drawEvents, items, timer.status === 'FIRED'],
    ...(timer.payload ? [[drawJson, 'timer.payload', timer.payload]] : []),
  ];
}

export const drawTimer = ({ kind, key, status, fireAt }) => el('div.row',
  el('div.fill', timerLink(kind, key), el('p.muted', shortTime(fireAt))),
  status === 'PENDING' ? countdown(fireAt) : el(`span.pill.${TONES[status]}`, t(`timer.${status}`)));

const drawFilters = ({ kind = '', key = '', status = '' }) => filterForm('timers', [
  select('status', status, anyOr('timer', ['PENDING', 'FIRED', 'CANCELLED'])),
  input({ name: 'kind', value: kind }),
  input({ name: 'key', value: key }),
]);

const drawState = (status, fireAt) =>
  el(`p.notice.${TONES[status]}`, el('strong', t(`timer.${status}`)), status === 'PENDING' ? countdown(fireAt) : null);

const drawActions = ({ kind, key, fireAt }) => el('div.actions.acts',
  actionButton('extend', t('extend'), () => askToExtend(`${kind} / ${key}`, fireAt,
    async () => (await get(path('timers', kind, key))).fireAt,
    (to) => post(path('timers', kind, key, 'extend'), { fireAt: to }))),
  actionButton('cancel', t('timer.cancel'), () => confirmFirst({
    title: t('cancel.title', { name: `${kind} / ${key}` }),
    body: [el('p', t('timer.cancel.note'))],
    label: t('timer.cancel'),
    action: () => call('DELETE', path('timers', kind, key)).then(() => t('timer.cancel.done')),
  })));

const drawDetails = ({ kind, key, fireAt, firedAt, firedBy }) =>
  detailList({ kind, key, fireAt: dateTime(fireAt), firedAt: firedAt && dateTime(firedAt), firedBy: firedBy && pathName(firedBy) });
