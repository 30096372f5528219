// Draws a pipeline as source → queue → targets.

import { sparkline } from './chart.js';
import { h } from './dom.js';
import { duration, rate, short, size, time, whole } from './format.js';
import { loadSummary } from './loads.js';
import { condition, rateOf, state } from './state.js';

export const figure = (label, value) => h('div.figure', {}, h('small', {}, label), h('b', {}, value));

/** `controls` gives the buttons for a leg's report. */
export function flow(pipeline, controls = () => null) {
  const head = state.legs.get(pipeline.leg);
  const held = head?.sourceLogHeld ?? null;
  const direct = pipeline.targets[0].maxBacklog === null;
  return h('div.flow', {},
    node('Source', pipeline.source, pipeline.leg, direct ? () => null : controls,
      held !== null && figure('Log held', size(held)), head && loadSummary(head.loads)),
    h(`div.wire.${condition(head).tone}`, {}),
    h('div.lanes', {}, pipeline.targets.map((target) => lane(target, head, controls))));
}

function lane(target, head, controls) {
  const leg = state.legs.get(target.leg);
  return h(`div.lane.${condition(head).tone}`, {},
    h('div.wire.arrow', {}),
    queue(target, leg?.backlog),
    h(`div.wire.arrow.${condition(leg).tone}`, {}),
    node(target.name, target.place, target.leg, controls,
      leg?.parked > 0 && figure('Parked', whole(leg.parked)), null));
}

function queue(target, backlog) {
  if (target.maxBacklog === null) return h('div.queue.direct', {}, h('small', {}, 'No queue'));
  return h('div.queue', { title: `The queue may hold ${size(target.maxBacklog)}` },
    h('small', {}, 'Queue'),
    h('b', {}, backlog?.messages === 0 ? 'empty' : size(backlog?.bytes)),
    backlog?.messages > 0 && h('small', {}, backlog.messages === 1 ? '1 message' : `${short(backlog.messages)} messages`),
    backlog?.bytes > target.maxBacklog / 100 && h('progress', { value: backlog.bytes, max: target.maxBacklog }));
}

function node(name, place, id, controls, extraFigure, footer) {
  const leg = state.legs.get(id);
  const { label, tone } = condition(leg);
  return h(`div.node.${tone}`, {},
    h('div.title', {}, h('h3', {}, name), h('span.badge', {}, label), leg && controls(leg)),
    h('p.place', { title: place }, place),
    leg && h('div.figures', {},
      figure('Changes', rate(rateOf(id))),
      figure('Lag', duration(leg.lagMillis)),
      extraFigure,
      leg.waiting > 0 && figure('In steps', whole(leg.waiting)),
      leg.resumesAt && figure(leg.state === 'scheduled' ? 'Next run' : 'Resumes', time(leg.resumesAt)),
      sparkline(state.recent.get(id)?.changesPerSecond ?? [])),
    footer);
}
