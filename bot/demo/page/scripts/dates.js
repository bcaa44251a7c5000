// Unix times, as the reader's own time zone and the page's language put them.

const HOURS = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
// The letters of a `date_time` entity's format.
const PARTS = {
  w: { weekday: "long" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: HOURS,
  T: { ...HOURS, second: "2-digit" },
};

export function hourOf(time) {
  return new Date(time * 1000).toLocaleTimeString(document.documentElement.lang, HOURS);
}

export function dayOf(time) {
  const day = written(time, { weekday: "long", day: "numeric", month: "long" });
  return day[0].toUpperCase() + day.slice(1);
}

export function isSameDay(one, other) {
  return new Date(one * 1000).toDateString() === new Date(other * 1000).toDateString();
}

/** What replaces a `date_time` entity's text. With no format, or a relative one, the text stays. */
export function inOwnZone({ unix_time: time, date_time_format: format = "" }) {
  const parts = [...format].map((letter) => PARTS[letter]).filter(Boolean);
  return parts.length ? written(time, Object.assign({}, ...parts)) : null;
}

function written(time, style) {
  return new Date(time * 1000).toLocaleString(document.documentElement.lang, style);
}
