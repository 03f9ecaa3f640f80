import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { packageRoot } from '../../src/node/folders.ts';

const travel = (year: number, rate: string): string => `---
title: Travel Policy
document_id: FIN-001
effective_date: ${year}-01-01
---

## Mileage

Business mileage in your own car is reimbursed at ${rate} per mile.
`;

export const HANDBOOK = {
  'finance/travel-2020.md': travel(2020, '$0.45'),
  'finance/travel-2024.md': travel(2024, '$0.60'),
  'people/sick leave #1.md': `# Sick Leave Policy

## Entitlement

You have 12 days of paid sick leave each year.

## Contractors

Contractors receive no paid sick leave.
`,
};

export const MILEAGE = 'What is the mileage rate for my own car?';
export const SICK_LEAVE = 'How many days of paid sick leave do I get?';
export const OFF_TOPIC = 'What is the capital of Australia?';

/** A folder of these files that lasts as long as the test file. Call it outside any test. */
export function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), 'proviso-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }
  return folder;
}

export const CLI = [join(packageRoot(), 'scripts/run.js'), 'src/node/cli/main.ts'];

export function proviso(
  args: string[],
  { input = '', env = {} }: { input?: string; env?: Record<string, string> } = {},
): Promise<{ status: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [...CLI, ...args],
      { env: { ...process.env, ...env } },
      (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}
