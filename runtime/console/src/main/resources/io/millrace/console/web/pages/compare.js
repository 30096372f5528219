// Compares targets with their source, and shows what differs.

import { follow } from './api.js';
import { ask, checkbox } from './dialog.js';
import { h, table } from './dom.js';
import { count, whole } from './format.js';
import { problemList } from './problems.js';
import { scopeFields, scopeOf } from './scope.js';
import { redraw, sum } from './state.js';
import { runTask } from './tasks.js';

const MOST_TABLES = 100;
const TONES = { different: 'bad', failed: 'bad', repaired: 'good', left_out: 'idle' };

export async function compare(pipeline) {
  const form = await ask({
    title: `Compare ${pipeline.name}?`,
    text: 'The tables are read whole in the source and in the target, while changes keep flowing.',
    fields: [scopeFields(pipeline.targets), checkbox('repair', 'Repair: overwrite, add and delete the rows that differ in the target')],
    verb: 'Compare',
  });
  if (!form) return;
  await runTask(pipeline, `Compare ${pipeline.name}`, async (task) => {
    const results = [];
    let doing = null;
    task.details = () => report(results, task.running && doing);
    await follow('compare', { ...scopeOf(pipeline, form), repair: form.has('repair') }, {
      note: task.note,
      answer: ({ progress, result }) => (result ? results.push(result) : (doing = progress)),
      alive: redraw,
    });
    const any = (...verdicts) => results.some((result) => verdicts.includes(result.verdict));
    if (any('different')) task.outcome = 'differences';
    else if (any('failed') || !any('equal', 'repaired')) task.outcome = 'not compared';
  });
}

function report(results, progress) {
  const equal = results.filter((result) => result.verdict === 'equal');
  const notable = results.filter((result) => result.verdict !== 'equal' || result.uncompared.length + result.notes.length > 0);
  return [
    progress && h('div.loading', {},
      h('progress', { value: progress.tablesDone, max: progress.tables || 1 }),
      h('small', {}, `${progress.target}: ${progress.doing}`)),
    equal.length > 0 && h('p', {}, `Equal: ${count(equal.length, 'table')} with ${count(sum(equal.map((one) => one.rows)), 'row')}.`),
    notable.length > 0 && table(
      ['Target', 'Table', 'Verdict', 'Missing', 'Extra', 'Changed', 'Details'],
      notable.toSorted((one, other) => isBad(other) - isBad(one)).slice(0, MOST_TABLES).map(row)),
    notable.length > MOST_TABLES && h('small', {}, `The first ${MOST_TABLES} of ${whole(notable.length)}`),
  ];
}

const isBad = (result) => TONES[result.verdict] === 'bad';

function row(result) {
  const amount = (number) => h('td', {}, whole(number), !result.complete && number > 0 && '+');
  return h('tr', {},
    h('td', {}, result.target),
    h('td.data', {}, result.table),
    h('td', {}, h(`span.tag.${TONES[result.verdict] ?? 'good'}`, {}, result.verdict.replace('_', ' '))),
    [result.missing, result.extra, result.changed].map(amount),
    h('td.wide', {},
      result.differences.map(difference),
      result.uncompared.length > 0 && h('p.fix', {}, `Not compared: ${result.uncompared.join(', ')}`),
      result.notes.map((note) => h('p.fix', {}, note)),
      result.problem && problemList([result.problem])));
}

function difference({ kind, key, columns }) {
  const named = Object.entries(key).map(([column, value]) => `${column}=${value ?? 'NULL'}`).join(', ');
  return h('p.data', {}, h('small', {}, `${kind} `), named, columns.length > 0 && h('small', {}, ` in ${columns.join(', ')}`));
}
