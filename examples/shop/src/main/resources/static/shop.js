const $ = id => document.getElementById(id);
const money = cents => '¥' + (cents / 100).toFixed(2);
const UNREACHABLE = 'The shop does not answer.';
let shown, posting, lastProduct;

// append() takes a string as text, never as HTML.
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

const row = (...cells) => element('tr', ...cells.map(cell => element('td', ...[cell].flat())));

// A quick shop has answered the first click of a double click before the second comes, so that one is told by its count.
const button = (label, path, body) =>
  Object.assign(element('button', label), { onclick: event => event.detail < 2 && post(path, body) });

// One at a time, and until the page shows the result, so that an impatient buyer does not buy or pay twice.
async function post(path, body, done = '') {
  if (posting) return;
  posting = true;
  lastProduct = body?.product;
  try {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(body) });
    $('notice').textContent = response.ok ? done : (await response.json()).detail;
  } catch {
    $('notice').textContent = UNREACHABLE;
  }
  await refresh();
  posting = false;
}

// The shop says how long is left, and the page counts on from there, so this computer's own time does not matter.
// It asks again now and then, since a deadline can move.
function setCountdowns() {
  document.querySelectorAll('[data-order]').forEach(async countdown => {
    const response = await fetch(`orders/${countdown.dataset.order}/countdown`).catch(() => null);
    if (!response?.ok) return;
    const { millisLeft } = await response.json();
    countdown.dataset.endsAt = performance.now() + millisLeft;
    tick();
  });
}

function tick() {
  for (const countdown of document.querySelectorAll('[data-ends-at]')) {
    const seconds = Math.ceil((countdown.dataset.endsAt - performance.now()) / 1000);
    // A pause or the payment check may keep the order open.
    countdown.textContent = seconds > 0 ? `Pay within ${seconds} s` : 'Past its deadline';
  }
}

function orderRow(order, refunds) {
  const pay = (label, loseCallback) => button(label, 'payments', { orderId: order.id, loseCallback });
  const refunded = refunds.filter(payment => payment.orderId === order.id).reduce((sum, p) => sum + p.amount, 0);
  const countdown = element('span');
  countdown.dataset.order = order.id;
  const [status, actions] = {
    UNPAID: [countdown, [pay('Pay', false), pay('Pay, and lose the callback', true), button('Cancel', `orders/${order.id}/cancel`)]],
    PAID: ['Paid', []],
    UNAVAILABLE: ['No longer on sale', []],
    CANCELLED: ['Cancelled, back in stock', [pay('Pay late', false)]],
  }[order.status];
  const story = Object.assign(element('a', order.product), { href: `order-timeout/#order?id=${order.id}`, target: 'support' });
  return row(story, [status, refunded ? `; ${money(refunded)} refunded` : ''], actions);
}

function show({ products, orders, refunds, messages }) {
  $('products').replaceChildren(...products.map(({ name, price, stock }) =>
    row(name, money(price), `${stock} in stock`, button('Buy', 'orders', { product: name }))));
  $('orders').replaceChildren(...(orders.length ? orders.map(order => orderRow(order, refunds)) : [row('None yet.', '')]));
  $('messages').replaceChildren(...messages.map(message => element('li', message)));
  // "Sold out" no longer holds.
  if (products.some(({ name, stock }) => name === lastProduct && stock > 0)) $('notice').textContent = '';
  setCountdowns();
}

async function refresh() {
  try {
    const state = await (await fetch('state')).text();
    // Only on a change, or a button would be replaced under the buyer's finger.
    if (state !== shown) show(JSON.parse(shown = state));
    if ($('notice').textContent === UNREACHABLE) $('notice').textContent = '';
  } catch {
    $('notice').textContent = UNREACHABLE;
  }
  tick();
}

$('sign-up').onsubmit = event => {
  event.preventDefault();
  post('members', { name: event.target.member.value.trim() }, 'Signed up. A message will follow.');
};
refresh();
setInterval(refresh, 500);
setInterval(setCountdowns, 5000);
