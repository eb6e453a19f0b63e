// All that the page is drawn from.

export const state = {
  /** 'connecting', 'live', 'lost', or 'locked' while the token is missing or wrong. */
  connection: 'connecting',
  /** Why the connection is lost or locked. */
  problem: '',
  /** Whether the user has stopped the updates, to read in peace. */
  frozen: false,
  view: '',
  search: '',
  /** The latest answers of api/console, api/snapshot and api/durable. */
  console: null,
  snapshot: null,
  durable: null,
  durableProblem: '',
};

let draw = () => {};

export function onUpdate(listener) {
  draw = listener;
}

/** Changes the state, and draws the page again. */
export function update(changes = {}) {
  Object.assign(state, changes);
  draw();
}
