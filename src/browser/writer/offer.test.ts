import { isValidSRI, prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { hostedModels, WEB_MODELS } from '../../core/writing/hosting.ts';
import { loopbackAddress } from './choice.ts';
import { describeAdapter, modelsThatFit } from './gpu.ts';

const HASH = `sha256-${'A'.repeat(43)}=`;
const ID = 'Qwen3-1.7B-q4f16_1-MLC';

function offered(features: string[], limits = {}, device: object = { deviceMemory: 8 }) {
  const ample = {
    maxBufferSize: 2 ** 31,
    maxStorageBufferBindingSize: 2 ** 31,
    maxStorageBuffersPerShaderStage: 10,
    maxComputeWorkgroupStorageSize: 32_768,
  };
  const gpu = describeAdapter(
    { features: new Set(features), limits: { ...ample, ...limits } },
    { isHandheld: false, ...device },
  );
  return gpu && modelsThatFit(gpu, WEB_MODELS).map(({ id }) => id.replace(/^Qwen3-|LM2-1.7B-Instruct|_1-MLC$/g, ''));
}

test.each(WEB_MODELS)('$id is as the installed WebLLM lists it', ({ id, weights, library, gpuMegabytes }) => {
  expect(prebuiltAppConfig.model_list.find(({ model_id }) => model_id === id)).toEqual({
    model_id: id,
    model: weights,
    model_lib: library,
    vram_required_MB: expect.closeTo(gpuMegabytes, 0),
    low_resource_required: expect.any(Boolean),
    required_features: /^SmolLM2.*f16/.test(id) ? ['shader-f16'] : undefined,
    overrides: { context_window_size: 4096 },
  });
});

test('offers what the adapter can run', () => {
  expect(offered(['shader-f16'])).toEqual(['0.6B-q4f16', '1.7B-q4f16', 'Smol-q4f16', '4B-q4f16']);
  expect(offered([])).toEqual(['0.6B-q4f32', '1.7B-q4f32', 'Smol-q4f32', '4B-q4f32']);
  expect(offered(['shader-f16'], {}, { deviceMemory: 4 })).toEqual(['0.6B-q4f16', '1.7B-q4f16', 'Smol-q4f16']);
  expect(offered(['shader-f16'], { maxStorageBufferBindingSize: 2 ** 27 })).toEqual(['0.6B-q4f16']);
  expect(offered(['shader-f16'], { maxStorageBuffersPerShaderStage: 8 })).toBeNull();
});

test('where the browser tells no memory, it assumes little, and least on a phone', () => {
  expect(offered(['shader-f16'], {}, {})).toEqual(['0.6B-q4f16', '1.7B-q4f16', 'Smol-q4f16']);
  expect(offered(['shader-f16'], {}, { isHandheld: true })).toEqual(['0.6B-q4f16']);
});

test('a publisher can host and pin the files, or offer none', () => {
  expect(isValidSRI(HASH)).toBe(true);
  expect(
    hostedModels({ host: 'writer-models', models: { [ID]: { model_lib: HASH } } }, 'https://site.invalid/hr/'),
  ).toMatchObject([
    {
      weights: `https://site.invalid/hr/writer-models/${ID}`,
      library: 'https://site.invalid/hr/writer-models/Qwen3-1.7B-q4f16_1_cs1k-webgpu.wasm',
      integrity: { model_lib: HASH },
    },
  ]);
  expect(hostedModels(false)).toEqual([]);
});

test.each([
  ['yes', /an object/],
  [{ hots: 'x', models: {} }, /unknown key "hots"/],
  [{ host: 'x' }, /"models" in "writer" must be an object/],
  [{ host: 'javascript:x', models: {} }, /web address/],
  [{ models: { other: {} } }, /unknown key "other"/],
  [{ models: { [ID]: { model_lib: 'abc' } } }, /must be a hash/],
])('rejects the setting %j', (setting, message) => expect(() => hostedModels(setting)).toThrow(message));

test('the page accepts only an address on this machine', () => {
  expect(['localhost:1234', 'http://127.0.0.1:8080/v1', 'http://[::1]:9'].map(loopbackAddress)).toEqual([
    'http://localhost:1234/v1',
    'http://127.0.0.1:8080/v1',
    'http://localhost:9/v1',
  ]);
  for (const address of [
    'http://localhost.models.invalid',
    'http://127.0.0.1.models.invalid',
    'https://models.invalid/localhost',
  ])
    expect(() => loopbackAddress(address)).toThrow(/not on this machine/);
});
