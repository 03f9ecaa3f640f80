import { readLocal, watchLocal, writeLocal } from '../../browser/web-storage.ts';
import { DEFAULT_STRICTNESS, STRICTNESS_LEVELS } from '../../core/ranking/confidence.ts';

/** One of a few named values, kept between visits and the same in every tab. */
export class Preference<Value extends string> {
  #value: Value;
  readonly #name: string;

  constructor(name: string, values: readonly Value[], fallback: Value) {
    const stored = (): Value | undefined => values.find((value) => value === readLocal(name));
    this.#name = name;
    this.#value = $state(stored() ?? fallback);
    watchLocal(() => (this.#value = stored() ?? this.#value));
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    writeLocal(this.#name, value);
  }
}

export class Preferences {
  readonly theme = new Preference('theme', ['system', 'light', 'dark'], 'system');
  readonly strictness = new Preference('strictness', STRICTNESS_LEVELS, DEFAULT_STRICTNESS);
  readonly threads = new Preference('threads', ['saved', 'unsaved'], 'saved');
}
