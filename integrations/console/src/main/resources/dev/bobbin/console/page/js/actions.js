// What the buttons do. Whatever destroys work asks first, with the focus on the button that keeps it.
import { get, post } from './api.js';
import { openDialog, toast } from './dialog.js';
import { refreshAfterChange } from './feed.js';
import { state } from './state.js';
import { stackTrace } from './widgets.js';

/** Makes a change and says so, or throws with the server's message. */
export async function change(path, fields, done) {
  try {
    await post(path, fields);
    toast('good', done);
  } finally {
    refreshAfterChange();
  }
}

const report = (error) => toast('bad', error.message);

export function pausePool({ name }) {
  change('pools/pause', { name }, `Paused ${name}. Its calls wait until you resume it.`).catch(report);
}

export function resumePool({ name }) {
  change('pools/resume', { name }, `Resumed ${name}.`).catch(report);
}

export function runJob({ id, name }) {
  change('jobs/run', { id }, `Started ${name}.`).catch(report);
}

export function switchJob({ name, enabled, enabledKey }) {
  change('settings', { [enabledKey]: !enabled }, `${enabled ? 'Disabled' : 'Enabled'} ${name}.`).catch(report);
}

export function retryDeadCall({ id, method }) {
  change('durable/retry', { id }, `The call of ${method} is due again.`).catch(report);
}

export function cancelCall({ id, method, thread, key }) {
  const effects = [
    thread ? `It is interrupted on ${thread}.` : 'It will not go on.',
    key && `The next call with the key ${key} may then start.`,
    'This cannot be undone.',
    state.console.durable && 'A durable call stays in the database, and loses only this attempt.',
  ];
  openDialog({
    title: `Cancel this call of ${method}?`,
    explanation: effects.filter(Boolean).join(' '),
    closeLabel: 'Keep it',
    submit: { label: 'Cancel the call', tone: 'bad', run: () => change('calls/cancel', { id }, `Cancelled a call of ${method}.`) },
  });
}

export function deleteDeadCall({ id, method }) {
  openDialog({
    title: `Delete this dead call of ${method}?`,
    explanation: `The call ${id} is removed from the database with its arguments, and will never run. This cannot be undone.`,
    closeLabel: 'Keep it',
    submit: { label: 'Delete the call', tone: 'bad', run: () => change('durable/delete', { id }, `Deleted a call of ${method}.`) },
  });
}

export function showStack({ id, method, thread }) {
  get(`calls/stack?id=${encodeURIComponent(id)}`).then(
    ({ stack }) => showTrace(method, `Where it was on ${thread} when you asked.`, stack),
    report,
  );
}

export function showTrace(title, explanation, lines) {
  openDialog({ title, explanation, body: stackTrace(lines), wide: true });
}
