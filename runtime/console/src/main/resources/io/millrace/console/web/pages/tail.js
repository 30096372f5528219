// A sample of the changes that a leg commits, as they pass.

import { follow, problemsOf } from './api.js';
import { empty, h, table } from './dom.js';
import { clip, time } from './format.js';
import { problemList } from './problems.js';
import { legsOf, redraw, route, state } from './state.js';

const PER_SECOND = 20;
const MOST_ROWS = 100;
const LONGEST_VALUE = 200;
const DRAW_MILLIS = 300;
const TONES = { insert: 'good', load: 'idle', update: 'busy', delete: 'bad', truncate: 'bad' };

let tail = null;

/** A browser has only a few connections to one server, so a tail that nobody sees lets go of its own. */
export function endTailUnlessShown() {
  const { pipeline, tab } = route();
  if (!shouldFollow() || tab !== 'tail' || pipeline?.name !== tail?.pipeline) disconnect();
}

export function tailTab(pipeline) {
  const legs = legsOf(pipeline).map((leg) => leg.id);
  if (tail?.pipeline !== pipeline.name) {
    disconnect();
    tail = { pipeline: pipeline.name, leg: legs[0], tables: '', held: false, changes: [], note: '', problems: null };
  }
  if (shouldFollow() && !tail.connection && !tail.problems) connect(tail);
  return [
    h('div.toolbar', {},
      h('select', { 'aria-label': 'Leg', onchange: (event) => change({ leg: event.target.value, changes: [] }) },
        legs.map((leg) => h('option', { selected: leg === tail.leg }, leg))),
      h('input', {
        type: 'search',
        placeholder: 'Tables, as in public.order*',
        value: tail.tables,
        onchange: (event) => change({ tables: event.target.value, changes: [] }),
      }),
      h('button', { onclick: () => change({ held: !tail.held }) }, tail.held ? 'Follow' : 'Hold'),
      h('small', {}, tail.note)),
    tail.problems && problemList(tail.problems),
    tail.changes.length > 0
      ? table(['Committed', 'Change', 'Table', 'Row'], tail.changes.map(row))
      : empty(tail.listening ? 'Waiting for changes.' : ''),
  ];
}

const shouldFollow = () => state.connection === 'open' && !document.hidden && !tail?.held;

function change(settings) {
  disconnect();
  Object.assign(tail, settings, { problems: null, note: '' });
  redraw();
}

function disconnect() {
  tail?.connection?.abort();
  if (tail) tail.connection = null;
}

async function connect(own) {
  const connection = new AbortController();
  let drawing = null;
  own.connection = connection;
  try {
    await follow('tail', { legs: [own.leg], tables: own.tables.split(/[\s,]+/).filter(Boolean), perSecond: PER_SECOND }, {
      signal: connection.signal,
      answer: (shown) => (own.changes = [{ ...shown, fields: fields(shown), before: null, after: null }, ...own.changes].slice(0, MOST_ROWS)),
      note: () => (own.note = `Shows at most ${PER_SECOND} changes a second, and has left some out.`),
      alive: () => {
        own.listening = true;
        drawing ??= setTimeout(() => {
          drawing = null;
          redraw();
        }, DRAW_MILLIS);
      },
    });
  } catch (failure) {
    // After a broken connection, the next drawing connects again.
    if (failure.problems) own.problems = problemsOf(failure);
    if (own.connection === connection) own.connection = null;
  }
}

function fields({ before, after }) {
  const short = (text) => (typeof text === 'string' ? clip(text, LONGEST_VALUE) : text);
  return Object.entries(after ?? before ?? {}).map(([name, value]) => ({
    name,
    value: short(value),
    old: after && before && before[name] !== value ? short(before[name]) : undefined,
  }));
}

const text = (value) => (value === null ? h('i', {}, 'NULL') : value === '' ? h('i', {}, 'empty') : h('bdi', {}, value));

function row(shown) {
  return h('tr', {},
    h('td', {}, time(shown.committed)),
    h('td', {}, h(`span.tag.${TONES[shown.operation]}`, {}, shown.operation)),
    h('td.data', {}, shown.table),
    h('td.data.wide', {}, shown.fields.map(({ name, value, old }) =>
      h('span.field', {}, h('small', {}, name), old !== undefined && h('del', {}, text(old)), text(value)))));
}
