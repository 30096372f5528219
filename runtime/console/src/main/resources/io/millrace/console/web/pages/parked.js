// Parked transactions, with replay and discard.

import { call } from './api.js';
import { ask } from './dialog.js';
import { empty, h, table } from './dom.js';
import { count, time, whole } from './format.js';
import { Listing } from './listing.js';
import { legsOf } from './state.js';
import { runTask } from './tasks.js';

const MOST = 100;
const listing = new Listing();

export function parkedTab(pipeline) {
  const legs = legsOf(pipeline).filter((leg) => leg.parked > 0);
  if (legs.length === 0) return empty('Nothing is parked.');
  const version = legs.map((leg) => `${leg.id} ${leg.parked}`).join();
  const read = () => Promise.all(legs.map(async ({ id }) => ({ leg: id, ...(await order(id, 'list', [])) })));
  return listing.show(pipeline.name, version, read, (reports) => reports.map((report) => section(pipeline, report)));
}

async function order(leg, action, numbers) {
  const [report] = await call('parked', { leg, order: { action, numbers, limit: MOST } });
  return report;
}

function section(pipeline, { leg, parked, transactions }) {
  const act = (action, numbers) => carryOut(pipeline, leg, action, numbers);
  return [
    h('div.toolbar', {},
      h('h3', {}, leg),
      h('small', {}, count(parked, 'transaction'), parked > transactions.length && `, the first ${transactions.length} shown`),
      h('button.small', { onclick: () => act('replay', []) }, 'Replay all')),
    table(['No.', 'Committed', 'Changes', 'Row', 'Why', ''], transactions.map((transaction) => row(transaction, act))),
  ];
}

function row({ number, committed, changes, why }, act) {
  const discard = async () => {
    const text = `Its ${count(changes, 'change')} will never reach the target. This cannot be undone.`;
    if (await ask({ title: `Discard transaction ${number}?`, text, verb: 'Discard', danger: true })) act('discard', [number]);
  };
  return h('tr', {},
    h('td', {}, number),
    h('td', {}, time(committed)),
    h('td', {}, whole(changes)),
    h('td.data', {}, why.table, h('br', {}), why.key),
    h('td.wide', {}, why.problem
      ? [h('p.cause', {}, why.problem.cause), h('p.fix', {}, h('b', {}, 'Fix: '), why.problem.fix)]
      : why.behind === null ? 'It can be replayed.' : `It waits behind ${why.behind}.`),
    h('td', {}, h('div.buttons', {},
      h('button.small', { onclick: () => act('replay', [number]) }, 'Replay'),
      h('button.small', { onclick: discard }, 'Discard'))));
}

async function carryOut(pipeline, leg, action, numbers) {
  await runTask(pipeline, `${action === 'replay' ? 'Replay' : 'Discard'} in ${leg}`, async (task) => {
    const { done, parked, unknown } = await order(leg, action, numbers);
    task.note(unknown.length > 0
      ? `Transaction ${unknown} is no longer parked.`
      : `${count(done, 'transaction')} ${action}ed, ${whole(parked)} still parked.`);
    if (done === 0) task.outcome = 'nothing done';
  });
  listing.expire();
}
