// Recent failures, grouped by method and exception.
import { h } from '../js/dom.js';
import { count, simpleName } from '../js/format.js';
import { isRecent } from '../js/health.js';
import { icon } from '../js/icons.js';
import { badge, empty, heading, note, stackTrace, time } from '../js/widgets.js';

const keyOf = (group) => `${group.method} ${group.type} ${group.pool}`;

export function failures({ snapshot }) {
  // Groups that keep failing would trade places every second, so those of the last minute go by name.
  const recent = snapshot.failures.filter((group) => isRecent(group, snapshot));
  const earlier = snapshot.failures.filter((group) => !isRecent(group, snapshot));
  recent.sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return [
    heading('Failures', 'Failed calls and attempts, by method and exception. Open one for a recent stack trace.'),
    h('section.card', null, snapshot.failures.length > 0
      ? [recent.map((group) => failure(group, 'bad')), earlier.map((group) => failure(group))]
      : empty('good', 'No failures', 'From now on, each call that fails or times out appears here, with its stack trace.')),
  ];
}

function failure(group, tone) {
  return h('details.failure', { key: keyOf(group) },
    h('summary', null,
      icon('chevron'),
      h('div.what', null,
        h('span.name', { title: group.type }, simpleName(group.type)),
        ' ',
        note(`in ${group.method} on ${group.pool}`),
        h('p', null, group.message)),
      h('div.when', null, badge(`${count(group.count)} ×`, tone), note(time(group.last)))),
    stackTrace(group.stack));
}
