// Asks for a snapshot once a second, except while the tab is hidden or frozen.
import { get, hasToken } from './api.js';
import { record } from './history.js';
import { state, update } from './state.js';

const PERIOD_MILLIS = 1000;
const DURABLE_PERIOD_MILLIS = 5000;

let timer;
let round = 0;
let durableRound = 0;
let durableDue = 0;

/** Asks now, and goes on from there. An answer to an earlier question is dropped. */
export async function refresh() {
  const mine = ++round;
  clearTimeout(timer);
  if (!hasToken()) {
    update({ connection: 'locked', problem: '' });
    return;
  }
  if (document.hidden || state.frozen) {
    return;
  }
  const changes = await ask();
  if (mine !== round) {
    return;
  }
  if (changes.connection !== 'locked') {
    // On the second, so that all open tabs ask at once and share one snapshot.
    timer = setTimeout(refresh, PERIOD_MILLIS - (Date.now() % PERIOD_MILLIS));
  }
  if (changes.connection === 'live') {
    record(changes.snapshot);
    if (changes.console.durable && performance.now() >= durableDue) {
      refreshDurable();
    }
  }
  update(changes);
}

/** Shows the effect of a change at once, also on a page that was frozen. */
export function refreshAfterChange() {
  durableDue = 0;
  setFrozen(false);
}

export function setFrozen(frozen) {
  update({ frozen });
  refresh();
}

async function ask() {
  try {
    // What answers after a break may be a new process, with other options.
    const about = state.connection === 'live' ? state.console : await get('console');
    return { connection: 'live', problem: '', console: about, snapshot: await get('snapshot') };
  } catch (error) {
    return error.status === 401
      ? { connection: 'locked', problem: 'That token is not the right one. A random token changes with each start.' }
      : { connection: 'lost', problem: error.message };
  }
}

/** Apart from the snapshot, so that a slow database does not hold the rest of the page up. */
async function refreshDurable() {
  const mine = ++durableRound;
  durableDue = Infinity;
  const changes = await get('durable').then(
    (durable) => ({ durable, durableProblem: '' }),
    (error) => ({ durableProblem: error.message }),
  );
  if (mine === durableRound) {
    durableDue = Math.min(durableDue, performance.now() + DURABLE_PERIOD_MILLIS);
    update(changes);
  }
}
