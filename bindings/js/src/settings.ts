import { call, get, Handle, lend, make, run, times, only } from './wasm/call.js';
import { choice, f64, mapped, struct, text, u32 } from './wasm/codec.js';
import { invoke, SurefootError, textAt } from './wasm/runtime.js';

export type Value = boolean | number | string | readonly Value[];

/** One row of the settings table. */
export interface Setting {
  /** Dotted, as in `abilities.jump.speed`. */
  readonly key: string;
  readonly type:
    | 'flag'
    | 'number'
    | 'integer'
    | 'optional_number'
    | 'choice'
    | 'text'
    | 'names'
    | 'vector'
    | 'curve'
    | 'track';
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
  const [flag, number, word] = [1, 2, 3];
  const kind = invoke('sf_value_kind', at);
  if (kind === flag) return invoke('sf_value_number', at) !== 0;
  if (kind === number) return invoke('sf_value_number', at);
  if (kind === word) return textAt(invoke('sf_value_text', at));
  return times(invoke('sf_value_count', at), (i) => valueAt(invoke('sf_value_item', at, i)));
}

const row = struct({
  _size: u32,
  type: choice<Setting['type']>([
    'flag',
    'number',
    'integer',
    'optional_number',
    'choice',
    'text',
    'names',
    'vector',
    'curve',
    'track',
  ]),
  min: f64,
  max: f64,
  _length: u32,
  _: u32,
  key: text,
  unit: text,
  help: text,
  allowed: text,
  choices: mapped(u32, (at) => valueAt(at) as readonly string[]),
  defaultValue: mapped(u32, valueAt),
  value: mapped(u32, valueAt),
});

function takeRows(table: number): Setting[] {
  const rows = times(invoke('sf_table_count', table), (i) => get(row, 'sf_table_row', table, i));
  invoke('sf_table_destroy', table);
  return rows;
}

const isNumbers = (value: Value): value is readonly number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number');

function setList(settings: Settings, key: string, list: readonly Value[]): void {
  const width = Array.isArray(list[0]) ? list[0].length : 0;
  if (list.every((item) => typeof item === 'string')) {
    lend(list, (...texts) => {
      run('sf_settings_set_texts', settings, key, Uint32Array.from(texts), texts.length);
    });
  } else if (isNumbers(list) || list.every((item) => isNumbers(item) && item.length === width)) {
    const numbers = Float64Array.from(list.flat() as number[]);
    run('sf_settings_set_numbers', settings, key, numbers, numbers.length, width);
  } else {
    throw new SurefootError(`${key}: is ${JSON.stringify(list)}, and must be ${settings.find(key).allowed}`);
  }
}

function setValue(settings: Settings, key: string, value: Value): void {
  if (typeof value === 'boolean') run('sf_settings_set_flag', settings, key, value);
  else if (typeof value === 'number') run('sf_settings_set_number', settings, key, value);
  else if (typeof value === 'string') run('sf_settings_set_text', settings, key, value);
  else if (Array.isArray(value)) setList(settings, key, value);
  else
    throw new SurefootError(`${key}: is ${JSON.stringify(value)}, and must be ${settings.find(key).allowed}`);
}

/** The names of the built-in characters, `default` first. */
export const presets = (): string[] =>
  times(call('sf_preset_count'), (i) => textAt(call('sf_preset_name', i)));

/** A character's description, by dotted key. It never changes: `with` and `without` give new ones. */
export class Settings extends Handle {
  /** @internal */
  constructor(address: number) {
    super('sf_settings_destroy', address);
  }

  static preset(name = 'default'): Settings {
    return new Settings(make('sf_settings_create', name));
  }

  /** Settings with no abilities. */
  static empty(): Settings {
    return new Settings(make('sf_settings_create', undefined));
  }

  /** Naming a key of an ability or overlay adds it. A bad key or value throws, and says what is allowed. */
  with(values: Readonly<Record<string, Value>>): Settings {
    const copy = new Settings(make('sf_settings_copy', this));
    const order = (key: string): number => call('sf_settings_order', key);
    for (const [key, value] of Object.entries(values).sort(([a], [b]) => order(a) - order(b))) {
      setValue(copy, key, value);
    }
    return copy;
  }

  /** Returns a key to its default, or removes a group such as `abilities.crouch`. */
  without(key: string): Settings {
    const copy = new Settings(make('sf_settings_copy', this));
    run('sf_settings_remove', copy, key);
    return copy;
  }

  get(key: string): Value {
    return this.find(key).value;
  }

  find(key: string): Setting {
    const [found] = takeRows(make('sf_settings_find', this, key));
    if (!found) throw new SurefootError(`there is no setting ${key}`);
    return found;
  }

  /** Every setting that this character has. */
  table(): Setting[] {
    return takeRows(make('sf_settings_table', this));
  }

  /** Checks the settings against each other. */
  compile(): Blueprint {
    return new Blueprint(this);
  }
}

/** Compiled settings, which any number of characters can share. */
export class Blueprint extends Handle {
  /** The names of the abilities, from the highest priority to the lowest. */
  readonly abilities: readonly string[];
  readonly overlays: readonly string[];
  readonly buttons: readonly string[];

  constructor(readonly settings: Settings) {
    super('sf_blueprint_destroy', make('sf_blueprint_create', only(Settings, settings)));
    const names = (list: number): string[] =>
      times(call('sf_blueprint_count', this, list), (i) => textAt(call('sf_blueprint_name', this, list, i)));
    this.abilities = names(0);
    this.overlays = names(1);
    this.buttons = names(2);
  }
}
