// The buttons that steer a pipeline.

import { follow } from './api.js';
import { compare } from './compare.js';
import { ask, checkbox } from './dialog.js';
import { h } from './dom.js';
import { scopeFields, scopeOf } from './scope.js';
import { legsOf } from './state.js';
import { runTask } from './tasks.js';

const isPaused = (leg) => leg.state === 'paused';

export function pipelineButtons(pipeline) {
  const legs = legsOf(pipeline);
  const paused = legs.filter(isPaused);
  return [
    paused.length > 0 && h('button.primary', { onclick: () => resume(pipeline, paused) }, legs.length > 1 ? 'Resume all' : 'Resume'),
    paused.length < legs.length && h('button', { onclick: () => pause(pipeline, legs) }, legs.length > 1 ? 'Pause all' : 'Pause'),
    pipeline.targets.some((target) => target.loads) && [
      h('button', { onclick: () => refresh(pipeline) }, 'Refresh'),
      h('button', { onclick: () => compare(pipeline) }, 'Compare'),
    ],
  ];
}

export function legButton(pipeline, leg) {
  return isPaused(leg)
    ? h('button.small', { onclick: () => resume(pipeline, [leg]) }, 'Resume')
    : h('button.small', { onclick: () => pause(pipeline, [leg]) }, 'Pause');
}

const named = (pipeline, legs) => (legs.length > 1 ? pipeline.name : legs[0].id);

function order(pipeline, title, name, request) {
  return runTask(pipeline, title, (task) => follow(name, request, { note: task.note }));
}

async function pause(pipeline, legs) {
  const title = `Pause ${named(pipeline, legs)}`;
  const form = await ask({
    title: `${title}?`,
    text: legs.some((leg) => leg.id === pipeline.leg)
      ? 'It stops between two transactions. Until it is resumed, the source has to keep its changes.'
      : 'It stops between two transactions. Until it is resumed, changes wait in its queue.',
    fields: checkbox('whenCaughtUp', 'First deliver what the source has committed by now'),
    verb: 'Pause',
  });
  if (form) order(pipeline, title, 'pause', { legs: legs.map((leg) => leg.id), whenCaughtUp: form.has('whenCaughtUp') });
}

function resume(pipeline, legs) {
  order(pipeline, `Resume ${named(pipeline, legs)}`, 'resume', { legs: legs.map((leg) => leg.id) });
}

async function refresh(pipeline) {
  const form = await ask({
    title: `Refresh ${pipeline.name}?`,
    text: 'The tables are read again while changes keep flowing, and replace what the target holds. A stopped target gets every table.',
    fields: [
      scopeFields(pipeline.targets),
      h('label', {}, 'Rows', h('input', { name: 'where', placeholder: 'All, or a condition such as row.id > 1000' })),
      checkbox('acceptLoss', 'If capture must start anew, let targets that get no load miss changes'),
    ],
    verb: 'Refresh',
    danger: true,
  });
  if (form) {
    const request = { ...scopeOf(pipeline, form), where: form.get('where').trim() || null, acceptLoss: form.has('acceptLoss') };
    order(pipeline, `Refresh ${pipeline.name}`, 'refresh', request);
  }
}
