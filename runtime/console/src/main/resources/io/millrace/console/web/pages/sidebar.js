// The list of pipelines that stands beside every page.

import { loggedIn, logOut } from './api.js';
import { h } from './dom.js';
import { duration, time } from './format.js';
import { legsOf, pollNow, problemsIn, redraw, route, shownPipelines, state, worstLag, worstTone } from './state.js';

const WORTH_A_FILTER = 6;

export const brand = () => h('a.brand', { href: '#/' }, h('img', { src: 'icon.svg', alt: '' }), 'Millrace');

export function sidebar() {
  const open = route().pipeline;
  return h('aside', {},
    brand(),
    h('a.entry', { href: '#/', 'aria-current': !open && 'page' }, 'Overview'),
    h('h2', {}, 'Pipelines'),
    h('input', { type: 'search', placeholder: 'Filter', hidden: state.pipelines.length < WORTH_A_FILTER, oninput: filter }),
    h('nav', {}, shownPipelines().map((pipeline) => entry(pipeline, pipeline === open))),
    h('footer', {},
      h('span', {}, `Updated ${time(state.heardAt)}`),
      loggedIn() && h('button.small', { onclick: () => logOut().finally(pollNow) }, 'Log out')));
}

function entry(pipeline, current) {
  const legs = legsOf(pipeline);
  const problems = problemsIn(legs).length;
  return h('a.entry', { href: `#/${pipeline.name}`, 'aria-current': current && 'page' },
    h(`span.dot.${worstTone(legs)}`, {}),
    h('span.name', {}, pipeline.name),
    problems > 0 && h(`span.count.${worstTone(legs)}`, { title: 'Problems' }, problems),
    h('small', { title: 'Lag' }, duration(worstLag(legs))));
}

function filter(event) {
  state.filter = event.target.value;
  redraw();
}
