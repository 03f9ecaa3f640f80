import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { packageRoot } from '../../src/node/folders.ts';

/** Writes the API's declarations, and those that they import. */
export function writeDeclarations(outDir: string): void {
  const sources = join(packageRoot(), 'src');
  const entry = join(sources, 'node', 'api.ts');
  const pending = new Set([entry]);
  for (const source of pending) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(ts.sys.readFile(source) ?? '', {
      fileName: source,
      reportDiagnostics: true,
    });
    const [fault] = diagnostics;
    if (fault) throw new Error(`${source} is in the API: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles) {
      if (!/^\..*\.ts$/.test(fileName)) throw new Error(`${source} is in the API, but ${fileName} is not shipped.`);
      pending.add(join(dirname(source), fileName));
    }
    const target = join(outDir, relative(sources, source).replace(/\.ts$/, '.d.ts'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, outputText.replace(/\.ts(['"])/g, '.js$1'));
  }
}
