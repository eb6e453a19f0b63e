// The shortcuts: a digit opens that view, and a slash searches the methods.
import { views } from './shell.js';
import { update } from './state.js';

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest('input, dialog')) {
    return;
  }
  const view = views()[Number(event.key) - 1];
  if (view) {
    location.hash = `#/${view.id}`;
  } else if (event.key === '/') {
    event.preventDefault();
    location.hash = '#/methods';
    update({ view: 'methods' });
    document.querySelector('input[type=search]')?.select();
  }
}
