import type { LoggedRelease } from '../../core/packs/change-log.ts';
import { counted } from '../wording.ts';

/** One thing that a release changed. */
export interface ChangeLine {
  /** Of a policy that is in the library. */
  file?: string;
  section?: string;
  /** Proviso's own words, or else the clause as it stands and perhaps as it stood. */
  summary?: string;
  text?: string;
  was?: string;
}

const SUMMARIES = { added: 'This policy is new.', withdrawn: 'This policy was withdrawn.' };

/** New and withdrawn policies come first, and then changed figures. */
export function changeLines({ policies, removedPolicies }: LoggedRelease): ChangeLine[] {
  const lines = policies.flatMap(({ file, change, clauses, removedClauses }): ChangeLine[] =>
    change === 'changed'
      ? [
          ...clauses.map((clause) => ({ file, ...clause })),
          ...(removedClauses
            ? [{ file, summary: `${counted(removedClauses, 'clause was', 'clauses were')} removed.` }]
            : []),
        ]
      : [{ file, summary: SUMMARIES[change] }],
  );
  const rank = ({ summary = '', was }: ChangeLine): number =>
    Object.values(SUMMARIES).includes(summary) ? 0 : was ? 1 : 2;
  const removed = removedPolicies
    ? [{ summary: `${counted(removedPolicies, 'policy was', 'policies were')} removed.` }]
    : [];
  return [...lines.sort((a, b) => rank(a) - rank(b)), ...removed];
}
