// Every method's figures, to sort and search.
import { h } from '../js/dom.js';
import { count, duration, rate } from '../js/format.js';
import { RECENT_SECONDS, recentOfMethod } from '../js/history.js';
import { icon } from '../js/icons.js';
import { methodSettingsButton } from '../js/settings.js';
import { update } from '../js/state.js';
import { table } from '../js/table.js';
import { badge, empty, heading, named, note } from '../js/widgets.js';

const has = (method, group) => Object.keys(method.settings).some((key) => key.startsWith(`${group}.`));
const isSet = (value) => value && value !== 'unbounded';

/** A rate with its total under it. They sort by the rate, and where that is 0, by the total. */
function rateColumn(title, field, total, tone) {
  return {
    title,
    numeric: true,
    value: (row) => (total(row) === undefined ? undefined : row.recent[field] || -1 / (1 + total(row))),
    cell: (row) => total(row) !== undefined && [
      h('span.value', { 'data-tone': row.recent[field] > 0 && tone, 'data-dim': !row.recent[field] }, rate(row.recent[field])),
      note(`${count(total(row))} in all`),
    ],
  };
}

/** The recent mean, or if there has been no recent call, that of all. */
function meanColumn(title, field) {
  const value = ({ recent, timings }) =>
    recent[field] ?? (timings.count > 0 ? timings[`${field}Millis`] / timings.count : undefined);
  return { title, numeric: true, value, cell: (row) => value(row) !== undefined && duration(value(row)) };
}

const COLUMNS = [
  { title: 'Method', value: (row) => row.name, cell: (row) => named(row.label, `on ${row.pool}`) },
  rateColumn('Calls', 'calls', (row) => row.calls),
  rateColumn('Failures', 'failures', (row) => row.failures, 'bad'),
  meanColumn('Waits', 'waited'),
  meanColumn('Runs', 'ran'),
  rateColumn('Retries', 'retries', (row) => (has(row, 'retry') ? row.stats?.retries : undefined), 'warn'),
  { title: 'Limit', numeric: true, value: (row) => (has(row, 'limit') ? row.stats?.waitingForLimit : undefined), cell: limit },
  { title: 'Breaker', numeric: true, value: (row) => (has(row, 'circuit-breaker') ? row.stats?.openBreakers : undefined), cell: breaker },
];

function limit(method) {
  if (!has(method, 'limit') || !method.stats) {
    return null;
  }
  const { 'limit.rate': perTime, 'limit.concurrent': atOnce } = method.settings;
  const rules = [isSet(perTime) && perTime, isSet(atOnce) && `${atOnce} at once`].filter(Boolean);
  const { waitingForLimit, limitRejections } = method.stats;
  return [
    h('span.value', null, rules.join(', ') || 'unbounded'),
    note(`${count(waitingForLimit)} waiting`, limitRejections > 0 && `, ${count(limitRejections)} rejected`),
  ];
}

function breaker(method) {
  if (!has(method, 'circuit-breaker') || !method.stats) {
    return null;
  }
  const { openBreakers, breakerRejections } = method.stats;
  return [
    openBreakers > 0 ? badge(`${count(openBreakers)} open`, 'bad') : badge('Closed', 'good'),
    breakerRejections > 0 && note(`${count(breakerRejections)} stopped`),
  ];
}

export function methods({ snapshot, search }) {
  const plain = (text) => text.toLowerCase().replace(/[-_.#()]/g, '');
  const words = plain(search).split(/\s+/);
  const sameName = Map.groupBy(snapshot.methods, (method) => method.name);
  const rows = snapshot.methods
    .filter((method) => words.every((word) => plain(`${method.id} ${method.pool}`).includes(word)))
    .map((method) => ({
      ...method,
      label: sameName.get(method.name).length > 1 ? method.id : method.name,
      recent: recentOfMethod(method.id),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));

  const explanation = `Rates and mean times over the last ${RECENT_SECONDS} seconds. The totals count from the first snapshot.`;
  return [
    heading('Methods', explanation, snapshot.methods.length > 0 && searchField(search)),
    h('section.card', null, rows.length > 0
      ? table({ id: 'Methods', columns: COLUMNS, rows, key: (row) => row.id, tools: methodSettingsButton })
      : snapshot.methods.length > 0
        ? empty('search', 'No method matches', `No method or pool has “${search.trim()}” in its name.`)
        : empty('methods', 'No methods yet', 'An @Async or @Scheduled method appears here once its facade has been created.')),
  ];
}

function searchField(value) {
  const label = 'Search methods and pools';
  const oninput = (event) => update({ search: event.target.value });
  return h('label.search', null,
    icon('search'),
    h('input', { type: 'search', value, oninput, placeholder: label, 'aria-label': label, spellcheck: 'false' }));
}
