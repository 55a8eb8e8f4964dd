// Readers and writers of the members of C structs, which api.g.ts puts together. A writer checks its value,
// because WebAssembly would turn anything at all into a number.
import { api, heap, SurefootError, textAt } from './runtime.js';
import { check, describe, temporary, text } from './scratch.js';

/** A struct as a caller gives it. A member that is left out stays as it was. */
export type Given<T> = {
  readonly [Key in keyof T]?: (T[Key] extends (infer Item)[] ? Iterable<Item> : T[Key]) | null | undefined;
};

export function notANumber(value: unknown, what: string): never {
  throw new TypeError(`${what} must be a number, not ${describe(value)}`);
}

export const number = (value: unknown, what: string): number =>
  typeof value === 'number' ? value : notANumber(value, what);

export function unsigned(value: unknown, what: string): number {
  if (typeof value === 'number' && value === value >>> 0) return value;
  throw new SurefootError(`${what} must be a whole number from 0 to 4294967295, not ${describe(value)}`);
}

/** A collider's or a member's id. */
export const id = (value: unknown): number => unsigned(value, 'an id');

export const readF64 = (at: number): number => heap.f64[at >> 3] as number;
export const readF32 = (at: number): number => heap.f32[at >> 2] as number;
export const readI32 = (at: number): number => heap.i32[at >> 2] as number;
export const readU32 = (at: number): number => readI32(at) >>> 0;
export const readBool = (at: number): boolean => readI32(at) !== 0;
export const readId = (at: number): number | undefined => (readI32(at) === -1 ? undefined : readU32(at));
export const readText = (at: number): string => textAt(readI32(at));
export const readChars = textAt;

export function writeF64(at: number, value: number, what: string): void {
  heap.f64[at >> 3] = number(value, what);
}
export function writeF32(at: number, value: number, what: string): void {
  heap.f32[at >> 2] = number(value, what);
}
export function writeI32(at: number, value: number, what: string): void {
  heap.i32[at >> 2] = number(value, what);
}
export function writeU32(at: number, value: number, what: string): void {
  heap.i32[at >> 2] = unsigned(value, what);
}
export function writeBool(at: number, value: boolean, what: string): void {
  if (typeof value !== 'boolean' && typeof value !== 'number') {
    throw new TypeError(`${what} must be true or false, not ${describe(value)}`);
  }
  heap.i32[at >> 2] = value ? 1 : 0;
}
export function writeId(at: number, value: number | undefined, what: string): void {
  writeU32(at, value ?? 0xffffffff, what);
}
export function writeText(at: number, value: string, what: string): void {
  writeI32(at, text(value, what), what);
}

const hashes = new Map<string, number>([['', 0]]);
const spellings = new Map<number, string>([[0, '']]);

function learn(spelling: string, what: string): number {
  if (/^#[0-9a-f]{8}$/.test(spelling)) return parseInt(spelling.slice(1), 16) | 0;
  const hash = api.sf_name_of(text(spelling, what));
  hashes.set(spelling, hash);
  spellings.set(hash, spelling);
  return hash;
}

/** The library keeps only a name's hash, so its spelling is remembered here. */
export const nameOf = (spelling: string, what = 'a name'): number =>
  hashes.get(spelling) ?? learn(spelling, what);

export const knownSpelling = (hash: number): string | undefined => spellings.get(hash);

/** A name that came over a network may have no spelling here. `nameOf` turns its stand-in back into the hash. */
export const spellingOf = (hash: number): string =>
  spellings.get(hash) ?? `#${(hash >>> 0).toString(16).padStart(8, '0')}`;

export const readName = (at: number): string => spellingOf(readI32(at));

export function writeName(at: number, value: string, what: string): void {
  writeI32(at, nameOf(value, what), what);
}

export function readNames(at: number, length: number, out: string[] = []): string[] {
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (readBool(at + 4 * i)) out[count++] = readName(at + 4 * i);
  }
  if (out.length !== count) out.length = count;
  return out;
}

export function readList<T>(
  at: number,
  stride: number,
  count: number,
  read: (at: number, out?: T) => T,
  out: T[] = [],
): T[] {
  for (let i = 0; i < count; i++) out[i] = read(at + i * stride, out[i]);
  if (out.length !== count) out.length = count;
  return out;
}

export function tooMany(count: number, what: string, limit: number): never {
  throw new SurefootError(`there are ${String(count)} ${what}, and the limit is ${String(limit)}`);
}

/** A string stands for a list of one. */
export function listOf<T>(values: Iterable<T>, what: string): readonly T[] {
  if (Array.isArray(values)) return values as T[];
  if (typeof values === 'string') return [values];
  if (typeof values === 'object' && Symbol.iterator in values) return Array.from(values);
  throw new TypeError(`${what} must be a list, not ${describe(values)}`);
}

/** Returns the count. */
export function writeList<T>(
  at: number,
  stride: number,
  limit: number,
  values: Iterable<T>,
  write: (at: number, value: T, what: string) => unknown,
  what: string,
): number {
  const list = listOf(values, what);
  if (list.length > limit) tooMany(list.length, what, limit);
  for (let i = 0; i < list.length; i++) write(at + i * stride, list[i] as T, what);
  return list.length;
}

export interface Enumeration<Word> {
  number(word: Word): number;
  word(value: number): Word;
}

export function enumeration<Word extends string>(numbers: Record<Word, number>): Enumeration<Word> {
  const byWord = new Map(Object.entries(numbers) as [Word, number][]);
  const byNumber = new Map([...byWord].map(([word, value]) => [value, word]));
  return {
    number(word) {
      const value = byWord.get(word);
      if (value !== undefined) return value;
      throw new SurefootError(`${describe(word)} is not one of: ${[...byWord.keys()].join(', ')}`);
    },
    word: (value) => byNumber.get(value) as Word,
  };
}

export function unknownKey(key: string, what: string, known: readonly string[]): never {
  throw new SurefootError(`${what} has no "${key}"; it takes ${known.join(', ')}`);
}

/** Throws for a misspelt option, which would otherwise be ignored. */
export function checkKeys(value: unknown, what: string, known: readonly string[]): void {
  if (typeof value !== 'object' || value === null) {
    throw new TypeError(`${what} must be an object, not ${describe(value)}`);
  }
  for (const key in value) if (!known.includes(key)) unknownKey(key, what, known);
}

/** Calls a function whose last argument receives 64 bits, and returns them as 16 hexadecimal digits. */
export function hashFrom(hash: (of: number, out: number) => number, of: number): string {
  const out = temporary(8);
  check(hash(of, out));
  return [out + 4, out].map((at) => readU32(at).toString(16).padStart(8, '0')).join('');
}

export const times = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));
