// Line icons on a grid of 24.
import { h } from './dom.js';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z';

const PATHS = {
  overview: 'M3 13h4l3-8 4 14 3-6h4',
  methods: 'M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01',
  now: `${RING}M12 7v5l3 2`,
  jobs: 'M5 5h14a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM4 10h16M8 3v4M16 3v4',
  failures: `${RING}M9 9l6 6M15 9l-6 6`,
  durable: 'M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0',
  good: `${RING}M8 12.5l3 3 5-6`,
  warn: `${RING}M12 7.5v5M12 16h.01`,
  bad: 'M12 4 2.5 20h19zM12 10v4M12 17h.01',
  lock: 'M6 11h12a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1zM8 11V8a4 4 0 0 1 8 0v3',
  offline: 'M3 3l18 18M2 9a15 15 0 0 1 3-2.2M10 5.1A15 15 0 0 1 22 9M5.5 12.5A10 10 0 0 1 9 10.5M15 10.5a10 10 0 0 1 3.5 2M9 16a5 5 0 0 1 6 0M12 19.5h.01',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l4 4',
  pause: 'M9 6v12M15 6v12',
  play: 'M8 5.5v13l11-6.5z',
  settings: 'M4 8h9M17 8h3M4 16h3M11 16h9M15 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4z',
  light: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 3v1M12 20v1M3 12h1M20 12h1M5.6 5.6l.7.7M17.7 17.7l.7.7M5.6 18.4l.7-.7M17.7 6.3l.7-.7',
  dark: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z',
  chevron: 'M9 6l6 6-6 6',
};

export function icon(name) {
  return h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, h('path', { d: PATHS[name] }));
}
