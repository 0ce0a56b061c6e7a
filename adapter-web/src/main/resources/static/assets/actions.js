// Runs what the reader asks for, once, and shows how it went.
import { byId, el, setText } from './dom.js';
import { t } from './language.js';
import { refreshNow } from './polling.js';

const TOAST_MS = 6_000;
/** A call may be answered between the two clicks of a double-click, so its button stays disabled a little longer. */
const REST_MS = 500;
const dialog = byId('confirm');
let toastEnd;

/** Makes a click handler that runs an action and shows the text that it returns, or why it failed. */
export const acting = (action) => once(() => action().then(toast, (error) => toast(failure(error), true)));

/** A button that changes something, and so is hidden from a read-only key. */
export const actionButton = (name, text, onclick) => Object.assign(el(`button.acts.${name}`, text), { onclick });

/** Asks before an action. If that fails, the question stays open with the reason. */
export function confirmFirst({ title, body, label, action }) {
  setText(byId('confirm-title'), title);
  setText(byId('confirm-go'), label);
  byId('confirm-body').replaceChildren(...body.filter(Boolean));
  byId('confirm-error').hidden = true;
  byId('confirm-go').onclick = once(async () => {
    if (!dialog.querySelector('form').reportValidity()) return;
    try {
      const text = await action();
      // An action that returns no text has put a further question.
      if (text) {
        dialog.close();
        toast(text);
      }
    } catch (error) {
      setText(byId('confirm-error'), failure(error));
      byId('confirm-error').hidden = false;
      if (!dialog.open) toast(failure(error), true);
    }
  });
  if (!dialog.open) dialog.showModal();
}

const once = (work) => async (event) => {
  event.preventDefault();
  const button = event.currentTarget;
  // The second click of a double-click may land on another button, which has moved up or has just appeared.
  if (event.detail > 1 || button.ariaDisabled) return;
  button.ariaDisabled = 'true';
  try {
    await work();
  } finally {
    setTimeout(() => (button.ariaDisabled = null), REST_MS);
    refreshNow();
  }
};

/** Without an answer, nobody knows whether the call was committed. */
const failure = (error) => t(error.isOutage ? 'action.unknown' : 'action.failed', { cause: error.message });

function toast(text, failed = false) {
  setText(byId('toast'), text ?? '');
  byId('toast').classList.toggle('bad', failed);
  clearTimeout(toastEnd);
  toastEnd = setTimeout(() => setText(byId('toast'), ''), failed ? 2 * TOAST_MS : TOAST_MS);
}

byId('confirm-close').onclick = () => dialog.close();
