/// <reference lib="esnext.disposable" preserve="true" />
import { api, heap, SurefootError } from './runtime.js';
import { check, describe, outsideCallbacks, temporary } from './scratch.js';

function destroy([name, at]: [string, number]): void {
  (api as unknown as Record<string, (at: number) => void>)[name]?.(at);
}

const forgotten = new FinalizationRegistry(destroy);

/** Something that lives in WebAssembly memory. */
export abstract class Handle {
  /**
   * @internal Its address, or 0 once it is disposed of. The calls of each tick read this first, because `address`
   * sees so many classes that an engine cannot optimise it.
   */
  pointer: number;
  /** The function that frees it, or the handle that it is a part of and so keeps alive. */
  readonly #keeper: string | Handle;

  protected constructor(keeper: string | Handle, at: number) {
    this.#keeper = keeper;
    this.pointer = at;
    if (typeof keeper === 'string') forgotten.register(this, [keeper, at], this);
  }

  /** @internal */
  get address(): number {
    if (this.pointer === 0) throw new SurefootError(`this ${this.constructor.name} has been disposed of`);
    return this.pointer;
  }

  /** Frees its memory now. Without this call, the garbage collector does so in its own time. */
  dispose(): void {
    outsideCallbacks();
    forgotten.unregister(this);
    if (typeof this.#keeper === 'string' && this.pointer !== 0) destroy([this.#keeper, this.pointer]);
    this.pointer = 0;
  }

  /** Lets a `using` declaration dispose of it. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Calls a function whose last argument receives a handle or an id. */
export function created(create: (out: number) => number): number {
  const out = temporary(4);
  check(create(out));
  return (heap.i32[out >> 2] ?? 0) >>> 0;
}

/** WebAssembly would read any handle as any other, so a mix-up in plain JavaScript is stopped here. */
export function addressOf<T extends Handle>(type: { prototype: T; name: string }, value: T): number {
  if (value instanceof (type as unknown as typeof Handle)) return value.address;
  throw new TypeError(`a ${type.name} is needed here, not ${describe(value)}`);
}
