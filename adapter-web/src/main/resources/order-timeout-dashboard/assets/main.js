// Puts the panels and the views together.
import { refreshActivity } from './activity.js';
import { get } from './api.js';
import { updateCountdowns } from './countdown.js';
import { refreshDead } from './deliveries.js';
import { byId } from './dom.js';
import { loadCurrencies } from './format.js';
import { refreshStatus, showFailure } from './health.js';
import { switchLanguage } from './language.js';
import { poll, refreshNow } from './polling.js';
import { switchTheme } from './theme.js';
import { refreshTrial } from './trial.js';
import { refreshView, showsOverview, switchView } from './view.js';
import { refreshPending, refreshTimers } from './waiting.js';

byId('language').onclick = () => {
  switchLanguage();
  refreshNow();
};
byId('theme').onclick = () => {
  switchTheme();
  refreshNow();
};
addEventListener('hashchange', () => {
  byId('confirm').close();
  switchView();
  refreshNow();
});

const refreshOverview = ({ backend }) =>
  Promise.all([refreshActivity(backend), refreshPending(), refreshTimers(), refreshDead(), refreshTrial()]);

switchView();
poll(async () => {
  try {
    // The status comes first: it sets the clock, and finds out whether a key is needed.
    const status = await refreshStatus();
    await loadCurrencies(() => get('currencies'));
    await (showsOverview() ? refreshOverview(status) : refreshView(status));
    showFailure(null);
  } catch (error) {
    showFailure(error);
  }
});
setInterval(() => document.hidden || updateCountdowns(), 200);
