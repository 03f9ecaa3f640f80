const GUTTER = ' | ';

/** Breaks at spaces, and inside a word only when it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  const line = new RegExp(`(?:.{1,${width}}(?= |$)|.{${width}}) *`, 'gsu');
  return text
    .replaceAll('\t', ' ')
    .split('\n')
    .flatMap((paragraph) => paragraph.match(line)?.map((piece) => piece.trimEnd()) ?? ['']);
}

export function sideBySide(left: string, right: string, width: number): string[] {
  const column = Math.floor((width - GUTTER.length) / 2);
  const [lefts, rights] = [wrap(left, column), wrap(right, column)];
  return Array.from({ length: Math.max(lefts.length, rights.length) }, (_, row) =>
    `${(lefts[row] ?? '').padEnd(column)}${GUTTER}${rights[row] ?? ''}`.trimEnd(),
  );
}
