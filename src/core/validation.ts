// zod/mini, because full zod tries `new Function`, which the page's content security policy reports as a violation.
import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod/mini';

/** The known name that a mistyped one most likely stands for, if any is near. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  const lowered = known.map((one) => one.toLowerCase());
  const best = lowered.find((one) => typed.length > 3 && (typed.includes(one) || one.includes(typed)));
  const nearest = closest(typed, lowered);
  return known[lowered.indexOf(distance(typed, nearest) <= Math.ceil(nearest.length / 3) ? nearest : (best ?? ''))];
}

/** An object in which an unknown key is an error, since ignoring a misspelt one would ignore what it asks for. */
export function closedObject<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return 'must be an object';
      const [key = ''] = issue.keys;
      const meant = nearestName(key, known);
      return `has the unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : `The keys are ${known.join(', ')}`}`;
    },
  });
}

/**
 * The data as the schema reads it. Otherwise it throws what `fault` makes of a sentence such as `"title" in
 * proviso.json must be text.` The schema's messages are the ends of such sentences.
 */
export function validated<Schema extends z.core.$ZodType>(
  schema: Schema,
  data: unknown,
  subject: string,
  fault: (problem: string) => Error,
): z.output<Schema> {
  const result = z.safeParse(schema, data, { error: () => 'is missing or of the wrong kind' });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  const places = path.map((key) => (typeof key === 'number' ? `item ${key + 1}` : `"${String(key)}"`)).reverse();
  const sentence = `${places.length ? `${places.join(' of ')} in ` : ''}${subject} ${message}`;
  throw fault(sentence.replace(/^item/, 'Item').replace(/(?<!\?)$/, '.'));
}
