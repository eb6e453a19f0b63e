// Figures as people read them. What is not known is a dash.

export const UNKNOWN = '–';

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const small = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' });

const toSeconds = (millis) => Math.round(millis / 1000) * 1000;
const known = (format) => (value) => (Number.isFinite(value) ? format(value) : UNKNOWN);

export const count = known((value) => (value < 1e6 ? whole : short).format(value));
export const compact = known((value) => (value < 10 ? small : value < 1000 ? whole : short).format(value));
export const rate = known((value) => `${compact(value)}/s`);

export const duration = known((millis) => {
  if (millis <= 0) return '0';
  if (millis < 0.9995) return `${compact(millis * 1000)} µs`;
  if (millis < 999.5) return `${compact(millis)} ms`;
  if (millis < 59_500) return `${compact(millis / 1000)} s`;
  const seconds = Math.round(millis / 1000);
  if (seconds < 3600) return inTwoUnits(seconds, 60, 'min', 's');
  if (seconds < 86_400) return inTwoUnits(Math.floor(seconds / 60), 60, 'h', 'min');
  return inTwoUnits(Math.floor(seconds / 3600), 24, 'd', 'h');
});

/** For the age of a call, which is only known to a few tenths of a second. */
export const age = known((millis) => (millis < 1000 ? '< 1 s' : duration(toSeconds(millis))));

export const clock = (instant) => timeOfDay.format(new Date(instant));
export const fullTime = (instant) => dateAndTime.format(toSeconds(Date.parse(instant)));

/** Both instants are the server's, so the browser's clock may be wrong. */
export function relative(instant, now) {
  const millis = Date.parse(instant) - Date.parse(now);
  if (Math.abs(millis) < 1000) return millis > 0 ? 'in < 1 s' : 'just now';
  return millis > 0 ? `in ${age(millis)}` : `${age(-millis)} ago`;
}

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const simpleName = (className) => className.slice(className.lastIndexOf('.') + 1);

function inTwoUnits(amount, perLarge, large, rest) {
  const first = `${Math.floor(amount / perLarge)} ${large}`;
  return amount % perLarge === 0 ? first : `${first} ${amount % perLarge} ${rest}`;
}
