// Modal dialogs and passing messages. The browser's <dialog> keeps the focus inside, closes on Escape, and gives it back.
import { h, render } from './dom.js';
import { icon } from './icons.js';
import { button, notice } from './widgets.js';

const TOAST_MILLIS = { good: 4000, bad: 10_000 };

/**
 * Opens a dialog. With `submit`, it is a form: `submit.run(fields)` is awaited, and if that throws, the dialog stays
 * and shows the message.
 */
export function openDialog({ title, explanation, body, wide, closeLabel = 'Close', submit }) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) {
      return;
    }
    busy = true;
    draw();
    try {
      await submit.run(Object.fromEntries(new FormData(event.target)));
      dialog.close();
    } catch (error) {
      busy = false;
      draw(error.message);
    }
  }

  function draw(problem) {
    render(dialog, h('form', { onsubmit, 'aria-busy': String(busy) },
      h('header', null, h('h2', null, title), h('p', null, explanation)),
      body && h('div.body', null, body),
      problem && notice('bad', 'warn', '', problem),
      h('footer', null,
        button(closeLabel, () => dialog.close()),
        submit && h('button.button.primary', { 'data-tone': submit.tone ?? 'accent' }, submit.label))));
  }

  dialog.classList.toggle('wide', Boolean(wide));
  dialog.setAttribute('aria-label', title);
  dialog.addEventListener('close', () => dialog.remove());
  draw();
  dialog.showModal();
}

export function toast(tone, text) {
  const element = document.getElementById('toasts').appendChild(document.createElement('div'));
  render(element, h('p.toast', { 'data-tone': tone }, icon(tone), text));
  setTimeout(() => element.remove(), TOAST_MILLIS[tone]);
}
