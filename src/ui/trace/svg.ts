import { FIRST_STEP, GRAPH, type StepName } from '../../core/answers/graph.ts';
import { layOut } from './layout.ts';

const [WIDTH, HEIGHT, GAP] = [240, 36, 28];

/** The page's diagram as a file of its own, for the docs. It brings its own paper, so it reads in any theme. */
export function pipelineSvg(): string {
  const { cells, edges, rows, columns } = layOut<StepName>(GRAPH, FIRST_STEP);
  const cornerOf = (step: StepName): [x: number, y: number] => {
    const { row = 0, column = 0 } = cells.get(step) ?? {};
    return [GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)];
  };
  const arrows = edges.map(([from, to]) => {
    const [[x1, y1], [x2, y2]] = [cornerOf(from), cornerOf(to)];
    const path =
      y1 === y2
        ? `M${x1 + WIDTH} ${y1 + HEIGHT / 2}H${x2}`
        : `M${x1 + WIDTH / 2} ${y1 + HEIGHT}L${x2 + WIDTH / 2} ${y2}`;
    return `<path d="${path}" stroke="#14594c" stroke-width="1.5" marker-end="url(#head)"/>`;
  });
  const boxes = [...cells.keys()].flatMap((step) => {
    const [x, y] = cornerOf(step);
    const fill = GRAPH[step].next.length ? '#e2eee7' : '#fffefb';
    return [
      `<rect x="${x}" y="${y}" width="${WIDTH}" height="${HEIGHT}" rx="6" fill="${fill}" stroke="#14594c"/>`,
      `<text x="${x + WIDTH / 2}" y="${y + HEIGHT / 2 + 5}" fill="#1e2422">${GRAPH[step].label}</text>`,
    ];
  });
  const size = `width="${GAP + columns * (WIDTH + GAP)}" height="${GAP + rows * (HEIGHT + GAP)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle">`,
    '<title>The path of a question</title>',
    '<marker id="head" markerWidth="6" markerHeight="6" refX="6" refY="3" orient="auto"><path d="M0 0L6 3L0 6z" fill="#14594c"/></marker>',
    `<rect ${size} rx="10" fill="#f7f4ed"/>`,
    ...arrows,
    ...boxes,
    '</svg>\n',
  ].join('\n');
}
