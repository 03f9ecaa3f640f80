// What a reader could not read is named, never dropped in silence.

const MAX_NAMED = 3;

export const UNREAD_CHARTS = 'It has charts, and their figures were not read. Put those that matter in a table.';
export const UNREAD_OBJECTS = 'It embeds other files, which were not read. Add those that matter on their own.';
export const UNREAD_PICTURES =
  'It has large pictures, and any words in them were not read. Type out those that matter.';
export const UNREAD_ICONS =
  'A table has pictures or icons without a description, which were not read. Type what they mean.';

export function someOf(names: readonly string[]): string {
  const all = [...new Set(names)];
  return all.slice(0, MAX_NAMED).join(', ') + (all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '');
}

export function unreadIncludes(names: readonly string[]): string[] {
  if (!names.length) return [];
  return [`It includes other files (${someOf(names)}), whose text is missing from it. Add the published page instead.`];
}
