// Turns the snapshots' totals into rates and means. The server keeps no history, so this starts when the page opens.

export const KEPT_SECONDS = 300;
export const RECENT_SECONDS = 10;

/** A longer break, as while the tab was hidden, is a gap in the charts. */
const GAP_SECONDS = 5;

/** Two snapshots that are closer than this would give a wild rate. */
const MIN_STEP_SECONDS = 0.4;

let recent = [];
let points = new Map();

export function record(snapshot) {
  const sample = {
    time: Date.parse(snapshot.taken) / 1000,
    pools: new Map(snapshot.pools.map((pool) => [pool.name, pool])),
    methods: new Map(snapshot.methods.map((method) => [method.id, method])),
  };
  if (recent.length > 0 && hasRestarted(recent.at(-1), sample)) {
    recent = [];
    points = new Map();
  }
  const previous = recent.at(-1);
  const seconds = previous ? sample.time - previous.time : Infinity;
  if (seconds < MIN_STEP_SECONDS) {
    return;
  }
  const follows = seconds <= GAP_SECONDS;
  for (const pool of snapshot.pools) {
    const kept = pointsOf(pool.name).filter((point) => point.time > sample.time - KEPT_SECONDS);
    const gap = follows ? [] : [{ time: sample.time - MIN_STEP_SECONDS / 2 }];
    const before = follows ? previous.pools.get(pool.name) : undefined;
    const point = { time: sample.time, ...levels(pool), ...(before && flows(before, pool, seconds)) };
    points.set(pool.name, [...kept, ...gap, point]);
  }
  recent = [...recent.filter((it) => follows && sample.time - it.time < RECENT_SECONDS + 0.5), sample];
}

/** One point for each second. A figure that is not known for it is undefined. */
export function pointsOf(poolName) {
  return points.get(poolName) ?? [];
}

/** The rates and means of a pool over the last few seconds. */
export function recentOfPool(name) {
  return recentOf('pools', name, flows);
}

/** The same for a method. */
export function recentOfMethod(id) {
  return recentOf('methods', id, (before, now, seconds) => ({
    calls: (now.calls - before.calls) / seconds,
    failures: (now.failures - before.failures) / seconds,
    retries: now.stats && before.stats && (now.stats.retries - before.stats.retries) / seconds,
    ...means(before.timings, now.timings),
  }));
}

export function waitingIn(pool) {
  return pool.waiting.reduce((sum, group) => sum + group.count, 0);
}

function recentOf(kind, key, compare) {
  const samples = recent.filter((sample) => sample[kind].has(key));
  const [first, last] = [samples[0], samples.at(-1)];
  return first === last ? {} : compare(first[kind].get(key), last[kind].get(key), last.time - first.time);
}

function levels(pool) {
  return {
    waiting: waitingIn(pool),
    forWorker: pool.waiting.find((group) => group.reason === 'WORKER')?.count ?? 0,
    oldest: Math.max(0, ...pool.waiting.map((group) => group.oldest[0]?.ageMillis ?? 0)),
    threads: pool.stats.threads,
    busy: pool.stats.active,
  };
}

function flows(before, now, seconds) {
  const lost = (stats) => stats.failed + stats.timedOut + stats.rejected + stats.discarded;
  return {
    // Totals are read while the pool runs, so one may seem to step back.
    succeeded: Math.max(0, now.stats.succeeded - before.stats.succeeded) / seconds,
    failed: Math.max(0, lost(now.stats) - lost(before.stats)) / seconds,
    ...means(before.timings, now.timings),
  };
}

function means(before, now) {
  const count = now.count - before.count;
  return count > 0
    ? { waited: (now.waitedMillis - before.waitedMillis) / count, ran: (now.ranMillis - before.ranMillis) / count }
    : {};
}

function hasRestarted(previous, sample) {
  const fell = (pool) => pool.stats.submitted < (previous.pools.get(pool.name)?.stats.submitted ?? 0) / 2;
  return sample.time < previous.time || [...sample.pools.values()].some(fell);
}
