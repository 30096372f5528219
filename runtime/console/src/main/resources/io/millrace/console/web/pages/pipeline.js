// One pipeline's page.

import { legButton, pipelineButtons } from './actions.js';
import { chart, firstShown } from './chart.js';
import { empty, h } from './dom.js';
import { flow } from './flow.js';
import { duration, rate } from './format.js';
import { loadsTab } from './loads.js';
import { parkedTab } from './parked.js';
import { problemList } from './problems.js';
import { rejectedTab } from './rejected.js';
import { legIds, legsOf, pollNow, problemsIn, state, sum } from './state.js';
import { tailTab } from './tail.js';
import { taskList } from './tasks.js';

const SPANS = { minutes: '10 min', hours: '2 h', day: '24 h' };

export function pipelinePage(pipeline, chosen) {
  const legs = legsOf(pipeline);
  const problems = problemsIn(legs);
  const loads = legs.flatMap((leg) => leg.loads);
  const tabs = {
    problems: ['Problems', problems.length, () => (problems.length > 0 ? problemList(problems) : empty('No problems.'))],
    tail: ['Live tail', 0, () => tailTab(pipeline)],
    load: ['Load', loads.filter((load) => !load.done).length, () => loadsTab(loads)],
    parked: ['Parked', sum(legs.map((leg) => leg.parked)), () => parkedTab(pipeline)],
    rejected: ['Rejected files', 0, () => rejectedTab(pipeline)],
  };
  const open = Object.hasOwn(tabs, chosen) ? chosen : 'problems';
  return [
    h('header', {}, h('h1', {}, pipeline.name), h('div.buttons', {}, pipelineButtons(pipeline))),
    taskList(pipeline),
    h('section.card', {}, flow(pipeline, (leg) => legButton(pipeline, leg))),
    charts(pipeline),
    h('section.card.tabbed', {},
      h('nav.tabs', {}, Object.entries(tabs).map(([name, [label, number]]) =>
        h('a', { href: `#/${pipeline.name}/${name}`, 'aria-current': name === open && 'page' },
          label, number > 0 && h(`span.count.${name === 'load' ? 'busy' : 'warn'}`, {}, number)))),
      h('div.panel', { 'data-key': open }, tabs[open][2]())),
  ];
}

function charts(pipeline) {
  const series = legIds(pipeline).map((id) => state.past.get(id)).filter(Boolean);
  const of = (field) => ({
    ...series[0],
    from: firstShown(series[0].changesPerSecond),
    lines: series.map((one) => ({ name: one.leg.split('/')[1] ?? 'source', points: one[field] })),
  });
  return h('div.charts', {},
    h('div.spans', {}, Object.entries(SPANS).map(([span, label]) =>
      h('button.small', { 'aria-pressed': String(span === state.span), onclick: () => choose(span) }, label))),
    series.length > 0 && [
      chart({ title: 'Throughput', ...of('changesPerSecond'), format: rate, least: 2 }),
      chart({ title: 'Lag', ...of('lagMillis'), format: duration, least: 4000 }),
    ]);
}

function choose(span) {
  state.span = span;
  pollNow();
}
