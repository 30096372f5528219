// What a browser sees until it is let in.

import { hasLogin, logIn, problemsOf } from './api.js';
import { h } from './dom.js';
import { brand } from './sidebar.js';
import { pollNow, redraw, state } from './state.js';

let login = false;
let refusal = '';

/** Finds out which way leads in. False if the process did not answer. */
export async function prepareGate() {
  try {
    login = await hasLogin();
    return true;
  } catch {
    return false;
  }
}

export function gate() {
  return h('div.gate', { 'data-key': 'gate' }, h('div.card', {}, brand(), login ? loginForm() : tokenAdvice()));
}

function tokenAdvice() {
  return [
    h('h1', {}, state.heardAt ? 'Millrace was restarted' : 'This console needs its link'),
    h('p', {}, 'Each start makes a new link with a token in it. ',
      h('code', {}, 'millrace console'), ' prints it.'),
  ];
}

function loginForm() {
  return h('form', { onsubmit: submit },
    h('label', {}, 'User', h('input', { name: 'user', autocomplete: 'username', required: true, autofocus: true })),
    h('label', {}, 'Password',
      h('input', { name: 'password', type: 'password', autocomplete: 'current-password', required: true })),
    h('p.refusal', { role: 'alert' }, refusal),
    h('button.primary', {}, 'Log in'));
}

async function submit(event) {
  event.preventDefault();
  const { user, password } = event.target.elements;
  try {
    await logIn(user.value, password.value);
    refusal = '';
    pollNow();
  } catch (failure) {
    refusal = problemsOf(failure)[0].cause;
    password.value = '';
    redraw();
  }
}
