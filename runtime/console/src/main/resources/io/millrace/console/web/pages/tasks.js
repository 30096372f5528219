// What the person has set going, with its progress and outcome.

import { problemsOf } from './api.js';
import { h } from './dom.js';
import { time } from './format.js';
import { problemList } from './problems.js';
import { pollNow, redraw } from './state.js';

const LAST_NOTES = 5;

let tasks = [];

/** `work` gets the task. It may call its `note`, set `details` to a function that draws, and `outcome` to a warning. */
export async function runTask(pipeline, title, work) {
  const task = { pipeline: pipeline.name, title, began: Date.now(), running: true, notes: [] };
  task.note = (note) => {
    task.notes = [...task.notes, note].slice(-LAST_NOTES);
    redraw();
  };
  tasks = [task, ...tasks.filter((other) => other.running || other.pipeline !== pipeline.name)];
  redraw();
  try {
    await work(task);
  } catch (failure) {
    task.problems = problemsOf(failure);
  }
  task.running = false;
  pollNow();
}

export function taskList(pipeline) {
  return h('div.tasks', { role: 'status' }, tasks.filter((task) => task.pipeline === pipeline.name).map(entry));
}

function entry(task) {
  const [tone, label] = task.running ? ['busy', 'in progress']
    : task.problems ? ['bad', 'failed']
    : task.outcome ? ['warn', task.outcome]
    : ['good', 'done'];
  return h('section.card.task', {},
    h('div.toolbar', {},
      h('h3', {}, task.title),
      h(`span.badge.${tone}`, {}, label),
      h('small', {}, time(task.began)),
      !task.running && h('button.small', { onclick: () => dismiss(task) }, 'Dismiss')),
    task.notes.map((note) => h('p', {}, note)),
    task.details?.(),
    task.problems && problemList(task.problems));
}

function dismiss(task) {
  tasks = tasks.filter((other) => other !== task);
  redraw();
}
