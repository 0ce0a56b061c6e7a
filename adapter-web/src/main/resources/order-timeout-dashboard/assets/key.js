// Asks for the API key, and keeps it until sign-out or for as long as the tab lives. Swagger UI reads it too.
import { byId } from './dom.js';

const NAME = 'order-timeout.key';
const dialog = byId('key-dialog');
const form = dialog.querySelector('form');
let asking = null;

byId('sign-out').onclick = () => {
  sessionStorage.removeItem(NAME);
  // Reloading also clears the data that was loaded with the key.
  location.reload();
};

export const storedKey = () => sessionStorage.getItem(NAME);

/** Resolves once there is another key to try. Calls that are refused together share one question. */
export async function askForKey(refused) {
  if (storedKey() !== refused) return;
  asking ??= new Promise((resolve) => {
    byId('key-refused').hidden = !refused;
    // Nothing works without a key, so Escape does not dismiss the question.
    dialog.onclose = () => asking && !dialog.open && dialog.showModal();
    form.onsubmit = () => {
      sessionStorage.setItem(NAME, form.elements.key.value.trim());
      asking = null;
      form.reset();
      resolve();
    };
    dialog.showModal();
  });
  await asking;
}
