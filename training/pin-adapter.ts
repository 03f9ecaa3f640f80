// Makes a trained adapter the shipped one: node scripts/run.js training/pin-adapter.ts embedder|reranker FILE
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODELS } from '../src/core/models/manifest.ts';
import { sha256 } from '../src/node/models/download.ts';

const MANIFEST = 'src/core/models/manifest.ts';

const [role, path = ''] = process.argv.slice(2);
const model = MODELS.find(({ id }) => id.startsWith(`${role}-`));
if (!model) throw new Error('Name the embedder or the reranker, and then the file of its adapter.');
const trained = readFileSync(path);
writeFileSync(join('models', model.adapter.file), trained);
writeFileSync(MANIFEST, readFileSync(MANIFEST, 'utf8').replace(model.adapter.sha256, sha256(trained)));
