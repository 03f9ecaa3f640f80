import type { Document } from '../documents/types.ts';
import type { Failure } from '../errors.ts';
import type { Library } from '../library/library.ts';
import type { Models } from '../models/types.ts';
import type { Disclosure } from './disclosure.ts';
import type { Inquiry } from './inquiry.ts';
import type { AskOptions } from './options.ts';
import type { SmallTalk } from './plan/small-talk.ts';

/** One question's way through the pipeline. Each step fills in more of it. */
export interface Run {
  readonly question: string;
  readonly library: Library;
  readonly models: Models;
  readonly options: AskOptions;
  /** The documents that may answer: in force, and within the user's own choice. */
  readonly documents: readonly Document[];
  smallTalk?: SmallTalk;
  inquiries: Inquiry[];
  /** Parts past the limit, which were not looked for. */
  skipped: string[];
  /** The search for the reporting clause, when the message discloses something. */
  help?: { disclosure: Disclosure; inquiry: Inquiry };
  failure?: Failure;
}

export function allInquiries({ help, inquiries }: Run): Inquiry[] {
  return help ? [help.inquiry, ...inquiries] : inquiries;
}
