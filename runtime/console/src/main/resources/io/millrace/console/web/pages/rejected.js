// Rejected files with their reports, and replay.

import { call } from './api.js';
import { ask } from './dialog.js';
import { empty, h } from './dom.js';
import { time } from './format.js';
import { Listing } from './listing.js';
import { state } from './state.js';
import { runTask } from './tasks.js';

const EXTENTS = { file: 'rejected', held: 'held dump', records: 'records left out' };
const listing = new Listing();

export function rejectedTab(pipeline) {
  const version = JSON.stringify(state.legs.get(pipeline.leg)?.problems ?? []);
  return listing.show(pipeline.name, version, () => call('rejected', { pipeline: pipeline.name }), (files) =>
    (files.length > 0 ? files.map((file) => entry(pipeline, file)) : empty('No rejected files.')));
}

function entry(pipeline, rejected) {
  const { id, file, extent, epochMillis, place, report } = rejected;
  return h('article.rejected', { 'data-key': id },
    h('div.toolbar', {},
      h('h3.data', {}, file),
      h('span.tag.warn', {}, EXTENTS[extent]),
      h('small', {}, `${time(epochMillis)} · ${place}`),
      extent !== 'records' && h('button.small', { onclick: () => replay(pipeline, rejected) }, 'Replay')),
    h('pre', {}, report));
}

async function replay(pipeline, { id, file, extent }) {
  const held = extent === 'held';
  const text = held
    ? 'The dump goes through, and every row that it lacks is deleted from the targets.'
    : 'The file goes back into the drop directory as it is now. Its rows replace those of any later file that was delivered meanwhile.';
  if (await ask({ title: `Replay ${file}?`, text, verb: held ? 'Confirm the deletes' : 'Replay', danger: held })) {
    await runTask(pipeline, `Replay ${file}`, async (task) => {
      await call('rejected', { pipeline: pipeline.name, replay: id, confirmDeletes: held });
      task.note('It is back in the drop directory.');
    });
    listing.expire();
  }
}
