import { expect, test } from 'vitest';
import { FIRST_STEP, GRAPH } from '../../core/answers/graph.ts';
import { layOut } from './layout.ts';
import { pipelineSvg } from './svg.ts';

test('gives every step a cell of its own, and draws every declared turn', () => {
  const { cells, edges } = layOut(GRAPH, FIRST_STEP);
  expect([...cells.keys()].sort()).toEqual(Object.keys(GRAPH).sort());
  expect(new Set([...cells.values()].map(({ row, column }) => `${row} ${column}`)).size).toBe(cells.size);
  expect(edges).toHaveLength(Object.values(GRAPH).flatMap(({ next }) => next).length);
});

// After changing the graph: npx vitest run src/ui/trace --update
test('the diagram in the docs is that of the graph', async () => {
  await expect(pipelineSvg()).toMatchFileSnapshot('../../../docs/pipeline.svg');
});
