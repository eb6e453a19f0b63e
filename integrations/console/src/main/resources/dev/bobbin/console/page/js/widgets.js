// The small parts that the views share. A tone is 'good', 'warn', 'bad' or 'accent'.
import { h } from './dom.js';
import { fullTime, relative } from './format.js';
import { icon } from './icons.js';
import { state } from './state.js';

export const badge = (text, tone) => h('span.badge', { 'data-tone': tone }, text);
export const note = (...text) => h('span.note', null, text);

/** A name, which wraps after a dot if it must, with an optional line under it. */
export function named(name, detail) {
  return [h('span.name', null, name.split(/(?<=\.)/).map((part) => [part, h('wbr')])), detail && note(detail)];
}

/** `about` tells a screen reader which row's button this is. */
export function button(label, onclick, { symbol, about, tone, disabled } = {}) {
  const props = { type: 'button', onclick, disabled, 'data-tone': tone, 'aria-label': about && `${label} ${about}` };
  return h('button.button', props, symbol && icon(symbol), label);
}

/** A button that is there only if changes are allowed. */
export function changeButton(label, onclick, options) {
  return state.console.allowChanges && button(label, onclick, { ...options, disabled: options.disabled || isLost() });
}

export const isLost = () => state.connection === 'lost';

export function heading(title, explanation, ...tools) {
  return h('div.heading', null, h('div', null, h('h1', null, title), h('p', null, explanation)), tools);
}

export function card({ key, title, badges, summary, tools }, ...body) {
  return h('section.card', { key: key ?? title, 'aria-label': key ?? title },
    h('header', null,
      h('h2', null, title),
      badges,
      h('p', null, summary),
      h('div.tools', null, tools)),
    body);
}

export function tile(label, value, detail, tone) {
  return h('div.tile', { 'data-tone': tone }, h('dt', null, label), h('dd.figure', null, value), h('dd.note', null, detail));
}

export function empty(symbol, title, explanation) {
  return h('div.empty', null, icon(symbol), h('p.name', null, title), h('p', null, explanation));
}

export function notice(tone, symbol, title, text) {
  return h('div.notice', { 'data-tone': tone, role: 'alert' }, icon(symbol), h('p', null, h('strong', null, title), ' ', text));
}

export function time(instant) {
  return h('time', { datetime: instant, title: fullTime(instant) }, relative(instant, state.snapshot.taken));
}

const PLUMBING = /^\s*(at )?(\S*\/)?(java|jdk|sun|dev\.bobbin\.runtime)\.[^\s:]*\(|^\s*\.\.\. \d+/;

/** The frames of the JDK and of Bobbin are dimmed, so that the application's stand out. */
export function stackTrace(lines) {
  return h('pre.stack', { tabindex: 0, role: 'group', 'aria-label': 'Stack trace' },
    lines.map((line) => h('span', { 'data-dim': PLUMBING.test(line) }, line)));
}
