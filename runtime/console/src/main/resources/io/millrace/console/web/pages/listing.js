// A list that costs the process some work, and so is asked for only when it may have changed.

import { problemsOf } from './api.js';
import { empty, h } from './dom.js';
import { problemList } from './problems.js';
import { redraw } from './state.js';

export class Listing {
  #current = {};

  /**
   * @param subject what is listed
   * @param version changes when the list may have
   */
  show(subject, version, read, draw) {
    if (this.#current.subject !== subject) this.#current = { subject };
    const current = this.#current;
    if (current.version !== version && !current.reading) {
      Object.assign(current, { version, reading: true });
      read()
        .then((items) => ({ items, problems: null }), (failure) => ({ problems: problemsOf(failure) }))
        .then((news) => Object.assign(current, news, { reading: false }))
        .then(redraw);
    }
    return [
      current.problems ? problemList(current.problems) : current.items ? draw(current.items) : empty('Reading…'),
      h('div.toolbar.end', {}, h('button.small', { disabled: current.reading, onclick: () => this.expire() }, 'Read again')),
    ];
  }

  expire() {
    this.#current.version = undefined;
    redraw();
  }
}
