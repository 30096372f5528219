// Keeps the state fresh, and draws the page from it.

import { call, takeToken } from './api.js';
import { h, update } from './dom.js';
import { time } from './format.js';
import { gate, prepareGate } from './gate.js';
import { overview } from './overview.js';
import { pipelinePage } from './pipeline.js';
import { sidebar } from './sidebar.js';
import { events, legIds, route, state, troubled } from './state.js';
import { endTailUnlessShown } from './tail.js';

const POLL_MILLIS = 2000;
const PATIENCE_MILLIS = 8000;
const RECENT_POINTS = 60;

let timer;
let latest = 0;

async function poll() {
  clearTimeout(timer);
  const round = ++latest;
  let news;
  try {
    news = await read();
  } catch (failure) {
    news = { connection: failure.status === 401 && (await prepareGate()) ? 'locked' : 'lost' };
  }
  if (round === latest) {
    Object.assign(state, news);
    draw();
    timer = setTimeout(poll, POLL_MILLIS);
  }
}

async function read() {
  const signal = AbortSignal.timeout(PATIENCE_MILLIS);
  // A process that comes back may have another config.
  if (state.connection !== 'open') state.pipelines = await call('pipelines', {}, signal);
  const { pipeline } = route();
  const legs = pipeline ? legIds(pipeline) : [];
  const reports = await call('status', {}, signal);
  const here = reports.map((report) => report.id).filter((id) => legs.includes(id));
  const recent = await call('history', { points: RECENT_POINTS }, signal);
  const past = here.length > 0 ? await call('history', { legs: here, span: state.span }, signal) : [];
  return {
    connection: 'open',
    heardAt: Date.now(),
    legs: new Map(reports.map((report) => [report.id, report])),
    recent: new Map(recent.map((series) => [series.leg, series])),
    past: new Map(past.map((series) => [series.leg, series])),
  };
}

function draw() {
  const locked = state.connection === 'locked';
  const lost = state.connection === 'lost';
  const trouble = state.pipelines.filter(troubled).length;
  document.title = `${lost || locked ? '(no connection) ' : trouble > 0 ? `(${trouble}) ` : ''}Millrace`;
  update(document.getElementById('page'), [locked ? gate() : shell(lost)]);
  endTailUnlessShown();
}

function shell(lost) {
  const { pipeline, tab } = route();
  return h('div.shell', { class: lost && 'lost', 'data-key': 'shell' },
    h('div.banner', { role: 'alert', hidden: !lost },
      h('strong', {}, 'Millrace does not answer. '),
      state.heardAt && `What you see is from ${time(state.heardAt)} and may be wrong. `,
      'The page keeps trying.'),
    sidebar(),
    h('main', { 'data-key': pipeline?.name ?? '' },
      state.heardAt && (pipeline ? pipelinePage(pipeline, tab) : overview())));
}

function navigate() {
  takeToken();
  draw();
  poll();
}

events.addEventListener('redraw', draw);
events.addEventListener('poll', poll);
addEventListener('hashchange', navigate);
document.addEventListener('visibilitychange', navigate);
navigate();
