// A live line chart on uPlot, in the page's colours. Its legend shows a summary, or the values under the pointer.
import uPlot from '../webjars/uplot/dist/uPlot.esm.js';
import { el, setText } from './dom.js';
import { clockTime } from './format.js';
import { t } from './language.js';

const HEIGHT = 180;
const FEW_POINTS = 30;
const WHOLE_STEPS = [...Array(12).keys()].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));

/** Returns a function that shows times in seconds, a list of values for each line, and a summary of each. */
export function chart(box, lines, format) {
  const keys = lines.map(({ tone }) => ({ swatch: el(`span.swatch.${tone}`), name: el('span'), value: el('b') }));
  const legend = el('ul.legend', ...keys.map(({ swatch, name, value }) => el('li', swatch, name, value)));
  const empty = el('p.empty');
  const canvas = Object.assign(el('div'), { ariaHidden: 'true' });
  box.append(canvas, legend, empty);

  let summary = [];
  const showValues = ({ cursor, data }) => keys.forEach(({ value }, line) => {
    const shown = cursor.idx == null ? summary[line] : data[line + 1][cursor.idx];
    setText(value, shown == null ? '–' : format(shown));
  });
  const muted = () => getComputedStyle(legend).color;
  const axis = { stroke: muted, font: `11px ${getComputedStyle(box).fontFamily}`, ticks: { show: false } };
  const plot = new uPlot({
    width: box.clientWidth,
    height: HEIGHT,
    padding: [10, 26, 0, 0], // half of a time label on the right
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    hooks: { setCursor: [showValues] },
    scales: { y: { range: (self, min, max) => [0, Math.max(4, max * 1.1)] } },
    axes: [
      { ...axis, size: 28, gap: 9, space: 80, incrs: [30, 60], grid: { show: false }, values: (self, times) => times.map((time) => clockTime(time * 1_000)) },
      { ...axis, size: 60, incrs: WHOLE_STEPS, grid: { stroke: () => faded(muted(), 0.16), width: 1 }, values: (self, values) => values.map(format) },
    ],
    series: [{}, ...keys.map(({ swatch }, line) => series(() => getComputedStyle(swatch).backgroundColor, lines[line].tone === 'accent'))],
  }, [[], ...lines.map(() => [])], canvas);
  new ResizeObserver(() => box.clientWidth && plot.setSize({ width: box.clientWidth, height: HEIGHT })).observe(box);

  return (times, values, summaries) => {
    summary = summaries;
    keys.forEach(({ name }, line) => setText(name, t(lines[line].name)));
    setText(empty, t('chart.empty'));
    box.classList.toggle('idle', summaries.every((value) => value == null));
    plot.setData([times, ...values]);
    showValues(plot);
  };
}

function series(colour, filled) {
  // One value makes no line, so a few are shown as dots too.
  const isSparse = ({ data }, line) => data[line].filter((value) => value != null).length < FEW_POINTS;
  return {
    stroke: colour,
    width: 1.6,
    spanGaps: true,
    fill: filled ? () => faded(colour(), 0.1) : undefined,
    paths: uPlot.paths.spline(),
    points: { show: isSparse, size: 5, fill: colour },
  };
}

const faded = (colour, opacity) => `color-mix(in srgb, ${colour} ${opacity * 100}%, transparent)`;
