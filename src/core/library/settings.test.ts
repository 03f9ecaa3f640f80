import { expect, test } from 'vitest';
import { isSettingsFile, NO_SETTINGS, parseSettings } from './settings.ts';

test('every key is optional', () => {
  expect(parseSettings('\uFEFF{}')).toEqual(NO_SETTINGS);
  const given = { help: 'Ask People.', strictness: 'strict', exclude: ['hr/'], sourceUrl: 'https://a.example/{path}' };
  expect(parseSettings(JSON.stringify(given))).toEqual({ ...NO_SETTINGS, ...given });
});

test.each([
  [{ contacts: 'x' }, 'proviso.json has the unknown key "contacts". Did you mean "contact"?'],
  [{ Exclude: [] }, 'Did you mean "exclude"?'],
  [{ excludeFiles: [] }, 'Did you mean "exclude"?'],
  [{ colour: 'red' }, 'The keys are title, contact, help'],
  [{ exclude: 'hr' }, '"exclude" in proviso.json must be a list of texts'],
  [{ exclude: ['hr', 2] }, 'Item 2 of "exclude" in proviso.json must be text.'],
  [{ strictness: 'high' }, 'must be "lenient", "balanced" or "strict"'],
  [{ sourceUrl: 'https://a.example/' }, 'with {path} in it'],
  [{ sourceUrl: 'javascript:{path}' }, 'must be a web address'],
  [[], 'proviso.json must be an object.'],
])('refuses %j', (settings, message) => expect(() => parseSettings(JSON.stringify(settings))).toThrow(message));

test('the file is known in any case', () => {
  const names = ['Proviso.json', 'a/PROVISO.JSON', 'proviso.json.txt', 'my-proviso.json', 'proviso-site.json'];
  expect(names.map(isSettingsFile)).toEqual([true, true, true, false, false]);
});
