// Problems, each with its fix.

import { h } from './dom.js';

export function problemList(problems) {
  return h('ul.problems', {}, problems.map(({ leg, code, cause, fix, lasting }) =>
    h(`li.${lasting === false ? 'warn' : 'bad'}`, {},
      h('p.cause', {}, leg && h('b', {}, `${leg}: `), cause, ' ', code && h('code', {}, code)),
      fix && h('p.fix', {}, h('b', {}, 'Fix: '), fix))));
}
