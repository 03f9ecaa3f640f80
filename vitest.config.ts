import { availableParallelism } from 'node:os';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

// A test's suffix says what it needs: nothing, the real models, or the models and a browser.
const MODELS = '**/*.models.test.ts';
const PAGE = '**/*.page.test.ts';
const exclude = ['node_modules', 'dist', 'build', 'bundle', '.cache'];
// These only end a hang. Speed is for benchmarks to judge.
const patience = { testTimeout: 300_000, hookTimeout: 300_000 };
// Vitest leaves a core free, which on two cores halves its speed. Only a browser's own threads need that.
const everyCore = { ...patience, maxWorkers: availableParallelism() };
const afterTheRest = { ...patience, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [svelte({ configFile: false })],
        test: { name: 'logic', include: ['**/*.test.ts'], exclude: [...exclude, MODELS, PAGE], ...everyCore },
      },
      { test: { name: 'models', include: [MODELS], exclude, env: { PROVISO_THREADS: '1' }, ...everyCore } },
      {
        test: { name: 'page', include: [PAGE], exclude, globalSetup: ['tests/support/page-setup.ts'], ...afterTheRest },
      },
    ],
  },
});
