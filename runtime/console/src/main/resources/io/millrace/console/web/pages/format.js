// Figures as people read them. What is not known is a dash.

const WHOLE = new Intl.NumberFormat('en');
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const FINE = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

const orDash = (format) => (value) => (value === null || value === undefined ? '–' : format(value));

export const whole = orDash(WHOLE.format);

export const short = SHORT.format;

export const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? '' : 's'}`;

export const rate = orDash((perSecond) => `${(perSecond < 100 ? FINE : SHORT).format(perSecond)}/s`);

export const size = orDash((bytes) => {
  const unit = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${FINE.format(bytes / 1024 ** unit)} ${UNITS[unit]}`;
});

export const duration = orDash((millis) => {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  const seconds = Math.floor(millis / 1000);
  if (seconds < 60) return `${FINE.format(millis / 1000)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} m ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} m`;
});

/** In the browser's zone, with the day unless it is today. */
export const time = orDash((moment) => {
  const date = new Date(moment);
  const day = date.toDateString() === new Date().toDateString()
    ? ''
    : `${date.toLocaleDateString('en', { month: 'short', day: 'numeric' })} `;
  return day + date.toLocaleTimeString('en-GB');
});

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const clip = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);
