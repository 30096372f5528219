// Every pipeline at a glance, those in trouble first.

import { empty, h } from './dom.js';
import { figure, flow } from './flow.js';
import { count, duration, rate, size } from './format.js';
import { problemList } from './problems.js';
import { legsOf, problemsIn, rateOf, shownPipelines, state, sum, troubled, worstLag, worstTone } from './state.js';

const PROBLEMS_PER_CARD = 2;

export function overview() {
  const legs = [...state.legs.values()];
  const trouble = state.pipelines.filter(troubled).length;
  const shown = shownPipelines().sort((one, other) => troubled(other) - troubled(one));
  const delivered = state.pipelines.flatMap((pipeline) => pipeline.targets.map((target) => rateOf(target.leg)));
  const held = legs.map((leg) => leg.sourceLogHeld).filter((bytes) => bytes !== null);
  return [
    h('header', {},
      h('h1', {}, count(state.pipelines.length, 'pipeline')),
      trouble > 0 && h(`span.badge.${worstTone(legs)}`, {}, `${trouble} ${trouble === 1 ? 'needs' : 'need'} attention`)),
    h('div.tiles', {},
      figure('Changes delivered', rate(sum(delivered))),
      figure('Greatest lag', duration(worstLag(legs))),
      figure('Waiting in queues', size(sum(legs.map((leg) => leg.backlog?.bytes)))),
      figure('Most source log held', size(held.length > 0 ? Math.max(...held) : null))),
    shown.length > 0 ? shown.map(card) : empty('No pipeline or target has that name.'),
  ];
}

function card(pipeline) {
  const problems = problemsIn(legsOf(pipeline));
  const more = problems.length - PROBLEMS_PER_CARD;
  return h('section.card.pipeline', {},
    h('h2', {}, h('a', { href: `#/${pipeline.name}` }, pipeline.name)),
    flow(pipeline),
    problems.length > 0 && problemList(problems.slice(0, PROBLEMS_PER_CARD)),
    more > 0 && h('a.more', { href: `#/${pipeline.name}/problems` }, `and ${more} more`));
}
