// Asks for the token, when the address had none or a wrong one.
import { setToken } from '../js/api.js';
import { h } from '../js/dom.js';
import { refresh } from '../js/feed.js';
import { icon } from '../js/icons.js';
import { state } from '../js/state.js';
import { notice } from '../js/widgets.js';

function onsubmit(event) {
  event.preventDefault();
  setToken(event.target.elements.token.value);
  event.target.reset();
  refresh();
}

export function signIn() {
  return h('form.card.sign-in', { onsubmit },
    icon('lock'),
    h('h1', null, 'This console needs its token'),
    h('p', null, 'Open the address that the application logged when it started, or enter the token that it was given.'),
    state.problem && notice('bad', 'warn', '', state.problem),
    h('label', null, 'Token, or the whole address',
      h('input', { name: 'token', type: 'password', required: true, autofocus: true, autocomplete: 'off' })),
    h('button.button.primary', { 'data-tone': 'accent' }, 'Open the console'));
}
