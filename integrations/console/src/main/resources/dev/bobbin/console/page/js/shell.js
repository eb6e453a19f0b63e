// What surrounds every view: the bar, the tabs, and word of the connection.
import { durable } from '../views/durable.js';
import { failures } from '../views/failures.js';
import { jobs } from '../views/jobs.js';
import { methods } from '../views/methods.js';
import { now } from '../views/now.js';
import { overview } from '../views/overview.js';
import { signIn } from '../views/sign-in.js';
import { h } from './dom.js';
import { setFrozen } from './feed.js';
import { clock, compact } from './format.js';
import { isRecent } from './health.js';
import { icon } from './icons.js';
import { state } from './state.js';
import { otherTheme, switchTheme } from './theme.js';
import { badge, empty, isLost, notice } from './widgets.js';

const VIEWS = [
  { id: 'overview', label: 'Overview', draw: overview, trouble: ({ snapshot }) => snapshot.alarms.length },
  { id: 'methods', label: 'Methods', draw: methods },
  { id: 'now', label: 'Now', draw: now },
  { id: 'jobs', label: 'Jobs', draw: jobs, trouble: ({ snapshot }) => snapshot.jobs.filter((it) => it.lastFailure).length },
  {
    id: 'failures',
    label: 'Failures',
    draw: failures,
    trouble: ({ snapshot }) => snapshot.failures.filter((it) => isRecent(it, snapshot)).length,
  },
  { id: 'durable', label: 'Durable', draw: durable, trouble: (it) => it.durable?.backlog.dead },
];

const CONNECTIONS = {
  connecting: ['Connecting'],
  live: ['Live', 'good'],
  frozen: ['Frozen', 'warn'],
  lost: ['Disconnected', 'bad'],
  locked: ['Locked'],
};

const hasData = () => state.snapshot !== null && state.connection !== 'locked';
const currentView = () => views().find((view) => view.id === state.view) ?? VIEWS[0];

export function views() {
  return VIEWS.filter((view) => view.id !== 'durable' || state.console?.durable);
}

export function title() {
  const alarms = hasData() && state.snapshot.alarms.length;
  const lead = isLost() ? 'Disconnected · ' : alarms ? `(${alarms}) ` : '';
  return `${lead}${hasData() ? `${currentView().label} · ` : ''}Bobbin`;
}

export function shell() {
  return [
    h('button.button.skip', { onclick: () => document.querySelector('main').focus() }, 'Skip to the content'),
    h('header.bar', null, h('div.page', null,
      h('a.brand', { href: '#/overview' }, h('img', { src: 'icon.svg', alt: '' }), 'Bobbin'),
      hasData() && h('nav', { 'aria-label': 'Views' }, views().map(tab)),
      controls())),
    h('main.page', { tabindex: -1 }, content()),
    hasData() && h('footer.page', null,
      h('span', null, `${location.host} · process ${state.console.pid} · Java ${state.console.java}`),
      h('span.keys', null, h('kbd', null, '1'), '–', h('kbd', null, views().length), ' views ', h('kbd', null, '/'), ' search')),
  ];
}

function tab(view) {
  const trouble = view.trouble?.(state);
  return h('a', { href: `#/${view.id}`, 'aria-current': view === currentView() && 'page' },
    icon(view.id), view.label, trouble > 0 && h('span.trouble', null, compact(trouble)));
}

function controls() {
  const [label, tone] = CONNECTIONS[state.frozen ? 'frozen' : state.connection];
  const tool = (symbol, name, onclick) => h('button.tool', { onclick, title: name, 'aria-label': name }, icon(symbol));
  return h('div.controls', null,
    hasData() && !isLost() && !state.console.allowChanges && badge('Read-only'),
    h('span.connection', { 'data-tone': tone, role: 'status' }, label),
    hasData() && (state.frozen
      ? tool('play', 'Update the page again', () => setFrozen(false))
      : tool('pause', 'Freeze the page', () => setFrozen(true))),
    tool(otherTheme(), `Switch to the ${otherTheme()} theme`, switchTheme));
}

function content() {
  if (state.connection === 'locked') {
    return signIn();
  }
  if (!state.snapshot) {
    return isLost() && empty('offline', 'No connection', `${state.problem} The page keeps trying.`);
  }
  const asOf = `This is how things stood at ${clock(state.snapshot.taken)}.`;
  return [
    isLost() && notice('bad', 'offline', 'Connection lost.', `${state.problem} ${asOf} The page keeps trying.`),
    state.frozen && notice('warn', 'pause', 'The page is frozen.', `${asOf} The application goes on.`),
    h('div.view', { key: currentView().id, 'data-stale': isLost() }, currentView().draw(state)),
  ];
}
