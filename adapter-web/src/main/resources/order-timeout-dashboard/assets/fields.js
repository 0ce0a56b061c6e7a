// The controls of forms.
import { el } from './dom.js';
import { UNITS } from './format.js';
import { t } from './language.js';

const LONGEST_SECONDS = 3_650 * 86_400;

export const labelled = (text, control) => el('label', el('span.muted', text), control);
export const input = (properties) => Object.assign(el('input'), properties);

/** Takes pairs of a value and its text. */
export function select(name, value, options) {
  const control = el('select', ...options.map(([option, text]) => new Option(text, option)));
  return Object.assign(control, { name, value });
}

/** One of several choices, with any further controls that belong to it. */
export function choice(value, text, checked) {
  const radio = input({ type: 'radio', name: 'choice', value, checked });
  return { element: el('label.choice', radio, text), chosen: () => radio.checked };
}

/** A length of time: a number and its unit. It starts in the largest unit that divides it. */
export function durationField(label, initial) {
  const [, size] = UNITS.find(([, unit]) => initial % unit === 0);
  const number = input({ name: 'length', type: 'number', min: 0, step: 'any', value: initial / size, ariaLabel: label });
  const unit = select('unit', size, UNITS.map(([name, unitSize]) => [unitSize, t(`unit.name.${name}`)]).reverse());
  unit.ariaLabel = t('unit');
  /** Throws unless the service would take it, counted from so many seconds ahead. */
  function seconds(ahead = 0) {
    const length = Math.round(number.value * unit.value);
    if (length < 1 || ahead + length > LONGEST_SECONDS) throw new Error(t('invalid.length', { label }));
    return length;
  }
  return { element: el('div.duration', number, unit), seconds };
}
