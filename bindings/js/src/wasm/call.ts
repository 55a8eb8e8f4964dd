import { type Codec, u32 } from './codec.js';
import { allocate, bytesAt, invoke, SurefootError, textAt } from './runtime.js';

const forgotten = new FinalizationRegistry<[string, number]>((held) => invoke(...held));

/** Something that lives in WebAssembly memory. */
export abstract class Handle {
  #at: number;
  /** The function that frees it, or the handle that it is a part of and so keeps alive. */
  readonly #keeper: string | Handle;

  protected constructor(keeper: string | Handle, at: number) {
    this.#keeper = keeper;
    this.#at = at;
    if (typeof keeper === 'string') forgotten.register(this, [keeper, at], this);
  }

  /** @internal */
  get address(): number {
    if (this.#at === 0) throw new SurefootError(`this ${this.constructor.name} has been disposed of`);
    return this.#at;
  }

  /** Frees its memory now. Without this call, the garbage collector does so in its own time. */
  dispose(): void {
    forgotten.unregister(this);
    if (typeof this.#keeper === 'string') invoke(this.#keeper, this.#at);
    this.#at = 0;
  }
}

/** A value that is passed by pointer. */
export class Boxed {
  constructor(
    readonly size: number,
    readonly fill: (at: number) => void,
  ) {}
}

/** Members that are left out are zero, and `undefined` is a null pointer. */
export function box<T>(codec: Codec<T>, value: Partial<T> | undefined): Boxed | undefined {
  if (value === undefined) return undefined;
  return new Boxed(codec.size, (at) => {
    codec.write(at, value as T);
  });
}

export type Argument = number | boolean | string | undefined | Handle | Boxed | ArrayBufferView;

const encoder = new TextEncoder();

function lower(argument: Argument, held: number[]): number {
  if (argument === undefined) return 0;
  if (typeof argument === 'number' || typeof argument === 'boolean') return Number(argument);
  if (argument instanceof Handle) return argument.address;
  const value = typeof argument === 'string' ? encoder.encode(`${argument}\0`) : argument;
  if (!(value instanceof Boxed) && !ArrayBuffer.isView(value)) {
    throw new TypeError(`Surefoot cannot use this argument: ${JSON.stringify(value)}`);
  }
  const size = value instanceof Boxed ? value.size : value.byteLength;
  const at = allocate(size);
  held.push(at);
  if (value instanceof Boxed) {
    bytesAt(at, size).fill(0);
    value.fill(at);
  } else {
    bytesAt(at, size).set(new Uint8Array(value.buffer, value.byteOffset, size));
  }
  return at;
}

/** Copies the arguments into WebAssembly memory for as long as `work` runs. */
export function lend<T>(args: readonly Argument[], work: (...lowered: number[]) => T): T {
  const held: number[] = [];
  try {
    return work(...args.map((argument) => lower(argument, held)));
  } finally {
    for (const at of held) invoke('free', at);
  }
}

export const call = (name: string, ...args: Argument[]): number =>
  lend(args, (...all) => invoke(name, ...all));

export function check(status: number): void {
  if (status !== 0) throw new SurefootError(textAt(invoke('sf_last_error')));
}

/** Calls a function that returns a status. */
export function run(name: string, ...args: Argument[]): void {
  check(call(name, ...args));
}

/** Calls a function that returns a status and fills in its last argument. */
export function get<T>(codec: Codec<T>, name: string, ...args: Argument[]): T {
  const out = new Boxed(codec.size, (at) => {
    // A struct that can grow begins with its size. In any other value, this is overwritten.
    u32.write(at, codec.size);
  });
  return lend([...args, out], (...all) => {
    check(invoke(name, ...all));
    return codec.read(all[args.length] ?? 0);
  });
}

/** Calls a function that creates a handle. */
export const make = (name: string, ...args: Argument[]): number => get(u32, name, ...args);

/** Room for a function to write to. */
export const room = (size: number): Boxed => new Boxed(size, () => undefined);

export const times = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));

/** Calls a function that takes a buffer and its capacity, and gives the size that it needs. */
export function written(name: string, ...args: Argument[]): Uint8Array {
  const size = lend([room(4)], (out) => {
    call(name, ...args, undefined, 0, out);
    return u32.read(out);
  });
  return lend([room(size)], (at) => bytesAt(at, get(u32, name, ...args, at, size)).slice());
}

/** WebAssembly would read any handle as any other, so a mix-up in plain JavaScript is stopped here. */
export function only<T extends Handle>(type: { prototype: T; name: string }, value: T): T {
  if (Object.prototype.isPrototypeOf.call(type.prototype, value)) return value;
  throw new TypeError(`a ${type.name} is needed here`);
}
