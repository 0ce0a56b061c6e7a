// Runs what the reader asks for, once, and shows how it went.
import { byId, el, setText, showAll } from './dom.js';
import { t } from './language.js';
import { refreshNow } from './polling.js';

const TOAST_MS = 6_000;
/** A call may be answered between the two clicks of a double-click, so its button stays disabled a little longer. */
const REST_MS = 500;
const FOLLOW_MS = 1_000;
const STALE_MS = 3_000;
const dialog = byId('confirm');
let toastEnd;

/** Makes a click handler that runs an action and shows the text that it returns, or why it failed. */
export const acting = (action) => once(() => action().then(toast, (error) => toast(failure(error), true)));

/** A button that changes something, and so is hidden from a read-only key. */
export const actionButton = (name, text, onclick) => Object.assign(el(`button.acts.${name}`, text), { onclick });

/**
 * The part of a question that may change while it is open. It is read again each second, and says so if it cannot be.
 * `describe` turns what was read into lines, each an element's name and its text.
 */
export function following(known, read, describe) {
  const element = el('div.facts');
  let cause = null;
  function draw() {
    const lines = cause ? [['p.notice.bad', t('confirm.unread', { cause })]] : describe(known);
    showAll(element, lines.filter(Boolean), (line) => el(...line));
  }
  async function follow() {
    if (!dialog.open || !element.isConnected) return;
    const overdue = setTimeout(() => {
      cause = t('error.unreachable');
      draw();
    }, STALE_MS);
    if (!document.hidden) await read().then((fresh) => ([known, cause] = [fresh, null]), (error) => (cause = error.message));
    clearTimeout(overdue);
    draw();
    setTimeout(follow, FOLLOW_MS);
  }
  draw();
  setTimeout(follow);
  return { element, draw };
}

/** Asks before an action. If that fails, the question stays open with the reason. The action is told if an earlier try may have taken effect. */
export function confirmFirst({ title, body, label, action }) {
  let unconfirmed = false;
  setText(byId('confirm-title'), title);
  setText(byId('confirm-go'), label);
  byId('confirm-body').replaceChildren(...body.filter(Boolean));
  byId('confirm-error').hidden = true;
  byId('confirm-go').onclick = once(async () => {
    try {
      const text = await action(unconfirmed);
      // An action that returns no text has put a further question.
      if (text) {
        dialog.close();
        toast(text);
      }
    } catch (error) {
      const text = failure(error, unconfirmed);
      unconfirmed ||= isUnconfirmed(error);
      setText(byId('confirm-error'), text);
      byId('confirm-error').hidden = false;
      if (!dialog.open) toast(text, true);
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
const isUnconfirmed = (error) => (error.isOutage && !error.isLockedOut) || error.status >= 500;

function failure(error, afterUnconfirmed) {
  const refused = afterUnconfirmed ? 'action.repeated' : 'action.failed';
  return t(isUnconfirmed(error) ? 'action.unknown' : refused, { cause: error.message });
}

function toast(text, failed = false) {
  setText(byId('toast'), text ?? '');
  byId('toast').classList.toggle('bad', failed);
  clearTimeout(toastEnd);
  toastEnd = setTimeout(() => setText(byId('toast'), ''), failed ? 2 * TOAST_MS : TOAST_MS);
}

byId('confirm-close').onclick = () => dialog.close();
