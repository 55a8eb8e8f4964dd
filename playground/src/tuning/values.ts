import { type Setting, Settings, type Value } from 'surefoot';

/** Settings by dotted key. Their order is the order of ledge profiles. */
export type Values = Readonly<Record<string, Value>>;

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
export const parentOf = (key: string): string => key.slice(0, Math.max(key.lastIndexOf('.'), 0));
export const leafOf = (key: string): string => key.slice(key.lastIndexOf('.') + 1);
export const isUnder = (key: string, group: string): boolean => key.startsWith(`${group}.`);

/** The values that make the same character of empty settings. A group's first key stands for the group. */
export function valuesOf(settings: Settings): Values {
  const needed = (row: Setting, index: number, rows: Setting[]): boolean =>
    !same(row.value, row.defaultValue) ||
    isUnder(row.key, 'overlays') ||
    parentOf(row.key) !== parentOf(rows[index - 1]?.key ?? '');
  return Object.fromEntries(
    settings
      .table()
      .filter(needed)
      .map(({ key, value }) => [key, value]),
  );
}

/** A character, in the form that a scenario takes: a preset or `none`, and settings on top of it. */
export interface Recipe {
  readonly character: string;
  readonly set: Values;
}

export const settingsOf = ({ character, set }: Recipe): Settings =>
  (character === 'none' ? Settings.empty() : Settings.preset(character)).with(set);
