// Light or dark: the system's choice, until the user makes another.
import { update } from './state.js';

const THEME = 'bobbin-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (systemIsDark.matches ? 'dark' : 'light');

export function followTheme() {
  systemIsDark.addEventListener('change', apply);
  apply();
}

export function otherTheme() {
  return document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
}

export function switchTheme() {
  if (otherTheme() === systemTheme()) {
    localStorage.removeItem(THEME);
  } else {
    localStorage.setItem(THEME, otherTheme());
  }
  apply();
}

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? systemTheme();
  update();
}
