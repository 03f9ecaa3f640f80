import { join } from 'node:path';
import { build, type Plugin } from 'vite';
import { packageRoot } from '../../src/node/folders.ts';

/** transformers.js wants this native image library at import, and never calls it for text. */
const withoutSharp: Plugin = {
  name: 'without-sharp',
  enforce: 'pre',
  resolveId: (name) => (name === 'sharp' ? '\0sharp' : undefined),
  load: (id) => (id === '\0sharp' ? 'export default () => { throw new Error("Images are not read."); };' : undefined),
};

/** The command and the API with all their libraries, so that the package has no dependencies to install. */
export async function writeBundle(outDir: string): Promise<void> {
  const root = packageRoot();
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [withoutSharp],
    ssr: { noExternal: true, external: ['onnxruntime-common', 'tesseract.js', 'vite'] },
    build: {
      ssr: true,
      outDir,
      target: 'node20',
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: { cli: join(root, 'src/node/cli/main.ts'), api: join(root, 'src/node/api.ts') },
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
}
