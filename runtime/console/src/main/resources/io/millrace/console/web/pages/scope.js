// The fields by which a person narrows a refresh or a comparison.

import { h } from './dom.js';

export function scopeFields(targets) {
  return [
    h('label', {}, 'Target', h('select', { name: 'target' },
      h('option', { value: '' }, 'All'), targets.map((target) => h('option', {}, target.name)))),
    h('label', {}, 'Tables', h('input', { name: 'tables', placeholder: 'All, or as in public.orders, sales.*' })),
  ];
}

export function scopeOf(pipeline, form) {
  return {
    pipeline: pipeline.name,
    targets: form.getAll('target').filter(Boolean),
    tables: form.get('tables').split(',').map((pattern) => pattern.trim()).filter(Boolean),
  };
}
