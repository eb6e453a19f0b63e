// A live line chart, with a legend that shows the latest values, or those under the pointer.
import uPlot from '../uplot/uPlot.esm.js';
import { h, render } from './dom.js';
import { clock } from './format.js';
import { KEPT_SECONDS } from './history.js';

const HEIGHT = 112;
const LABEL_WIDTH = 52;
const MIN_SECONDS = 30;

/** Each of `lines` has the `field` of the points that it shows, a `label` and a `tone`. `least` is the lowest top of the scale. */
export function chart(model) {
  return h('time-chart', { key: model.title, model });
}

customElements.define('time-chart', class extends HTMLElement {
  #model;
  #plot;
  #theme;
  #caption = document.createElement('div');
  #resizes = new ResizeObserver(() => this.#plot?.setSize(this.#size()));

  connectedCallback() {
    this.prepend(this.#caption);
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  set model(model) {
    this.#model = model;
    this.#drawCaption();
    const data = ['time', ...model.lines.map((line) => line.field)]
      .map((field) => model.points.map((point) => point[field] ?? null));
    const theme = document.documentElement.dataset.theme;
    if (this.#plot && theme === this.#theme) {
      this.#plot.setData(data);
    } else {
      this.#theme = theme; // A canvas cannot follow the style sheet, so it is made anew.
      this.#plot?.destroy();
      this.#plot = new uPlot(this.#options(), data, this);
      this.#plot.root.setAttribute('aria-hidden', 'true');
    }
  }

  #size() {
    return { width: this.#caption.clientWidth, height: HEIGHT };
  }

  #drawCaption() {
    const { title, lines, points, format } = this.#model;
    const pointed = points[this.#plot?.cursor.idx];
    const point = pointed ?? points.at(-1) ?? {};
    render(this.#caption,
      h('h3', null, title, pointed && h('span.note', null, clock(pointed.time * 1000))),
      h('p.legend', null, lines.map((line) =>
        h('span', { 'data-tone': line.tone }, h('b', null, format(point[line.field])), ` ${line.label}`))));
  }

  #options() {
    const { lines, least, axisFormat, steps } = this.#model;
    const style = getComputedStyle(this);
    const color = (name) => style.getPropertyValue(`--${name}`).trim();
    const axis = { stroke: color('muted'), font: `11px ${style.fontFamily}`, ticks: { show: false } };
    return {
      ...this.#size(),
      padding: [8, 2, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, sync: { key: 'pools' }, points: { size: 6 } },
      hooks: { setCursor: [() => this.#drawCaption()] },
      scales: {
        x: { time: false, range: () => this.#timeRange() },
        y: { range: (plot, min, max) => [0, roundUp(Math.max(max ?? 0, least))] },
      },
      axes: [
        { ...axis, size: 22, gap: 5, grid: { show: false }, splits: timeSplits, values: timeLabels },
        {
          ...axis,
          size: 46,
          gap: 6,
          grid: { stroke: color('line'), width: 1 },
          splits: (plot, index, min, max) => [0, max / 2, max],
          values: (plot, splits) => splits.map(axisFormat),
        },
      ],
      series: [{}, ...lines.map((line, index) => ({
        stroke: color(line.tone),
        fill: index === 0 ? `${color(line.tone)}1f` : undefined,
        width: 1.5,
        paths: steps ? uPlot.paths.stepped({ align: 1 }) : undefined,
        points: { show: false, filter: lonePoints, size: 3, fill: color(line.tone) },
      }))],
    };
  }

  #timeRange() {
    const { points } = this.#model;
    const end = points.at(-1)?.time ?? 0;
    return [end - Math.min(Math.max(end - (points[0]?.time ?? 0), MIN_SECONDS), KEPT_SECONDS), end];
  }
});

/** To a round number whose half is round too. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 4, 6, 8, 10].find((factor) => power * factor >= value);
}

function timeSplits(plot, index, start, end) {
  const pixelsPerSecond = plot.bbox.width / devicePixelRatio / (end - start);
  const step = [10, 20, 30, 60, 120].find((seconds) => seconds * pixelsPerSecond >= LABEL_WIDTH) ?? 180;
  const count = Math.ceil((end - start) / step) - 1;
  return Array.from({ length: count }, (unused, position) => end - (count - position) * step);
}

function timeLabels(plot, splits) {
  return splits
    .map((time) => Math.round(plot.scales.x.max - time))
    .map((seconds) => (seconds % 60 > 0 ? `−${seconds} s` : `−${seconds / 60} min`));
}

/** A value between two gaps has no line, so it gets a dot. */
function lonePoints(plot, series) {
  const values = plot.data[series];
  const isKnown = (index) => Number.isFinite(values[index]);
  return values.map((value, index) => index).filter((index) => isKnown(index) && !isKnown(index - 1) && !isKnown(index + 1));
}
