// Node 20 decodes the label "windows-1252" as Latin-1, which turns € and curly quotes into control codes.
const WINDOWS_1252_HIGH = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';
const SAMPLE_BYTES = 4096;

function windows1252(bytes: Uint8Array): string {
  return new TextDecoder('latin1')
    .decode(bytes)
    .replace(/[\u0080-\u009f]/g, (control) => WINDOWS_1252_HIGH.charAt(control.charCodeAt(0) - 0x80));
}

/** By its byte-order mark, or else by the zero that accompanies each Latin letter. */
function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length / 4 || Math.min(even, odd) * 10 >= Math.max(even, odd)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function decodeAs(label: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function decode(bytes: Uint8Array, declared?: string): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  const lenient = new TextDecoder().decode(bytes);
  const faults = lenient.match(/\uFFFD/g)?.length ?? 0;
  // UTF-8 with a stray byte is still UTF-8: other encodings hardly ever form a valid sequence.
  if (!faults || faults <= (lenient.match(/[\u0080-\uFFFC]/g)?.length ?? 0) / 2) return lenient;
  const isOther = declared && !/^(utf|windows-1252|iso-8859-1$|latin1|(us-)?ascii)/i.test(declared);
  return (isOther ? decodeAs(declared, bytes) : undefined) ?? windows1252(bytes);
}

/** Text with LF line ends and no byte-order mark. `declared` is the encoding that the file names for itself. */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  return decode(bytes, declared)
    .replace(/^\uFEFF+/, '')
    .replace(/\r{1,2}\n|\r/g, '\n');
}
