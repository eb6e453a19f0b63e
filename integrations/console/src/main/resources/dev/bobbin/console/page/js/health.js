// Decides whether all is well. An alarm is bad; what deserves a look without one is a warning.
import { plural } from './format.js';
import { recentOfPool } from './history.js';

const RECENT_MILLIS = 60_000;

export function isRecent(failure, snapshot) {
  return Date.parse(snapshot.taken) - Date.parse(failure.last) < RECENT_MILLIS;
}

export function health({ connection, snapshot, durable, durableProblem }) {
  const paused = snapshot.pools.filter((pool) => pool.paused).map((pool) => pool.name);
  const failing = new Set(snapshot.failures.filter((it) => isRecent(it, snapshot)).map((it) => it.method));
  const losing = snapshot.pools.filter((pool) => recentOfPool(pool.name).failed > 0).map((pool) => pool.name);
  const dead = durable?.backlog.dead ?? 0;
  const remarks = [
    snapshot.closing && { text: 'Bobbin is closing.', view: 'now' },
    paused.length > 0 && { text: `Paused: ${paused.join(', ')}.` },
    failing.size > 0 && { text: `${plural(failing.size, 'method')} failed in the last minute.`, view: 'failures' },
    failing.size === 0 && losing.length > 0 && { text: `Calls are failing or being rejected on ${losing.join(', ')}.` },
    dead > 0 && { text: `${plural(dead, 'dead call')}.`, view: 'durable' },
    durableProblem && { text: 'The database of durable calls cannot be read.', view: 'durable' },
  ].filter(Boolean);

  if (snapshot.alarms.length > 0) {
    return { tone: 'bad', verdict: plural(snapshot.alarms.length, 'alarm'), remarks };
  }
  if (connection === 'lost') {
    return { tone: 'warn', verdict: 'No alarms when last heard from', remarks };
  }
  return remarks.length > 0
    ? { tone: 'warn', verdict: 'No alarms, but worth a look', remarks }
    : { tone: 'good', verdict: 'All is well', remarks: [{ text: 'No alarms, and no calls are failing.' }] };
}
