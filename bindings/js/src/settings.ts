import { type AbilityKind, addKind } from './ability.js';
import type { AbilityKey, AbilityName, CoreKey, PresetName } from './names.js';
import * as c from './wasm/api.g.js';
import { addressOf, created, Handle } from './wasm/handle.js';
import { hashFrom, knownSpelling, nameOf, spellingOf, times } from './wasm/members.js';
import { api, SurefootError, textAt } from './wasm/runtime.js';
import { check, lend, result, text } from './wasm/scratch.js';

/** The keys that an editor offers. A game's own abilities and overlays have further ones. */
export type SettingKey = CoreKey | `abilities.${AbilityName}.${AbilityKey}`;

/** Any `string` is accepted, and is checked at run time. A literal must be one of the names. */
type Known<Given extends string, Names> = string extends Given ? Given : Given extends Names ? Given : Names;

/** The keys that may be right for some character. */
type Plausible<Key> = Key extends `abilities.${infer Name}.${infer Rest}`
  ? Name extends AbilityName
    ? Rest extends AbilityKey | `${string}.${string}`
      ? Key
      : never
    : Key
  : Key extends CoreKey | `abilities.${string}` | `overlays.${string}`
    ? Key
    : never;

type KnownKey<Key extends string> = Known<Key, SettingKey | Plausible<Key>>;

type KnownValues<Values> = { readonly [Key in SettingKey]?: Value } & {
  readonly [Key in keyof Values]: string extends Key ? Value : Key extends Plausible<Key> ? Value : never;
};

export type Value = boolean | number | string | readonly Value[];

/** One row of the settings table. */
export interface Setting {
  /** Dotted, as in `abilities.jump.speed`. */
  readonly key: string;
  readonly type: c.SettingType;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  /** The words that a `choice` takes, or the one that stands for no `optional_number`. */
  readonly choices: readonly string[];
  readonly help: string;
  /** The allowed values, in words. */
  readonly allowed: string;
  readonly defaultValue: Value;
  readonly value: Value;
}

function valueAt(at: number): Value {
  const kind = api.sf_value_kind(at);
  if (kind === c.valueKind.flag) return api.sf_value_number(at) !== 0;
  if (kind === c.valueKind.number) return api.sf_value_number(at);
  if (kind === c.valueKind.text) return textAt(api.sf_value_text(at));
  return times(api.sf_value_count(at), (i) => valueAt(api.sf_value_item(at, i)));
}

function takeRows(table: number): Setting[] {
  const rows = times(api.sf_table_count(table), (i) => {
    const at = result(c.settingLayout.sizeof);
    check(api.sf_table_row(table, i, at));
    const row = c.readSetting(at);
    const choices = valueAt(row.choices) as readonly string[];
    return { ...row, choices, defaultValue: valueAt(row.defaultValue), value: valueAt(row.value) };
  });
  api.sf_table_destroy(table);
  return rows;
}

const isNumbers = (value: Value): value is readonly number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number');

/** Returns the status, or `undefined` for a list that no setting takes. */
function setList(settings: number, key: number, list: readonly Value[]): number | undefined {
  const width = Array.isArray(list[0]) ? list[0].length : 0;
  if (list.every((item) => typeof item === 'string')) {
    return lend(list, (...texts) =>
      lend([Uint32Array.from(texts)], (at) => api.sf_settings_set_texts(settings, key, at, texts.length)),
    );
  }
  if (!isNumbers(list) && !list.every((item) => isNumbers(item) && item.length === width)) return undefined;
  const numbers = Float64Array.from(list.flat() as number[]);
  return lend([numbers], (at) => api.sf_settings_set_numbers(settings, key, at, numbers.length, width));
}

function setValue(settings: number, key: number, value: Value): number | undefined {
  if (typeof value === 'boolean') return api.sf_settings_set_flag(settings, key, Number(value));
  if (typeof value === 'number') return api.sf_settings_set_number(settings, key, value);
  if (typeof value === 'string') return lend([value], (at) => api.sf_settings_set_text(settings, key, at));
  return Array.isArray(value) ? setList(settings, key, value) : undefined;
}

/** The names of the built-in characters, `default` first. */
export const presets = (): PresetName[] => times(api.sf_preset_count(), (i) => textAt(api.sf_preset_name(i)));

/** A character's description, by dotted key. It never changes: `with` and `without` give new ones. */
export class Settings extends Handle {
  /** @internal */
  constructor(address: number) {
    super('sf_settings_destroy', address);
  }

  static preset<Name extends string = 'default'>(name?: Known<Name, PresetName>): Settings {
    return new Settings(created((out) => api.sf_settings_create(text(name ?? 'default', 'a preset'), out)));
  }

  /** Settings with no abilities. */
  static empty(): Settings {
    return new Settings(created((out) => api.sf_settings_create(0, out)));
  }

  #copy(): Settings {
    return new Settings(created((out) => api.sf_settings_copy(this.address, out)));
  }

  /** Naming a key of an ability or overlay adds it. A bad key or value throws, and says what is allowed. */
  with<Values extends Readonly<Record<string, Value>>>(values: Values & KnownValues<Values>): Settings {
    const copy = this.#copy();
    const order = (key: string): number => api.sf_settings_order(text(key));
    for (const [key, value] of Object.entries<Value>(values).sort(([a], [b]) => order(a) - order(b))) {
      const status = setValue(copy.address, text(key), value);
      if (status === undefined) {
        throw new SurefootError(`${key}: is ${JSON.stringify(value)}, and must be ${copy.find(key).allowed}`);
      }
      check(status);
    }
    return copy;
  }

  /** Adds a group with its defaults, such as `abilities.quick_turn`. */
  withGroup(group: string): Settings {
    const copy = this.#copy();
    check(api.sf_settings_add(copy.address, text(group)));
    return copy;
  }

  /** Makes a kind of ability from `defineAbility` known. Then set a key of `abilities.NAME` to add one. */
  withKind(kind: AbilityKind): Settings {
    const copy = this.#copy();
    addKind(copy.address, kind);
    return copy;
  }

  /** Returns a key to its default, or removes a group such as `abilities.crouch`. */
  without(key: string): Settings {
    const copy = this.#copy();
    check(api.sf_settings_remove(copy.address, text(key, 'a key')));
    return copy;
  }

  get<Key extends string>(key: KnownKey<Key>): Value {
    return this.find<string>(key).value;
  }

  find<Key extends string>(key: KnownKey<Key>): Setting {
    const [found] = takeRows(created((out) => api.sf_settings_find(this.address, text(key, 'a key'), out)));
    if (!found) throw new SurefootError(`there is no setting ${key}`);
    return found;
  }

  /** Every setting that this character has. */
  table(): Setting[] {
    return takeRows(created((out) => api.sf_settings_table(this.address, out)));
  }

  /** Checks the settings against each other. */
  compile(): Blueprint {
    return new Blueprint(this);
  }
}

function stampOf(settings: Settings): Uint8Array {
  const values = JSON.stringify(settings.table().map(({ key, value }) => [key, value]));
  return new Uint8Array(Int32Array.of(lend([values], api.sf_name_of), values.length).buffer);
}

/** Compiled settings, which any number of characters can share. */
export class Blueprint extends Handle {
  /** @internal The bytes before a saved state. */
  static readonly stampSize = 16;

  /** The names of the abilities, from the highest priority to the lowest. */
  readonly abilities: readonly string[];
  readonly overlays: readonly string[];
  readonly buttons: readonly string[];
  /** The caller may dispose of `settings`, so the stamp is made from a copy. */
  readonly #copy: Settings;
  #stamp: Uint8Array | undefined;
  readonly #spellings = new Map<number, string>([[0, '']]);

  constructor(readonly settings: Settings) {
    super(
      'sf_blueprint_destroy',
      created((out) => api.sf_blueprint_create(addressOf(Settings, settings), out)),
    );
    const names = (list: number): string[] =>
      times(api.sf_blueprint_count(this.address, list), (i) =>
        textAt(api.sf_blueprint_name(this.address, list, i)),
      );
    this.abilities = names(c.nameList.abilities);
    this.overlays = names(c.nameList.overlays);
    this.buttons = names(c.nameList.buttons);
    for (const name of [...this.abilities, ...this.overlays, ...this.buttons])
      this.#spellings.set(nameOf(name), name);
    this.#copy = settings.with({});
  }

  /** A hash of every setting's value, for a client to compare with the server's. It needs "surefoot/full". */
  get fingerprint(): string {
    return hashFrom(api.sf_blueprint_fingerprint, this.address);
  }

  /** @internal Eight bytes that tell these settings from others. The core module has no room for the fingerprint. */
  get stamp(): Uint8Array {
    return (this.#stamp ??= stampOf(this.#copy));
  }

  /** @internal The text of a name in an event. */
  spell(hash: number): string {
    const known = this.#spellings.get(hash) ?? knownSpelling(hash);
    if (known !== undefined) return known;
    const own = textAt(api.sf_blueprint_text(this.address, hash));
    if (own) this.#spellings.set(hash, own);
    return own || spellingOf(hash);
  }
}
