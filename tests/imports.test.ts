import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';

/** Each folder of the core may import those on earlier lines. */
const CORE_LAYERS = [
  ['english'],
  ['documents', 'models'],
  ['formats', 'versions'],
  ['pins'],
  ['library', 'audit'],
  ['ranking', 'packs'],
  ['answers', 'ingest'],
  ['writing', 'releases', 'questionnaires'],
];

const imports = ['src', 'eval', 'training', 'bench', 'scripts']
  .flatMap((root) =>
    // Only the top of training/ is code, and what lies below it is large.
    readdirSync(root, { recursive: root !== 'training', encoding: 'utf8' }).map(
      (file) => `${root}/${file.replaceAll('\\', '/')}`,
    ),
  )
  .filter((file) => /\.(ts|svelte)$/.test(file) && !/\.test\.ts$|\/test-support\//.test(file))
  .flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:\bfrom|^import|\bimport\() ?'([^'\n]+)'/gm)].map(([, name]) => ({
      file,
      target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
    })),
  );

const importsOf = (folder: string, forbidden: RegExp) =>
  imports.filter(({ file, target }) => file.startsWith(folder) && forbidden.test(target));
const folderOf = (path: string) => /^src\/core\/([^/]+)\//.exec(path)?.[1];
const layerOf = (path: string) => CORE_LAYERS.findIndex((layer) => layer.includes(folderOf(path) ?? ''));

function circlesIn(edges: typeof imports) {
  const circles: string[] = [];
  const done = new Set<string>();
  function visit(file: string, path: string[]) {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) {
      for (const edge of edges) if (edge.file === file) visit(edge.target, [...path, file]);
      done.add(file);
    }
  }
  for (const { file } of edges) visit(file, []);
  return circles;
}

describe('imports run one way', () => {
  it('finds them, and knows every folder of the core', () => {
    expect(imports.length).toBeGreaterThan(300);
    expect(imports.filter(({ file }) => folderOf(file) && layerOf(file) < 0)).toEqual([]);
  });

  it('keeps the core free of Node, the browser and the page', () => {
    expect(importsOf('src/core/', /^(node:|svelte|src\/(node|browser|ui)\/)/)).toEqual([]);
  });

  it('lets a folder of the core import only earlier ones', () => {
    const across = imports.filter(({ file, target }) => /^src\/core/.test(file) && folderOf(file) !== folderOf(target));
    expect(across.filter(({ file, target }) => folderOf(target) && layerOf(target) >= layerOf(file))).toEqual([]);
  });

  it('lets the training use the evaluation, and never the reverse', () => {
    expect(importsOf('training/', /^eval\//)).not.toEqual([]);
    expect(importsOf('eval/', /^training\//)).toEqual([]);
  });

  it('has no circle, even of types', () => {
    const circle = ['ab', 'bc', 'cb'].map(([file, target]) => ({ file, target }));
    expect(circlesIn(circle)).toEqual(['b → c → b']);
    expect(circlesIn(imports)).toEqual([]);
  });

  it('keeps the browser and Node apart', () => {
    expect(importsOf('src/browser/', /^(node:|src\/(node|ui)\/)/)).toEqual([]);
    expect(importsOf('src/node/', /^src\/(browser|ui)\//)).toEqual([]);
  });

  it('leaves Node, the models and the search out of the page', () => {
    const heavy =
      /^(node:|src\/node\/|@huggingface|@orama\/orama|src\/core\/(answers\/ask|models\/load|library\/library)\.ts)/;
    expect(importsOf('src/ui/', heavy)).toEqual([]);
  });

  it('ships nothing from the evaluation, the training or the tests', () => {
    expect(importsOf('src/', /^(training|tests|bench)\/|^eval\/.*\.ts$/)).toEqual([]);
  });
});
