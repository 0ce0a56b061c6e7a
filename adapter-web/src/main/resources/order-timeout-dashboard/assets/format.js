// Numbers, times and money in the reader's language.
import { digitsOf } from './json.js';
import { t } from './language.js';

const language = () => document.documentElement.lang;
let currencyDigits;

export const UNITS = [['d', 86_400], ['h', 3_600], ['m', 60], ['s', 1]];

export const count = (number) => number.toLocaleString(language());
export const clockTime = (instant) => new Date(instant).toLocaleTimeString(language(), { hourCycle: 'h23' });

export const dateTime = (instant) =>
  new Date(instant).toLocaleString(language(), {
    year: 'numeric', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit',
    fractionalSecondDigits: 3, hourCycle: 'h23', timeZoneName: 'short',
  });

export function shortTime(instant) {
  const date = new Date(instant);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(language(), { year, month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' });
}

/** As a datetime-local control takes it. Empty for no instant. */
export function localInputTime(instant) {
  const date = new Date(instant);
  return isNaN(date) ? '' : new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** A duration of the API, such as "1h30m". */
export const durationText = (duration) => [...duration.matchAll(/(\d+)([a-z]+)/g)].map(([, n, unit]) => t(`unit.${unit}`, { n })).join(' ');

/** Whole seconds in their two largest units, such as "14m 5s". */
export function span(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
  return UNITS.slice(first, first + 2)
    .map(([unit, size], index) => t(`unit.${unit}`, { n: Math.floor((index ? seconds % UNITS[first][1] : seconds) / size) }))
    .join(' ');
}

export function lateness(ms) {
  if (ms < 1_000) return t('unit.ms', { n: count(ms) });
  return ms < 60_000 ? t('unit.s', { n: count(Math.round(ms / 100) / 10) }) : span(Math.round(ms / 1_000));
}

export async function loadCurrencies(read) {
  currencyDigits ??= (await read()).digits;
}

/** Amounts are in minor units. Their digits are ISO 4217's, from the service: the browser's differ for IDR, HUF and others. */
export function money({ amount, currency }) {
  if (amount == null) return null;
  const minorUnits = digitsOf(amount);
  const digits = currencyDigits[currency];
  if (digits == null) return [minorUnits, currency].filter(Boolean).join(' ');
  return new Intl.NumberFormat(language(), { style: 'currency', currency, minimumFractionDigits: digits, maximumFractionDigits: digits })
    .format(`${minorUnits}E-${digits}`);
}
