/** Why a sentence can be withheld. The names are part of the JSON output; the wording is for the reader. */
export const FLAWS = {
  citation: 'a citation was missing or named no passage',
  figure: 'a figure or date did not match the cited passage',
  name: 'a name was not in the cited passage',
  reversed: 'it changed what the cited passage allows, requires or forbids',
  unsupported: 'the cited passage did not bear it out',
  condition: 'it left out a condition of the cited passage',
  fragment: 'it did not stand on its own',
} as const;

export type Flaw = keyof typeof FLAWS;
