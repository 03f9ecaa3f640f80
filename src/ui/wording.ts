import { splitHeadings } from '../core/documents/heading-path.ts';
// How numbers, sizes and dates read on the page.

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toLocaleString('en', { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`;
}

export function duration(milliseconds: number): string {
  return milliseconds < 999.5 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** Takes YYYY-MM-DD or a timestamp. The month is spelt out, so that no reader swaps it with the day. */
export function calendarDay(when: string | number): string {
  const date = new Date(typeof when === 'string' ? `${when}T12:00` : when);
  return date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year: 'numeric' });
}

export function age(time: number, now = Date.now()): string {
  const days = Math.floor((now - time) / 86_400_000);
  return days < 1 ? 'less than a day ago' : `${counted(days, 'day')} ago`;
}

/** Facts on one line, less those that are unknown. */
export function factLine(...facts: unknown[]): string {
  return facts.filter(Boolean).join(' · ');
}

export function breadcrumb(...steps: string[]): string {
  return steps.flatMap((step) => (step ? splitHeadings(step) : [])).join(' › ');
}

/** Whether `text` holds every word of a search. */
export function matchesSearch(text: string, search: string): boolean {
  const folded = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
