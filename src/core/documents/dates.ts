const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

function isoDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : null;
}

/** Every date, as YYYY-MM-DD, that the text could mean: none, one, or two when day and month could swap. */
export function readDate(text: string): string[] {
  const readings = (...dates: (string | null)[]): string[] => [...new Set(dates.filter((date) => date !== null))];
  const month = (name = ''): number => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  const plain = text.replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b|,/gi, ' ');

  let match = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(plain);
  if (match) return readings(isoDate(Number(match[1]), Number(match[2]), Number(match[3])));
  match = /\b(\d\d?)[\s.-]+([a-z]{3,9})[\s.-]+(\d{4})\b/i.exec(plain);
  if (match) return readings(isoDate(Number(match[3]), month(match[2]), Number(match[1])));
  match = /\b([a-z]{3,9})\.?\s+(?:(\d\d?)\s+)?(\d{4})\b/i.exec(plain);
  if (match) return readings(isoDate(Number(match[3]), month(match[1]), Number(match[2] ?? 1)));
  match = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b/.exec(plain);
  if (!match) return [];
  const [first, second, year] = [Number(match[1]), Number(match[2]), Number(match[3])];
  return readings(isoDate(year, first, second), isoDate(year, second, first));
}

/** Today in the reader's own time zone, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
