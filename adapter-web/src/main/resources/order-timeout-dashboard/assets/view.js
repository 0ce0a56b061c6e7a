// Shows the view that the address names. A view reads its data and returns parts: each a function that draws, and its values.
import { deliveriesView } from './deliveries.js';
import { byId, showAll } from './dom.js';
import { eventView } from './events.js';
import { orderView } from './order.js';
import { ordersFilters, ordersView } from './orders.js';
import { drawError } from './parts.js';
import { route } from './router.js';
import { searchView } from './search.js';
import { timersFilters, timersView, timerView } from './timers.js';

const VIEWS = new Map(Object.entries({
  orders: ordersView, order: orderView, timers: timersView, timer: timerView,
  deliveries: deliveriesView, event: eventView, search: searchView,
}));
/** Shown above an error too, so that a bad filter can be corrected. */
const FILTERS = new Map(Object.entries({ orders: ordersFilters, timers: timersFilters }));

export const showsOverview = () => !VIEWS.has(route().view);

export function switchView() {
  byId('view').replaceChildren();
  byId('view').hidden = showsOverview();
  byId('overview').hidden = !showsOverview();
  const current = showsOverview() ? '#' : `#${route().view}`;
  for (const tab of byId('tabs').children) tab.ariaCurrent = tab.getAttribute('href').split('?')[0] === current ? 'page' : null;
  scrollTo(0, 0);
}

/** An outage is rethrown, so that the page keeps what it shows. Any other error is shown in the view. */
export async function refreshView(status) {
  const asked = location.hash;
  const { view, params } = route();
  const parts = await VIEWS.get(view)(params, status).catch((error) => {
    if (error.isOutage) throw error;
    return [[drawError, error.message]];
  });
  const filters = FILTERS.has(view) ? [FILTERS.get(view)(params)] : [];
  if (asked === location.hash) showAll(byId('view'), [...filters, ...parts], ([draw, ...values]) => draw(...values));
}
