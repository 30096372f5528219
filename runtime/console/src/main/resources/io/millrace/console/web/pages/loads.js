// The progress of a load, table by table.

import { empty, h, table } from './dom.js';
import { count, whole } from './format.js';
import { redraw, sum } from './state.js';

const MOST_ROWS = 100;
const STAGES = ['reading', 'waiting', 'read'];

let filter = '';

const stage = (load) => (load.done ? 'read' : load.rows > 0 ? 'reading' : 'waiting');
const expected = (load) => (load.done ? load.rows : Math.max(load.rows, load.estimatedRows));

export function loadSummary(loads) {
  if (loads.length === 0) return null;
  const done = loads.filter((load) => load.done).length;
  const estimated = loads.every((load) => load.done || load.estimatedRows > 0);
  return h('div.loading', {},
    h('progress', estimated
      ? { value: sum(loads.map((load) => load.rows)), max: sum(loads.map(expected)) || 1 }
      : { value: done, max: loads.length }),
    h('small', {}, `${whole(done)} of ${count(loads.length, 'table')}`));
}

export function loadsTab(loads) {
  const matching = loads
    .filter((load) => load.table.toLowerCase().includes(filter.toLowerCase()))
    .sort((one, other) => STAGES.indexOf(stage(one)) - STAGES.indexOf(stage(other)));
  if (loads.length === 0) return empty('The source is reading no load.');
  return [
    h('div.toolbar', {},
      h('input', { type: 'search', placeholder: 'Filter tables', value: filter, oninput: narrow }),
      matching.length > MOST_ROWS && h('small', {}, `The first ${MOST_ROWS} of ${whole(matching.length)}`)),
    table(['Table', 'Stage', 'Rows read', 'Estimate', 'Progress'], matching.slice(0, MOST_ROWS).map(row)),
  ];
}

function row(load) {
  return h('tr', {},
    h('td.data', {}, load.table),
    h('td', {}, stage(load)),
    h('td', {}, whole(load.rows)),
    h('td', {}, whole(load.estimatedRows || null)),
    h('td', {}, h('progress', load.done ? { value: 1 } : { value: load.estimatedRows && load.rows, max: expected(load) || 1 })));
}

function narrow(event) {
  filter = event.target.value;
  redraw();
}
