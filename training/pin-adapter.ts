// Makes a trained adapter the shipped one: node scripts/run.js training/pin-adapter.ts FILE
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { sha256 } from '../src/node/models/download.ts';

const SHIPPED = 'models/grader-adapter.safetensors';
const MANIFEST = 'src/core/models/manifest.ts';

copyFileSync(process.argv[2] ?? '', SHIPPED);
const pinned = readFileSync(MANIFEST, 'utf8').replace(/(?<=ADAPTER_SHA256 = ')\w+/, sha256(readFileSync(SHIPPED)));
writeFileSync(MANIFEST, pinned);
