// Lines over time. The drawing stretches to its box, so the labels are HTML around it.

import { h } from './dom.js';
import { time } from './format.js';
import { redraw } from './state.js';

const SIDE = 1000;
const BOX = { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: 'none' };
const FEWEST_POINTS = 10;
const COLOURS = 6;

/** Where the pointer is across the charts, from 0 to 1. */
let pointer = null;

export function sparkline(all) {
  const points = all.slice(firstShown(all));
  const top = Math.max(1, ...points) * 1.1;
  return h('svg.spark', { ...BOX, 'aria-hidden': 'true' }, area(points, top), h('path.stroke', { d: stroke(points, top) }));
}

/**
 * @param lines each with `name` and `points`
 * @param from the index of the first point to draw
 * @param least the lowest top that the scale may have
 */
export function chart({ title, lines, from, endMillis, stepMillis, format, least }) {
  const shown = lines.map((line) => line.points.slice(from));
  const last = shown[0].length - 1;
  const top = roundUp(Math.max(least, ...shown.flat()));
  const at = pointer === null ? last : Math.round(pointer * last);
  const timeAt = (index) => time(endMillis - (last - index) * stepMillis);
  return h('figure.card.chart', {},
    h('figcaption', {},
      h('h2', {}, title),
      lines.map((line, index) =>
        h(`span.legend.series-${index % COLOURS}`, {}, line.name, h('b', {}, format(shown[index][at]))))),
    h('div.scale', {}, [top, top / 2, 0].map((value) => h('small', {}, format(value)))),
    h('svg', { ...BOX, role: 'img', 'aria-label': title, onpointermove: point, onpointerleave: point },
      [0, SIDE / 2, SIDE].map((y) => h('line', { x1: 0, x2: SIDE, y1: y, y2: y })),
      area(shown[0], top),
      shown.map((points, index) => h(`path.stroke.series-${index % COLOURS}`, { d: stroke(points, top) })),
      pointer !== null && h('line.cursor', { x1: (at / last) * SIDE, x2: (at / last) * SIDE, y1: 0, y2: SIDE })),
    h('div.times', {}, h('small', {}, timeAt(0)), pointer !== null && h('b', {}, timeAt(at)), h('small', {}, timeAt(last))));
}

function point(event) {
  const box = event.currentTarget.getBoundingClientRect();
  pointer = event.type === 'pointerleave' ? null : Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  redraw();
}

/** The time before the process began is left out. */
export function firstShown(points) {
  const known = points.findIndex((point) => point !== null);
  return Math.max(0, Math.min(known < 0 ? Infinity : known, points.length - FEWEST_POINTS));
}

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= value) * power;
}

/** The stretches without a gap, as coordinates. */
function runs(points, top) {
  const found = [[]];
  points.forEach((value, index) => {
    if (value === null) found.push([]);
    else found.at(-1).push([Math.round((index / (points.length - 1)) * SIDE), Math.round(SIDE - (value / top) * SIDE)]);
  });
  return found.filter((run) => run.length > 0);
}

const stroke = (points, top) => runs(points, top).map((run) => `M${run[0]}L${run.join(' ')}`).join('');

function area(points, top) {
  const closed = runs(points, top).map((run) => `M${run[0][0]},${SIDE}L${run.join(' ')}V${SIDE}Z`);
  return h('path.area', { d: closed.join('') });
}
