// This instance's last minutes: the charts, which path fired, and the orders that have just ended.
import { get } from './api.js';
import { chart } from './chart.js';
import { byId, el, setText, showAll } from './dom.js';
import { clockTime, count, lateness } from './format.js';
import { t } from './language.js';
import { orderLink } from './router.js';
import { ending, pathName, statusPill } from './verdict.js';

const RANKS = ['max', 'p99', 'p50'];
const COUNTS = ['placed', 'paid', 'cancelled'];
const lines = (names, tones) => names.map((name, index) => ({ name: `line.${name}`, tone: tones[index] }));
const showLateness = chart(byId('lateness'), lines(RANKS, ['plain', 'warn', 'accent']), lateness);
const showThroughput = chart(byId('throughput'), lines(COUNTS, ['accent', 'good', 'warn']), count);
const sum = (values) => values.reduce((total, value) => total + value, 0);

export async function refreshActivity(backend) {
  const { seconds, ended } = await get('activity');
  const times = seconds.map(({ at }) => Date.parse(at) / 1_000);
  const ranks = RANKS.map((rank) => seconds.map((second) => second.latenessMs?.[rank] ?? null));
  const counts = COUNTS.map((name) => seconds.map((second) => second[name]));
  const fired = sum(seconds.map((second) => second.fired));
  showLateness(times, ranks, fired ? ranks.map((values) => Math.max(...values)) : []);
  showThroughput(times, counts, counts.flat().some(Boolean) ? counts.map(sum) : []);
  setText(byId('worst'), fired ? lateness(Math.max(...ranks[0])) : '–');

  const paths = [backend, 'sweep'].map((name) => ({ name, fired, own: sum(seconds.map((second) => second.firedBy[name] ?? 0)) }));
  showAll(byId('paths'), fired ? paths : [], drawPath);
  showAll(byId('ended'), ended, drawEnding);
}

function drawPath({ name, own, fired }) {
  const share = `${Math.round((1_000 * own) / fired) / 10}%`;
  const bar = el(`span.bar.${name === 'sweep' ? 'warn' : 'accent'}`);
  bar.style.setProperty('--share', share);
  return el('li', el('span.id', pathName(name)), el('span.muted', count(own)), el('b', share), bar);
}

function drawEnding(order) {
  return el('div.row', orderLink(order.id), el('span.muted.fill', ending(order)), statusPill(order), el('span.muted.when', clockTime(order.closedAt)));
}
