const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const MAX_SPELT_NUMBER = 3_999;

function roman(value: number): string {
  const [numeral, worth] = NUMERALS.find(([, worth]) => worth <= value) ?? [];
  return numeral && worth ? numeral + roman(value - worth) : '';
}

/** A list's number in a format as Word names it, such as `lowerRoman`. */
export function spell(value: number, format = 'decimal'): string {
  if (format === 'none') return '';
  if (format === 'decimalZero') return String(value).padStart(2, '0');
  if (!/^(lower|upper)(Letter|Roman)$/.test(format) || !(value >= 1 && value <= MAX_SPELT_NUMBER)) return String(value);
  const spelt = format.endsWith('Roman')
    ? roman(value)
    : String.fromCharCode(97 + ((value - 1) % 26)).repeat(Math.ceil(value / 26));
  return format.startsWith('upper') ? spelt.toUpperCase() : spelt;
}
