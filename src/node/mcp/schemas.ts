// The tools' arguments and results. Hosts depend on them: add fields, and never change or remove one.
import { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';

const question = z.string().trim().min(1).max(LIMITS.questionCharacters);
const asOf = z.iso
  .date()
  .optional()
  .describe('Use the versions in force on this day, YYYY-MM-DD. The default is today.');
const file = z.string().describe('The path of the policy in the library, as read_policy takes it.');
const section = z.string().describe('The heading path, joined by " > ".');
const edition = { version: z.string().nullable(), effectiveDate: z.string().nullable() };
const url = z.string().optional().describe("The organisation's own page for the policy.");
const categories = z
  .array(z.string())
  .optional()
  .describe('Look only in these categories, which policies://list names.');
const page = z.number().nullable().describe('For a PDF.');

export const MAX_PASSAGES = 20;

export const searchInput = z.object({
  query: question.describe('A question or some keywords.'),
  limit: z.number().int().min(1).max(MAX_PASSAGES).default(8).describe('How many passages to give.'),
  asOf,
  categories,
});

const passage = z.object({ policy: z.string(), section, file, ...edition, page, url, text: z.string() });

export const searchOutput = z.object({
  passages: z.array(passage).describe('Best first. They are related to the query, and need not answer it.'),
  note: z.string().nullable().describe('Set when only keywords could be searched, with the reason.'),
});

export const askInput = z.object({
  question: question.describe("The question, in the user's own words."),
  history: z.array(z.string()).optional().describe('Earlier questions of the same thread, oldest first.'),
  asOf,
  categories,
});

const citations = z.array(
  z.looseObject({
    file,
    title: z.string(),
    section,
    ...edition,
    page,
    url,
    quote: z.string().describe('Exactly as it stands in the policy.'),
  }),
);

export const askOutput = z.looseObject({
  status: z.enum(['answered', 'partial', 'refused', 'failed']),
  reason: z.string().nullable().describe('Why it was refused.'),
  unsure: z.boolean().describe('True on a refusal whose closest clauses may well answer.'),
  answer: z.string(),
  confidence: z.number().nullable().describe('From 0 to 1.'),
  citations: citations.describe('The first is the clause that best answers.'),
  closest: citations.describe('Related clauses that were not taken for an answer.'),
  conflicts: z.array(z.object({ citations })).describe('Versions that cannot be ordered, and that disagree.'),
  owner: z.string().nullable().describe('Whom to ask about what was not answered.'),
});

export const readInput = z.object({
  file,
  offset: z.number().int().min(0).default(0).describe('To read on in a long policy, the nextOffset of the last call.'),
});

const listing = z.object({
  file,
  title: z.string(),
  category: z.string().nullable(),
  owner: z.string().nullable(),
  ...edition,
  standing: z
    .string()
    .describe('Today: in-force, unordered (in force beside a rival), superseded, future, draft or expired.'),
  uri: z.string(),
  url,
});
export type Listing = z.infer<typeof listing>;

export const readOutput = listing.extend({
  text: z.string().describe('As Markdown.'),
  nextOffset: z.number().nullable().describe('Null at the end of the policy.'),
});
