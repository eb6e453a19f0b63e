// Whether all is well, and the charts of each pool.
import { pausePool, resumePool, showTrace } from '../js/actions.js';
import { chart } from '../js/chart.js';
import { h } from '../js/dom.js';
import { age, compact, count, duration, plural, rate } from '../js/format.js';
import { health } from '../js/health.js';
import { RECENT_SECONDS, pointsOf, recentOfPool, waitingIn } from '../js/history.js';
import { icon } from '../js/icons.js';
import { poolSettingsButton } from '../js/settings.js';
import { badge, button, card, changeButton, tile } from '../js/widgets.js';

const UNBOUNDED = 2 ** 31 - 1;

const ALARMS = {
  QUEUE: 'Long queue',
  REFUSALS: 'Rejecting calls',
  SLOW_TASK: 'Slow task',
  STALL: 'Stalled',
  UNCLAIMED: 'Unclaimed durable calls',
  CIRCUIT_OPEN: 'Circuit breaker open',
};

const line = (field, label, tone) => ({ field, label, tone });

const CHARTS = [
  {
    title: 'Throughput',
    lines: [line('succeeded', 'succeeded', 'accent'), line('failed', 'failed', 'bad')],
    format: rate,
    axisFormat: compact,
    least: 2,
  },
  {
    title: 'Backlog',
    lines: [line('waiting', 'waiting', 'accent'), line('forWorker', 'for a worker', 'second')],
    format: compact,
    axisFormat: compact,
    least: 2,
  },
  {
    title: 'Threads',
    lines: [line('busy', 'busy', 'accent'), line('threads', 'alive', 'second')],
    format: count,
    axisFormat: compact,
    least: 2,
    steps: true,
  },
  {
    title: 'Waiting time',
    lines: [line('waited', 'mean', 'accent'), line('oldest', 'oldest', 'second')],
    format: duration,
    axisFormat: (millis) => (millis < 600_000 ? inOneUnit(millis) : `${compact(millis / 60_000)} min`),
    least: 2,
  },
];

const inOneUnit = (millis) => (millis < 1000 ? duration(millis) : `${compact(millis / 1000)} s`);

export function overview(state) {
  const { pools, alarms } = state.snapshot;
  // Pools in trouble come first, and those that have never been used last.
  const rank = (pool) => (alarms.some((alarm) => alarm.pool === pool.name) ? 0 : pool.stats.submitted > 0 ? 1 : 2);
  return [
    status(health(state), alarms),
    totals(pools),
    pools.toSorted((a, b) => rank(a) - rank(b)).map((pool) => poolCard(pool, alarms)),
  ];
}

function status({ tone, verdict, remarks }, alarms) {
  return h('section.card.status', { 'data-tone': tone },
    h('header', null,
      icon(tone),
      h('h1', { 'aria-live': 'polite' }, verdict),
      h('p', null, remarks.map(({ text, view }) => h(view ? 'a' : 'span', { href: view && `#/${view}` }, text)))),
    alarms.length > 0 && h('ul', null, alarms.map(alarmItem)));
}

function alarmItem(alarm) {
  const title = ALARMS[alarm.kind] ?? alarm.kind;
  return h('li', { key: `${alarm.pool} ${alarm.kind} ${alarm.tasks}` },
    h('div', null, h('span.name', null, title), ' ', badge(alarm.pool), h('p', null, alarm.message)),
    h('div.tools', null,
      alarm.stack.length > 0 && button('Stack', () => showTrace(title, 'Where it was when the alarm was raised.', alarm.stack)),
      alarm.kind === 'CIRCUIT_OPEN' && h('a.button', { href: '#/methods' }, 'See the methods'),
      alarm.kind === 'UNCLAIMED' && h('a.button', { href: '#/durable' }, 'See the backlog'),
      alarm.kind !== 'CIRCUIT_OPEN' && alarm.kind !== 'UNCLAIMED' && h('a.button', { href: '#/now' }, 'See the calls')));
}

function totals(pools) {
  const sum = (figure) => pools.reduce((total, pool) => total + figure(pool), 0);
  const failed = sum((pool) => recentOfPool(pool.name).failed);
  const waiting = sum(waitingIn);
  const oldest = Math.max(0, ...pools.flatMap((pool) => pool.waiting).map((group) => group.oldest[0]?.ageMillis ?? 0));
  return h('dl.tiles', null,
    tile('Succeeded', rate(sum((pool) => recentOfPool(pool.name).succeeded)), `over the last ${RECENT_SECONDS} s`),
    tile('Failed', rate(failed), 'or timed out, or rejected', failed > 0 && 'bad'),
    tile('Running', count(sum((pool) => pool.stats.active)), `on ${plural(sum((pool) => pool.stats.threads), 'thread')}`),
    tile('Waiting', count(waiting), waiting > 0 ? `the oldest for ${age(oldest)}` : 'no backlog'));
}

function poolCard(pool, alarms) {
  const raised = alarms.filter((alarm) => alarm.pool === pool.name).length;
  const threads = pool.maxThreads < UNBOUNDED ? `Up to ${plural(pool.maxThreads, 'thread')}` : 'Unbounded threads';
  const queue = pool.queueCapacity < UNBOUNDED ? `queue of ${count(pool.queueCapacity)}` : 'unbounded queue';
  const about = `the pool ${pool.name}`;
  const disabled = pool.state !== 'RUNNING';
  return card({
    key: `Pool ${pool.name}`,
    title: pool.name,
    badges: [
      raised > 0 && badge(plural(raised, 'alarm'), 'bad'),
      pool.paused && badge('Paused', 'warn'),
      disabled && badge(pool.state === 'TERMINATED' ? 'Terminated' : 'Shutting down', 'warn'),
    ],
    summary: `${threads} · ${queue} · ${plural(pool.stats.submitted, 'call')} so far`,
    tools: [
      pool.paused
        ? changeButton('Resume', () => resumePool(pool), { symbol: 'play', about })
        : changeButton('Pause', () => pausePool(pool), { symbol: 'pause', about, disabled }),
      poolSettingsButton(pool),
    ],
  }, h('div.charts', null, CHARTS.map((model) => chart({ ...model, points: pointsOf(pool.name) }))));
}
