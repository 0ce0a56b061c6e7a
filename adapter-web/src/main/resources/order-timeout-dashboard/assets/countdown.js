// Counts down by the server's clock, since the reader's may be minutes off.
import { el, setText } from './dom.js';
import { dateTime, span } from './format.js';
import { t } from './language.js';

let serverAhead = 0;

export function setServerTime(instant) {
  serverAhead = Date.parse(instant) - performance.now();
}

export const serverNow = () => Math.round(performance.now() + serverAhead);
export const msUntil = (instant) => Date.parse(instant) - serverNow();

export function countdown(instant) {
  const element = el('time.pill.countdown');
  Object.assign(element, { dateTime: instant, title: dateTime(instant) });
  update(element);
  return element;
}

export function updateCountdowns() {
  document.querySelectorAll('.countdown').forEach(update);
}

function update(element) {
  const seconds = Math.ceil(msUntil(element.dateTime) / 1_000);
  // The list is up to a second old, so what has only just passed is not called overdue.
  const overdue = seconds < -1;
  element.classList.toggle('soon', seconds <= 10);
  element.classList.toggle('overdue', overdue);
  setText(element, overdue ? t('overdue.by', { time: span(-seconds) }) : span(Math.max(0, seconds)));
}
