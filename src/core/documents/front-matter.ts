import { parse } from 'yaml';

export interface FrontMatter {
  /** Scalar fields, in their order. */
  fields: [label: string, value: string][];
  /** Where the document's body begins. */
  end: number;
  warning?: string;
}

const FENCED = /^\s{0,9}(---|\+\+\+)[ \t]*\n((?:[^\n]*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const FIELD_LINE = /^([A-Za-z][\w -]*?)[ \t]*[:=][ \t]*(.*)$/gm;
const MAX_FRONT_MATTER_CHARACTERS = 20_000;

function fieldLines(source: string): [string, string][] {
  return [...source.matchAll(FIELD_LINE)].map(([, label = '', value = '']) => [
    label,
    value.trim().replace(/^(["'])(.*)\1$/, '$2'),
  ]);
}

function yamlFields(source: string): [string, string][] {
  // The failsafe schema keeps "2.10" and "2024-01-01" as they were written.
  const data: unknown = parse(source, { schema: 'failsafe', logLevel: 'error' });
  return Object.entries(data ?? {}).flatMap(([label, value]: [string, unknown]) => {
    const first: unknown = Array.isArray(value) ? value[0] : value;
    return typeof first === 'string' ? [[label, first]] : [];
  });
}

export function readFrontMatter(text: string): FrontMatter {
  const [whole, fence, source = ''] = FENCED.exec(text.slice(0, MAX_FRONT_MATTER_CHARACTERS)) ?? [];
  // Two rules with prose between them are not front matter.
  if (!whole || !/^(\s*#.*\n)*\s*[\w-]+( [\w-]+){0,2}[ \t]*[:=]/.test(source)) return { fields: [], end: 0 };
  if (fence === '+++') return { fields: fieldLines(source), end: whole.length };
  try {
    return { fields: yamlFields(source), end: whole.length };
  } catch {
    const warning = 'Its front matter is not valid YAML, so it was read line by line. Check the title and dates.';
    return { fields: fieldLines(source), end: whole.length, warning };
  }
}
