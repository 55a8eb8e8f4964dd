import type { Setting, Settings, Value } from 'surefoot';
import { isUnder, type Recipe, same, settingsOf, type Values, valuesOf } from './values';

/** A character and the changes made to it, as plain data. The browser stores this, and a link carries it. */
export interface StoredTuning {
  readonly name: string;
  /** A preset's name, or the values of a character that came from a file. */
  readonly base: string | Values;
  /** It was opened from a settings file or a link, so it is the user's own even with no changes. */
  readonly imported?: boolean;
  /** Groups, such as `abilities.crouch`, that are taken away before `set` is applied. */
  readonly removed: readonly string[];
  readonly set: Values;
}

export const untuned = (name: string, base: string | Values = name): StoredTuning => ({
  name,
  base,
  removed: [],
  set: {},
});

/** Whether data from outside the page has the form of a tuning. The library checks its settings. */
export function isStoredTuning(data: unknown): data is StoredTuning {
  const { name, base, removed, set } = Object(data) as Record<string, unknown>;
  const hasBase = typeof base === 'string' || base instanceof Object;
  return typeof name === 'string' && hasBase && Array.isArray(removed) && set instanceof Object;
}

export const hasEdits = ({ removed, set }: StoredTuning): boolean =>
  removed.length + Object.keys(set).length > 0;

const recipeOf = (base: string | Values): Recipe =>
  typeof base === 'string' ? { character: base, set: {} } : { character: 'none', set: base };

type Rows = ReadonlyMap<string, Setting>;
const rowsOf = (settings: Settings): Rows => new Map(settings.table().map((row) => [row.key, row]));
const valuesIn = (rows: Rows): unknown => [...rows].map(([key, { value }]) => [key, value]);

/** A tuned character. It never changes: each edit gives a new one, or throws with the library's reason. */
export class Tuning {
  readonly settings: Settings;
  readonly rows: Rows;

  constructor(
    readonly stored: StoredTuning,
    readonly original = settingsOf(recipeOf(stored.base)),
    readonly originalRows = rowsOf(original),
  ) {
    this.settings = stored.removed.reduce((left, group) => left.without(group), original).with(stored.set);
    this.rows = rowsOf(this.settings);
  }

  get name(): string {
    return this.stored.name;
  }

  /** Whether it goes with the user from place to place. */
  get isOwnWork(): boolean {
    return this.stored.imported === true || hasEdits(this.stored);
  }

  /** A scenario cannot remove a group, so a character that lacks one is given whole. */
  get recipe(): Recipe {
    const { base, removed, set } = this.stored;
    return typeof base === 'string' && removed.length === 0
      ? { character: base, set }
      : recipeOf(valuesOf(this.settings));
  }

  get originalRecipe(): Recipe {
    return recipeOf(this.stored.base);
  }

  /** What a reset gives. A setting that the original lacks goes back to its default. */
  originalValue(row: Setting): Value {
    const isReplaced = this.stored.removed.some((group) => isUnder(row.key, group));
    const inherited = this.originalRows.get(row.key);
    if (row.key.endsWith('.type')) return inherited?.value ?? row.value;
    return inherited?.unit === row.unit && !isReplaced ? inherited.value : row.defaultValue;
  }

  isChanged(row: Setting): boolean {
    return row.key in this.stored.set && !same(row.value, this.originalValue(row));
  }

  /** Whether the character has any setting in a group. */
  has(group: string, rows = this.rows): boolean {
    return [...rows.keys()].some((key) => isUnder(key, group));
  }

  private edited(edits: Partial<StoredTuning>): Tuning {
    return new Tuning({ ...this.stored, ...edits }, this.original, this.originalRows);
  }

  private setWithout(isDropped: (key: string) => boolean): Values {
    return Object.fromEntries(Object.entries(this.stored.set).filter(([key]) => !isDropped(key)));
  }

  with(values: Values): Tuning {
    return this.edited({ set: { ...this.stored.set, ...values } });
  }

  /** An edit that is taken back is forgotten, unless the character would differ without it. */
  withValue(key: string, value: Value): Tuning {
    const next = this.with({ [key]: value });
    if (!same(next.rows.get(key)?.value, this.originalRows.get(key)?.value)) return next;
    const bare = this.edited({ set: this.setWithout((other) => other === key) });
    return same(valuesIn(bare.rows), valuesIn(next.rows)) ? bare : next;
  }

  /** Takes away groups, such as abilities or ledge profiles, or single keys, and then sets `values`. */
  without(groups: readonly string[], values: Values = {}): Tuning {
    const covers = (list: readonly string[], key: string): boolean =>
      list.some((group) => key === group || isUnder(key, group));
    const inherited = groups.filter(
      (group) => !covers(this.stored.removed, group) && this.originalNames(group),
    );
    return this.edited({
      removed: [...this.stored.removed.filter((group) => !covers(inherited, group)), ...inherited],
      set: { ...this.setWithout((key) => covers(groups, key)), ...values },
    });
  }

  /** The built-in ledge profile has settings although nothing names it, and it cannot be removed by name. */
  private originalNames(group: string): boolean {
    try {
      this.original.without(group).dispose();
      return true;
    } catch {
      return false;
    }
  }

  /** Brings a group back as the original has it. */
  restoring(group: string): Tuning {
    return this.edited({
      removed: this.stored.removed.filter((other) => other !== group),
      set: this.setWithout((key) => isUnder(key, group)),
    });
  }

  reset(): Tuning {
    return this.edited({ removed: [], set: {} });
  }
}
