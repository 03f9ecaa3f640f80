import type { Document } from '../../documents/types.ts';

function check(holds: boolean, promise: string): void {
  if (!holds) throw new Error(`Broken: ${promise}`);
}

/** Throws unless a document keeps the promises that citations and chunks rest on. */
export function checkShape({ text, clauses, chunks, sections, pageStarts }: Document): void {
  clauses.forEach(({ start, end, section, lead = -1 }, at) => {
    const source = text.slice(start, end);
    check(start < end && end <= text.length && source === source.trim(), 'a clause is a trimmed stretch of the text');
    check(start >= (clauses[at - 1]?.end ?? 0), 'clauses come in order and do not overlap');
    check(
      start >= (sections[section]?.start ?? Infinity) && end <= (sections[section]?.end ?? 0),
      'a clause lies in its section',
    );
    check(lead < at, 'a clause hangs from an earlier one');
  });
  chunks.forEach(({ from, to, section }, at) => {
    check(from === (chunks[at - 1]?.to ?? 0) && from < to, 'each chunk starts where the last ended');
    check(clauses[from]?.section === section && clauses[to - 1]?.section === section, 'a chunk lies in one section');
  });
  check((chunks.at(-1)?.to ?? 0) === clauses.length, 'the last chunk ends with the last clause');
  check(
    pageStarts.every((start, at) => start >= (pageStarts[at - 1] ?? 0) && start <= text.length),
    'pages come in order',
  );
}
