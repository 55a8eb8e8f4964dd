// Memory for the arguments and results of a call, and the check of its status.
import { withModuleHint } from './optional.js';
import { allocate, api, type Bytes, bytesAt, heap, isCoreModule, SurefootError, textAt } from './runtime.js';

/** The arguments of one call must take less than half of this. */
const ringSize = 1 << 16;
const maxTextSize = 1 << 13;

/**
 * Small arguments go in a ring, so nothing is ever freed. A callback's calls use a ring of their own, because
 * the arguments of the call that ran the callback are still in use.
 */
const rings: number[] = [];
const ring = { depth: 0, next: 0, end: 0 };
let deferred: { error: unknown } | undefined;

function wrapAround(): void {
  ring.next = rings[ring.depth] ??= allocate(ringSize);
  ring.end = ring.next + ringSize;
}

/** Room that lasts until the call that it is for has returned, and its results have been read. */
export function temporary(size: number): number {
  const aligned = (size + 7) & ~7;
  if (ring.next + aligned > ring.end) wrapAround();
  const at = ring.next;
  ring.next = at + aligned;
  return at;
}

export function clear(from: number, to: number): void {
  const { i32 } = heap;
  for (let index = from >> 2; index < to >> 2; index++) i32[index] = 0;
}

interface Layout {
  readonly sizeof: number;
}

export function zeroed(size: number): number {
  const at = temporary(size);
  clear(at, at + size);
  return at;
}

/** Room for a call to fill in a struct that begins with its size. */
export function result(size: number): number {
  const at = temporary(size);
  heap.i32[at >> 2] = size;
  return at;
}

/** A struct that begins with its size, and is otherwise all zeros. */
export function blank({ sizeof }: Layout): number {
  const at = zeroed(sizeof);
  heap.i32[at >> 2] = sizeof;
  return at;
}

const encoder = new TextEncoder();

/** A short string. One in ASCII makes no garbage. */
export function text(value: string, what = 'a name'): number {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, not ${describe(value)}`);
  if (3 * value.length >= maxTextSize) throw new SurefootError(`${what} is too long`);
  const at = temporary(3 * value.length + 1);
  const { u8 } = heap;
  let end = at;
  for (let i = 0; i < value.length; i++) {
    const code = value.charCodeAt(i);
    if (code > 127) {
      end = at + encoder.encodeInto(value, bytesAt(at, 3 * value.length)).written;
      break;
    }
    u8[end++] = code;
  }
  u8[end] = 0;
  return at;
}

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  const type = (value as { constructor?: { name: string } }).constructor?.name ?? 'Object';
  const parts = Array.isArray(value) ? value.map(String) : Object.keys(value);
  if (Array.isArray(value)) return `[${parts.slice(0, 8).join(', ')}]`;
  return type === 'Object' ? `{ ${parts.slice(0, 8).join(', ')} }` : `an instance of ${type}`;
}

export function lendRoom<T>(size: number, work: (at: number) => T): T {
  const at = allocate(size);
  try {
    return work(at);
  } finally {
    api.free(at);
  }
}

/** A copy that lasts until it is freed. */
export function copyIn(value: ArrayBufferView | string): number {
  const view = typeof value === 'string' ? encoder.encode(`${value}\0`) : value;
  const at = allocate(view.byteLength);
  heap.u8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), at);
  return at;
}

/** Copies arguments of any size for as long as `work` runs. A number is passed on, and `undefined` is null. */
export function lend<T>(
  values: readonly (ArrayBufferView | string | number | undefined)[],
  work: (...lowered: number[]) => T,
): T {
  const held: number[] = [];
  const lower = (value: (typeof values)[number]): number => {
    if (value === undefined || typeof value === 'number') return value ?? 0;
    if (typeof value !== 'string' && !ArrayBuffer.isView(value)) {
      throw new TypeError(`Surefoot cannot use this argument: ${describe(value)}`);
    }
    const at = copyIn(value);
    held.push(at);
    return at;
  };
  try {
    return work(...values.map(lower));
  } finally {
    for (const at of held) api.free(at);
  }
}

/** Bytes as they come from a file or a socket. */
export type ByteSource = ArrayBufferView | ArrayBuffer;

export function viewOf(bytes: ByteSource): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError(`bytes must be a Uint8Array or an ArrayBuffer, not ${describe(bytes)}`);
}

/** Calls a function that takes bytes and their count, and returns a status. */
export function withBytes(bytes: ByteSource, take: (at: number, size: number) => number): void {
  const view = viewOf(bytes);
  lend([view], (at) => check(take(at, view.length)));
}

/** Calls a function that takes a buffer and its capacity, and gives the size that it needs. */
export function written(write: (at: number, capacity: number, size: number) => number): Bytes {
  const guess = 4096;
  const [first, sizeAt] = [temporary(guess), zeroed(4)];
  const status = write(first, guess, sizeAt);
  const size = heap.i32[sizeAt >> 2] ?? 0;
  if (size <= guess) {
    check(status);
    return bytesAt(first, size).slice();
  }
  return lendRoom(size, (at) => {
    check(write(at, size, sizeAt));
    return bytesAt(at, size).slice();
  });
}

function report(status: number): void {
  if (deferred && ring.depth === 0) {
    const { error } = deferred;
    deferred = undefined;
    throw error;
  }
  if (status === 0) return;
  const message = textAt(api.sf_last_error());
  throw new SurefootError(isCoreModule() ? withModuleHint(message) : message);
}

/** Throws for an error, or what a callback threw during the call. */
export function check(status: number): void {
  if (status !== 0 || deferred !== undefined) report(status);
}

export const isInCallback = (): boolean => ring.depth > 0;

/** The library is in the middle of a call during a callback, so nothing may be changed or freed under it. */
export function outsideCallbacks(): void {
  if (ring.depth > 0) {
    throw new SurefootError('a callback cannot change or dispose of a world, a character or a crowd');
  }
}

type Callback = (a: number, b: number, c: number) => number;

/** An exception must not unwind through the library, so it waits for the call to return. */
export function guarded(callback: Callback, onError: number): Callback {
  return (a, b, c) => {
    const { next, end } = ring;
    ring.depth++;
    ring.next = ring.end = 0;
    try {
      return callback(a, b, c);
    } catch (error) {
      deferred ??= { error };
      return onError;
    } finally {
      ring.depth--;
      ring.next = next;
      ring.end = end;
    }
  };
}
