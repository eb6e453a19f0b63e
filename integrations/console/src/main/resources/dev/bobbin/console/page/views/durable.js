// The backlog of durable calls, and the dead ones.
import { deleteDeadCall, retryDeadCall, showTrace } from '../js/actions.js';
import { h } from '../js/dom.js';
import { age, count, plural } from '../js/format.js';
import { table } from '../js/table.js';
import { badge, button, card, changeButton, empty, heading, named, notice, tile, time } from '../js/widgets.js';

const COLUMNS = [
  { title: 'Call', value: (call) => call.method, cell: (call) => named(call.method, call.id) },
  { title: 'Failure', value: (call) => call.failure, cell: (call) => h('span.excerpt', null, call.failure.split('\n')[0]) },
  { title: 'Attempts', numeric: true, value: (call) => call.attempts, cell: (call) => count(call.attempts) },
  { title: 'Died', numeric: true, value: (call) => Date.parse(call.diedAt), cell: (call) => time(call.diedAt) },
];

function tools(call) {
  const about = `this call of ${call.method}`;
  const explanation = `The last failure, after ${plural(call.attempts, 'attempt')}.`;
  return [
    button('Stack', () => showTrace(call.method, explanation, call.failure.trimEnd().split(/\r?\n/)), { about: `of ${about}` }),
    changeButton('Retry', () => retryDeadCall(call), { about }),
    changeButton('Delete', () => deleteDeadCall(call), { about, tone: 'bad' }),
  ];
}

export function durable({ durable: stored, durableProblem }) {
  return [
    heading('Durable calls', 'What the database holds for all nodes together, read every few seconds.'),
    durableProblem && notice('bad', 'durable', 'The database cannot be read.', durableProblem),
    stored && [totals(stored.backlog), deadCalls(stored)],
  ];
}

function totals({ size, ageMillis, dead }) {
  return h('dl.tiles', null,
    tile('Backlog', count(size), 'waiting or running'),
    tile('Overdue', ageMillis > 0 ? age(ageMillis) : 'None', 'the oldest that no node has claimed'),
    tile('Dead', count(dead), 'kept until retried or deleted', dead > 0 && 'bad'));
}

function deadCalls({ backlog, dead }) {
  const summary = backlog.dead > dead.length && `Here are the latest ${count(dead.length)}.`;
  return card({ title: 'Dead calls', badges: badge(count(backlog.dead)), summary },
    dead.length > 0
      ? table({ id: 'Dead calls', columns: COLUMNS, rows: dead, key: (call) => call.id, tools, limit: 20 })
      : empty('good', 'No dead calls', 'A durable call that runs out of attempts is kept here until you retry or delete it.'));
}
