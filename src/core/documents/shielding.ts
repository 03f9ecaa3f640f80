// Plain text is parsed through a copy in which Markdown's signs are swapped for characters that mean nothing to it.
// The copy has the same length, so offsets hold for both.

const SIGNS = '*_`[]<>&~\\{}#+:!?';
/** Unicode sets these aside for a program's own use. */
const FIRST_STAND_IN = 0xfdd0;
const STAND_IN = /[\uFDD0-\uFDEF]/g;

export const shielded = (sign: string): string => String.fromCharCode(FIRST_STAND_IN + SIGNS.indexOf(sign));

export function unshielded(text: string): string {
  return text.replace(STAND_IN, (standIn) => SIGNS.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN));
}
