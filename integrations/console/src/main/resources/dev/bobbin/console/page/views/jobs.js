// The periodic jobs, with their last and next runs.
import { runJob, switchJob } from '../js/actions.js';
import { h } from '../js/dom.js';
import { duration, simpleName } from '../js/format.js';
import { methodSettingsButton } from '../js/settings.js';
import { table } from '../js/table.js';
import { badge, changeButton, empty, heading, named, note, time } from '../js/widgets.js';

const COLUMNS = [
  { title: 'Job', value: (job) => job.name, cell: (job) => named(job.name, `on ${job.pool}`) },
  { title: 'State', value: (job) => stateOf(job)[0], cell: (job) => badge(...stateOf(job)) },
  { title: 'Schedule', value: (job) => job.schedule, cell: (job) => h('code', null, job.schedule) },
  { title: 'Last run', value: (job) => instant(job.lastRun), cell: lastRun },
  { title: 'Next run', value: (job) => instant(job.nextRun), cell: (job) => job.nextRun && time(job.nextRun) },
];

const instant = (text) => text && Date.parse(text);

function stateOf(job) {
  if (job.running) return ['Running', 'accent'];
  if (!job.enabled) return ['Disabled', 'warn'];
  return job.lastFailure ? ['Failed', 'bad'] : ['Scheduled', 'good'];
}

function lastRun(job) {
  if (!job.lastRun) {
    return note('not yet');
  }
  const took = duration(job.lastDurationMillis);
  return [
    time(job.lastRun),
    note(job.lastFailure ? [h('a', { href: '#/failures' }, simpleName(job.lastFailure)), ` after ${took}`] : `took ${took}`),
  ];
}

export function jobs({ snapshot }) {
  const methods = new Map(snapshot.methods.map((method) => [`${method.settingsPrefix}enabled`, method]));
  const tools = (job) => [
    !job.durable && changeButton('Run now', () => runJob(job), { symbol: 'play', about: job.name }),
    job.enabledKey && changeButton(job.enabled ? 'Disable' : 'Enable', () => switchJob(job), { about: job.name }),
    methods.has(job.enabledKey) && methodSettingsButton(methods.get(job.enabledKey)),
  ];
  const rows = snapshot.jobs.toSorted((a, b) => a.name.localeCompare(b.name));
  return [
    heading('Jobs', 'The @Scheduled methods, and periodic tasks that were scheduled in code.'),
    h('section.card', null, rows.length > 0
      ? table({ id: 'Jobs', columns: COLUMNS, rows, key: (job) => job.id, tools })
      : empty('jobs', 'No jobs', 'A job appears here once its schedule has been started.')),
  ];
}
