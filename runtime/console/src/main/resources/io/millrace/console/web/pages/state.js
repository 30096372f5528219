// What the page knows of the process, and what follows from it.

export const state = {
  /** One of opening, open, lost and locked. */
  connection: 'opening',
  heardAt: null,
  pipelines: [],
  /** Reports by leg. */
  legs: new Map(),
  /** The last two minutes by leg. */
  recent: new Map(),
  /** The chosen span of the open pipeline by leg. */
  past: new Map(),
  span: 'minutes',
  filter: '',
};

/** Fires `redraw` when the state has changed, and `poll` when it should be read anew. */
export const events = new EventTarget();
export const redraw = () => events.dispatchEvent(new Event('redraw'));
export const pollNow = () => events.dispatchEvent(new Event('poll'));

const BEHIND_MILLIS = 30_000;
const RATE_POINTS = 2;
const TONES = ['bad', 'warn', 'busy', 'idle', 'good'];
const TONE_OF_STATE = { running: 'good', starting: 'busy', loading: 'busy', retrying: 'warn', stalled: 'bad', stopped: 'bad' };

export function route() {
  const [, name, tab] = location.hash.split('/');
  return { pipeline: state.pipelines.find((pipeline) => pipeline.name === name), tab };
}

export const legIds = (pipeline) => [...new Set([pipeline.leg, ...pipeline.targets.map((target) => target.leg)])];

/** The reports of those of its legs that this process runs. */
export const legsOf = (pipeline) => legIds(pipeline).map((id) => state.legs.get(id)).filter(Boolean);

export const problemsIn = (legs) => legs.flatMap((leg) => leg.problems.map((problem) => ({ ...problem, leg: leg.id })));

const isResting = (leg) => leg.state === 'paused' || leg.state === 'scheduled';

/** A leg's state in a word and a tone. One that runs far behind, or needs a person, does not look well. */
export function condition(leg) {
  if (!leg) return { label: 'elsewhere', tone: 'idle' };
  if (leg.state === 'running' && leg.lagMillis > BEHIND_MILLIS) return { label: 'behind', tone: 'warn' };
  if (leg.problems.some((problem) => problem.code === 'run-failed')) return { label: 'run failed', tone: 'bad' };
  const tone = TONE_OF_STATE[leg.state] ?? 'idle';
  const seemsWell = tone === 'good' || isResting(leg);
  return { label: leg.state.replace('_', ' '), tone: seemsWell && leg.problems.length > 0 ? 'warn' : tone };
}

export const worstTone = (legs) => TONES.find((tone) => legs.some((leg) => condition(leg).tone === tone)) ?? 'idle';

export const troubled = (pipeline) => ['bad', 'warn'].includes(worstTone(legsOf(pipeline)));

export function worstLag(legs) {
  const lags = legs.filter((leg) => leg.state !== 'standby').map((leg) => leg.lagMillis).filter((lag) => lag !== null);
  return lags.length > 0 ? Math.max(...lags) : null;
}

export const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

/** Changes a second, over the last four. */
export function rateOf(id) {
  const points = state.recent.get(id)?.changesPerSecond.slice(-RATE_POINTS).filter((rate) => rate !== null) ?? [];
  return points.length > 0 ? sum(points) / points.length : null;
}

export function shownPipelines() {
  const filter = state.filter.toLowerCase();
  return state.pipelines.filter((pipeline) => legIds(pipeline).some((id) => id.includes(filter)));
}
