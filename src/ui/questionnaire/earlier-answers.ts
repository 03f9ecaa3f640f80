import type { Document } from '../../core/documents/types.ts';
import { rewordingFinder } from '../../core/pins/rewording.ts';
import { offerOf, type Approval, type Offer } from '../../core/questionnaires/approvals.ts';
import type { Page } from '../context.ts';
import { isAnswering, policyOf } from '../library/standings.ts';

/** Gives what was approved for a question, or for a rewording of it. */
export function earlierAnswers(
  { client, engine }: Pick<Page, 'client' | 'engine'>,
  approvals: readonly Approval[],
): (question: string) => Promise<Offer | undefined> {
  const findRewording = rewordingFinder(
    approvals.map(({ question }) => question),
    client,
  );

  async function inForce(file: string): Promise<Document | undefined> {
    const versions = policyOf(engine.current.policies, file)?.versions.filter(({ standing }) => isAnswering(standing));
    const version = versions?.find((other) => other.file === file) ?? versions?.at(-1);
    return version && client.getDocument(version.file);
  }

  return async (question) => {
    const rewording = await findRewording(question);
    const approval = rewording && approvals[rewording.index];
    return approval && offerOf(approval, inForce);
  };
}
