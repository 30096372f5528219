// Asks before something is done.

import { h } from './dom.js';

/** Gives the form's data, or null if the person says no. */
export function ask({ title, text, fields = [], verb, danger = false }) {
  return new Promise((resolve) => {
    let answer = null;
    const form = h('form', { method: 'dialog', onsubmit: () => (answer = new FormData(form)) },
      h('h2', {}, title),
      h('p', {}, text),
      fields,
      h('div.buttons', {},
        h('button', { type: 'button', autofocus: danger, onclick: () => dialog.close() }, 'Cancel'),
        h(danger ? 'button.danger' : 'button.primary', {}, verb)));
    const dialog = h('dialog', {
      onclose: () => {
        dialog.remove();
        resolve(answer);
      },
    }, form);
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function checkbox(name, label, { value, checked } = {}) {
  return h('label.check', {}, h('input', { type: 'checkbox', name, value, checked }), label);
}
