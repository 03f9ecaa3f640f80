import { expect, it } from 'vitest';
import { literalPart } from '../answers/plan/plan.ts';
import { clauseOf } from '../documents/clause-at.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { redirected } from './redirect.ts';

const document = parseMarkdown(
  'a.md',
  '# Travel\n\n## Hotels\n\nA hotel room is repaid at cost.\n\n## Never repaid\n\n- Room service\n',
);
const orderFor = (question, shares = [0.9, 0.1]) =>
  redirected(
    shares.map((share, index) => ({ document, index, share })),
    literalPart(question),
  ).map((choice) => clauseOf(choice).plain);

it('puts an exception that the question names ahead of the general rule', () => {
  expect(orderFor('Is room service repaid?')).toEqual(['Room service', 'A hotel room is repaid at cost.']);
});

it('leaves the rule first when the exception is not named, or is far behind', () => {
  expect(orderFor('Is my room repaid?')[0]).toContain('at cost');
  expect(orderFor('Is room service repaid?', [0.99, 0.01])[0]).toContain('at cost');
});
