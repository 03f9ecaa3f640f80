// The message that tells a publisher of a miss, and the reading of such messages after a mail program has had them.

export interface Miss {
  kind: 'unanswered' | 'wrong';
  question: string;
  /** What the page showed, or the start of it. */
  shown: string;
}

const LABELS = {
  unanswered: 'Question that was not answered:',
  wrong: 'Question that was answered wrongly:',
  shown: 'What Proviso showed:',
  end: '(End of what Proviso showed.)',
};

/** Mail programs refuse a link much over 2,000 characters, and escaping nearly doubles a text. */
const MAX_SHOWN_CHARACTERS = 700;

export const subjectOf = ({ kind }: Miss): string =>
  kind === 'wrong' ? 'A wrong answer from the policies' : 'A question about the policies';

export function messageOf({ kind, question, shown }: Miss): string {
  const characters = [...shown];
  const start =
    characters.length > MAX_SHOWN_CHARACTERS ? `${characters.slice(0, MAX_SHOWN_CHARACTERS).join('')}…` : shown;
  return `${LABELS[kind]}\n${question}\n\n${LABELS.shown}\n${start}\n${LABELS.end}\n`;
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
/** A mail program may break a line at any space. */
const anySpacing = (label: string): string => label.replace(/[().]/g, '\\$&').replaceAll(' ', '\\s+');
const OPENING = new RegExp(`(${anySpacing(LABELS.unanswered)}|${anySpacing(LABELS.wrong)})`);

/** Every miss in some messages, which may have been forwarded, quoted in a reply or wrapped. */
export function missesIn(messages: string): Miss[] {
  const [, ...pieces] = messages.replace(/^[> \t]+/gm, '').split(OPENING);
  return pieces.flatMap((label, at): Miss[] => {
    if (at % 2) return [];
    const [asked = '', rest] = (pieces[at + 1] ?? '').split(new RegExp(anySpacing(LABELS.shown)));
    // A sender who deleted what was shown may have a signature after the question.
    const firstParagraph = (text: string): string => text.trim().split(/\n\s*\n/)[0] ?? '';
    const question = oneLine(rest === undefined ? firstParagraph(asked) : asked);
    const [shown = '', after] = (rest ?? '').split(new RegExp(anySpacing(LABELS.end)));
    const kind = oneLine(label) === LABELS.wrong ? 'wrong' : 'unanswered';
    return question ? [{ kind, question, shown: oneLine(after === undefined ? firstParagraph(shown) : shown) }] : [];
  });
}
