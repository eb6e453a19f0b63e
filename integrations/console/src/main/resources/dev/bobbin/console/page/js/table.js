// A table that can be sorted by any column that has a value. On a phone, its rows become cards.
import { h } from './dom.js';
import { count } from './format.js';
import { update } from './state.js';

const orders = new Map();
const expanded = new Set();

/**
 * A column has a `title` and a `cell(row)`, and may have a `value(row)` to sort by and be `numeric`. The rows come in the
 * order given until the user picks another. Those past `limit` are behind a button. `tools(row)` gives a row's buttons.
 */
export function table({ id, columns, rows, key, tools, limit = 100 }) {
  const order = orders.get(id);
  const sorted = order ? sort(rows, columns.find((column) => column.title === order.title), order.ascending) : rows;
  const shown = expanded.has(id) ? sorted : sorted.slice(0, limit);
  const sortable = columns.some((column) => column.value);
  return [
    h('div.table', { 'data-sortable': sortable }, h('table', { 'aria-label': id },
      h('thead', null, h('tr', null,
        columns.map((column) => header(id, column, order)),
        h('th', { scope: 'col' }, h('span.unseen', null, 'Actions')))),
      h('tbody', null, shown.map((row) => h('tr', { key: key(row), 'data-key': key(row), tabindex: -1 },
        columns.map((column) => cell(column, row)),
        h('td.actions', null, h('div.tools', null, tools?.(row)))))))),
    rows.length > limit && h('button.more', { type: 'button', onclick: () => setExpanded(id, !expanded.has(id)) },
      expanded.has(id) ? 'Show fewer' : `Show ${count(rows.length - limit)} more`),
  ];
}

/** Brings a row into view, and gives it the focus. */
export function showRow(id, key) {
  const find = () => document.querySelector(`tr[data-key="${CSS.escape(key)}"]`);
  if (!find()) {
    setExpanded(id, true);
  }
  find()?.scrollIntoView({ block: 'center' });
  find()?.focus();
}

function setExpanded(id, all) {
  if (all) {
    expanded.add(id);
  } else {
    expanded.delete(id);
  }
  update();
}

function header(id, column, order) {
  const current = order?.title === column.title;
  const onclick = () => {
    orders.set(id, { title: column.title, ascending: current ? !order.ascending : !column.numeric });
    update();
  };
  const direction = current && (order.ascending ? 'ascending' : 'descending');
  return h('th', { scope: 'col', 'data-numeric': column.numeric, 'aria-sort': direction },
    column.value ? h('button', { type: 'button', onclick }, column.title) : column.title);
}

function cell(column, row) {
  const content = column.cell(row);
  return h('td', { 'data-label': column.title, 'data-numeric': column.numeric, 'data-blank': !content },
    content || h('span.note', null, '–'));
}

/** Rows without a value come last, in either direction. */
function sort(rows, column, ascending) {
  const compare = (a, b) => (typeof a === 'string' ? a.localeCompare(b, 'en', { numeric: true }) : a - b);
  return rows
    .map((row) => ({ row, value: column.value(row) }))
    .sort((a, b) => (a.value === undefined || b.value === undefined
      ? (a.value === undefined) - (b.value === undefined)
      : compare(a.value, b.value) * (ascending ? 1 : -1)))
    .map((entry) => entry.row);
}
