// The forms for the settings of a pool and a method. The values are Bobbin's to judge, so nothing is checked here.
import { change } from './actions.js';
import { openDialog } from './dialog.js';
import { h } from './dom.js';
import { state } from './state.js';
import { button, isLost } from './widgets.js';

const SIZES = ['core-threads', 'max-threads', 'queue-capacity'];

const GROUPS = { retry: 'Retry', limit: 'Limit', 'circuit-breaker': 'Circuit breaker', batched: 'Batches' };

export function poolSettingsButton(pool) {
  const groupOf = (name) => (SIZES.includes(name) ? 'Size' : name.endsWith('-alarm') ? 'Alarms' : 'Behaviour');
  return settingsButton({
    name: pool.name,
    title: `Pool ${pool.name}`,
    prefix: `bobbin.pool.${pool.name}.`,
    settings: { ...Object.fromEntries(SIZES.map((name) => [name, ''])), ...pool.settings },
    groupOf,
    blank: '',
  });
}

export function methodSettingsButton(method) {
  return settingsButton({
    name: method.name,
    title: method.name,
    prefix: method.settingsPrefix,
    settings: method.settings,
    groupOf: (name) => GROUPS[name.split('.')[0]] ?? 'General',
    blank: 'default',
    hint: ' Empty a field to go back to what the annotation says.',
  });
}

function settingsButton(form) {
  return button('Settings', () => open(form), { symbol: 'settings', about: `of ${form.name}`, disabled: isLost() });
}

function open({ name, title, prefix, settings, groupOf, blank, hint = '' }) {
  const editable = state.console.allowChanges;
  const groups = Map.groupBy(Object.keys(settings), groupOf);

  function run(fields) {
    const edited = Object.entries(fields).filter(([key, value]) => value.trim() !== settings[key]);
    const changes = Object.fromEntries(edited.map(([key, value]) => [prefix + key, value.trim() || blank]));
    return edited.length > 0 && change('settings', changes, `Changed the settings of ${name}.`);
  }

  const field = (key) => h('label', null, key.split('.').at(-1), h('input', {
    name: key,
    value: settings[key],
    placeholder: 'not set',
    readonly: !editable,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  }));

  openDialog({
    title,
    explanation: editable
      ? `Changes apply at once, and last until the application restarts.${hint}`
      : 'The settings in force. This console is read-only.',
    body: [...groups].map(([group, keys]) => h('fieldset', null, h('legend', null, group), keys.map(field))),
    submit: editable && { label: 'Apply', run },
  });
}
