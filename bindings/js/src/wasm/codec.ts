import { invoke, memory, SurefootError, textAt } from './runtime.js';

/** The memory layout of a C type. */
export interface Codec<T> {
  readonly size: number;
  readonly align: number;
  read(at: number): T;
  /** The memory must be all zeros before this is called. */
  write(at: number, value: T): void;
}
export type ValueOf<C> = C extends Codec<infer T> ? T : never;

function scalar(size: number, type: 'Float64' | 'Float32' | 'Int32' | 'Uint32'): Codec<number> {
  const [get, set] = [`get${type}`, `set${type}`] as const;
  return {
    size,
    align: size,
    read: (at) => memory()[get](at, true),
    write: (at, value) => {
      memory()[set](at, value, true);
    },
  };
}

export const f64 = scalar(8, 'Float64');
export const f32 = scalar(4, 'Float32');
export const i32 = scalar(4, 'Int32');
export const u32 = scalar(4, 'Uint32');

export function mapped<Raw, T>(raw: Codec<Raw>, read: (raw: Raw) => T, write?: (value: T) => Raw): Codec<T> {
  return {
    size: raw.size,
    align: raw.align,
    read: (at) => read(raw.read(at)),
    write: (at, value) => {
      if (write) raw.write(at, write(value));
    },
  };
}

export const bool = mapped(i32, Boolean, Number);
export const text = mapped(u32, textAt);
export const chars = (size: number): Codec<string> => ({
  size,
  align: 1,
  read: textAt,
  write: () => undefined,
});
/** An enum whose names come from a function of the library. */
export const spelt = (speller: string): Codec<string> =>
  mapped(i32, (value) => textAt(invoke(speller, value)));

/** An enum whose numbers are indices into a list of names. */
export function choice<const Word extends string>(words: readonly [Word, ...Word[]]): Codec<Word> {
  return mapped(
    i32,
    (place) => words[place] ?? words[0],
    (word) => placeOf(word, words),
  );
}

export function placeOf(word: string, words: readonly string[]): number {
  if (!words.includes(word)) throw new SurefootError(`"${word}" is not one of: ${words.join(', ')}`);
  return words.indexOf(word);
}

export function array<T>(item: Codec<T>, length: number, what: string): Codec<readonly T[]> {
  return {
    size: item.size * length,
    align: item.align,
    read: (at) => Array.from({ length }, (_, i) => item.read(at + i * item.size)),
    write: (at, values) => {
      if (values.length > length) {
        throw new SurefootError(
          `there are ${String(values.length)} ${what}, and the limit is ${String(length)}`,
        );
      }
      values.forEach((value, i) => {
        item.write(at + i * item.size, value);
      });
    },
  };
}

type Members<Fields> = {
  [Key in keyof Fields as Key extends `_${string}` ? never : Key]: ValueOf<Fields[Key]>;
};
const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** Members whose names begin with `_` only take up room. `_size` is filled in, as the C API asks. */
export function struct<Fields extends Record<string, Codec<unknown>>>(
  fields: Fields,
): Codec<Members<Fields>> {
  let end = 0;
  const members = Object.entries(fields)
    .map(([key, codec]) => {
      const offset = roundUp(end, codec.align);
      end = offset + codec.size;
      return { key, codec, offset };
    })
    .filter(({ key }) => !key.startsWith('_'));
  const align = Math.max(...Object.values(fields).map((codec) => codec.align));
  const size = roundUp(end, align);
  return {
    size,
    align,
    read: (at) => {
      const value: Record<string, unknown> = {};
      for (const { key, codec, offset } of members) value[key] = codec.read(at + offset);
      return value as Members<Fields>;
    },
    write: (at, value: Record<string, unknown>) => {
      if ('_size' in fields) u32.write(at, size);
      for (const { key, codec, offset } of members) {
        if (value[key] !== undefined) codec.write(at + offset, value[key]);
      }
    },
  };
}

export const hash64: Codec<string> = {
  size: 8,
  align: 8,
  read: (at) => memory().getBigUint64(at, true).toString(16).padStart(16, '0'),
  write: () => undefined,
};
