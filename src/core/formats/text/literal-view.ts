import { shielded } from '../../documents/shielding.ts';

/** What plain text shares with Markdown: bullets, rules, and "# Heading". */
const STRUCTURE = /^[ \t]*(?:\*(?= )|[*_][*_ ]{2,}$|#{1,6}(?= +[\p{Lu}\d]))/u;
const SIGN = /[*_`[\]<>&~\\{}#]|^[ \t]*(?:\+(?= )|[:!?](?=[:!?]{2}))|:(?=[a-z-]{1,30}:)/g;

/** Plain text as the Markdown parser may see it, with every sign that it would alter or drop out of its reach. */
export function literalView(text: string): string {
  return text.replace(/[^\n]+/g, (line) => {
    const [kept = ''] = STRUCTURE.exec(line) ?? [];
    return kept + line.slice(kept.length).replace(SIGN, (found) => found.slice(0, -1) + shielded(found.slice(-1)));
  });
}
