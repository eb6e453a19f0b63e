// What is running, and what waits for what.
import { cancelCall, showStack } from '../js/actions.js';
import { h } from '../js/dom.js';
import { age, count, plural } from '../js/format.js';
import { showRow, table } from '../js/table.js';
import { badge, button, card, changeButton, empty, heading, isLost, named, note } from '../js/widgets.js';

const LONG_MILLIS = 10_000;

/** These waits end by the clock, so a long one is no sign of trouble. */
const PLANNED = ['LIMIT', 'RETRY', 'BATCH'];

const RUNNING = 'Running';

const REASONS = {
  WORKER: ['a worker', 'They start as threads become free.'],
  KEY: ['their key', 'An earlier call with the same key has not ended.'],
  LIMIT: ['their limit', 'The rate or the number of calls at once is used up.'],
  RETRY: ['a retry', 'An attempt has failed, and the next is not yet due.'],
  BATCH: ['their batch', 'It has yet to start, or to end.'],
  STAGE: ['a returned stage', 'The body has returned, and its stage is not complete.'],
};

export function now({ snapshot }) {
  const inPool = (pool, calls, tableId) => calls.map((call) => ({ ...call, pool: pool.name, tableId }));
  const running = snapshot.pools.flatMap((pool) => inPool(pool, pool.running, RUNNING)).sort((a, b) => b.ageMillis - a.ageMillis);
  const groups = snapshot.pools.flatMap((pool) => pool.waiting.map((group) => {
    const id = `Waiting for ${REASONS[group.reason][0]} on ${pool.name}`;
    const calls = inPool(pool, group.oldest, id).map((call) => ({ ...call, planned: PLANNED.includes(group.reason) }));
    return { ...group, id, pool, calls };
  }));
  const byId = new Map([...groups.flatMap((group) => group.calls), ...running].map((call) => [call.id, call]));
  const active = snapshot.pools.reduce((sum, pool) => sum + pool.stats.active, 0);

  return [
    heading('Now', 'What is running and what waits for what, the oldest first.'),
    card({ title: RUNNING, badges: badge(count(running.length)), summary: active > 100 && `of ${count(active)}` },
      running.length > 0
        ? callTable(RUNNING, running, byId, 10)
        : empty('now', 'Nothing is running', 'Calls that take only moments are seldom caught here.')),
    groups.map((group) => waitingCard(group, byId)),
    groups.length === 0 && card({ title: 'Waiting', badges: badge('0') },
      empty('good', 'Nothing is waiting', 'No call waits for a worker, a key, a limit, a retry, a batch or a stage.')),
  ];
}

function waitingCard({ id, pool, reason, count: total, calls }, byId) {
  const [what, why] = REASONS[reason];
  const cause = reason === 'WORKER' && pool.paused ? 'The pool is paused.' : why;
  const part = total > calls.length && calls.length > 0 ? ` Here are the oldest ${plural(calls.length, 'call')}.` : '';
  return card({ key: id, title: `Waiting for ${what}`, badges: badge(`${count(total)} on ${pool.name}`), summary: cause + part },
    calls.length > 0 && callTable(id, calls, byId, 5));
}

function callTable(id, rows, byId, limit) {
  const isLong = (call) => call.ageMillis >= LONG_MILLIS && !call.planned;
  const columns = [
    { title: 'Call', cell: (call) => named(call.method, call.thread && `on ${call.pool}, thread ${call.thread}`) },
    { title: 'Age', cell: (call) => h('span.value', { 'data-tone': isLong(call) && 'warn' }, age(call.ageMillis)) },
    { title: 'Key', cell: (call) => call.key && h('code', null, call.key) },
    { title: 'Waits for', cell: (call) => call.waitsFor && awaited(byId.get(call.waitsFor)) },
  ];
  const tools = (call) => [
    call.thread && button('Stack', () => showStack(call), { about: `of ${call.method}`, disabled: isLost() }),
    call.cancellable && changeButton('Cancel', () => cancelCall(call), { about: `this call of ${call.method}`, tone: 'bad' }),
  ];
  return h('div.calls', null, table({ id, columns, rows, key: (call) => call.id, tools, limit }));
}

function awaited(call) {
  if (!call) {
    return note('a call that is not listed');
  }
  return [
    h('button.link', { type: 'button', onclick: () => showRow(call.tableId, call.id) }, call.method),
    note(`${call.tableId.replace('their', 'its').replace(/^./, (first) => first.toLowerCase())}, ${age(call.ageMillis)}`),
  ];
}
