// What the views are made of.
import { el } from './dom.js';
import { labelled } from './fields.js';
import { jsonText } from './json.js';
import { t } from './language.js';
import { address, link } from './router.js';

export const PAGE_SIZE = 25;
export const PREVIEW_SIZE = 5;

export const drawTitle = (kind, name) => el('header', el('p.muted', t(kind)), el('h2.id', name));
const drawHeading = (title) => el('h3', t(title));
export const drawNote = (text) => el('p.muted', text);
export const drawError = (message) => Object.assign(el('p.notice.bad', message), { role: 'alert' });
export const drawJson = (title, value) => el('section', el('h3', t(title)), el('pre', jsonText(value)));

export const detailList = (values) => el('dl.details', ...Object.entries(values)
  .filter(([, value]) => value != null)
  .map(([name, value]) => el('div', el('dt.muted', t(`detail.${name}`)), el('dd', value))));

/** Each row is a part of its own, so that one which changes does not redraw the others. */
export const pageParts = (view, params, { items, next }, drawRow) => [
  ...(items.length ? items.map((item) => [drawRow, item]) : [[drawNote, t('list.empty')]]),
  [drawPaging, view, params, next],
];

/** The first of a list under a heading, with a link to the whole list if there are more. Nothing for an empty list. */
export const previewParts = (title, { items, next }, drawRow, [view, params]) => (items.length
  ? [[drawHeading, title], ...items.map((item) => [drawRow, item, title]), ...(next ? [[drawMore, view, params]] : [])]
  : []);

const drawMore = (view, params) => el('nav.actions.paging', link('a.button.more', view, params, t('list.more')));

const drawPaging = (view, params, next) => el('nav.actions.paging',
  params.cursor ? link('a.button.first', view, { ...params, cursor: null }, t('list.first')) : null,
  next ? link('a.button.next', view, { ...params, cursor: next }, t('list.next')) : null);

/** A form whose controls are named as the address's parameters. Each is labelled by the text filter.<name>. */
export function filterForm(view, controls) {
  const form = el('form.filters', ...controls.map((control) => labelled(t(`filter.${control.name}`), control)), el('button', t('filter.apply')));
  const valueOf = ({ type, value }) => (type === 'datetime-local' && value ? new Date(value).toISOString() : value.trim());
  form.onsubmit = (event) => {
    event.preventDefault();
    location.hash = address(view, Object.fromEntries(controls.map((control) => [control.name, valueOf(control)])));
  };
  return form;
}

/** The options of a filter, after one for no filter. */
export const anyOr = (prefix, values) => [['', t('filter.any')], ...values.map((value) => [value, t(`${prefix}.${value}`)])];
