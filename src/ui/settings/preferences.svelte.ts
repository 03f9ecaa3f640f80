import { readLocal, watchLocal, writeLocal } from '../../browser/web-storage.ts';
import { DEFAULT_STRICTNESS, STRICTNESS_LEVELS } from '../../core/ranking/confidence.ts';

/** One of a few named values, kept between visits and the same in every tab. */
export class Preference<Value extends string> {
  #value: Value | undefined;
  readonly #name: string;
  /** Holds until the user chooses. */
  fallback: Value;

  constructor(name: string, values: readonly Value[], fallback: Value) {
    const stored = (): Value | undefined => values.find((value) => value === readLocal(name));
    this.#name = name;
    this.#value = $state(stored());
    this.fallback = $state(fallback);
    watchLocal(() => (this.#value = stored() ?? this.#value));
  }

  get value(): Value {
    return this.#value ?? this.fallback;
  }

  get isChosen(): boolean {
    return this.#value !== undefined;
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
