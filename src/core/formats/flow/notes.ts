import type { Flow } from './types.ts';

/** A note often holds the exception to its sentence, so it goes straight after it, and within the list of `indent`. */
export function asNote(content: Flow, mark: string, indent?: number): Flow {
  return content.map((part, at) =>
    part.type === 'table'
      ? part
      : {
          type: 'paragraph',
          text: at ? part.text : `${mark} ${part.text}`,
          indent: indent === undefined ? indent : indent + 1,
        },
  );
}
