// JavaScript functions as C function pointers.
import { api } from './runtime.js';
import { guarded } from './scratch.js';

/** The number of 32-bit parameters, and whether there is a 32-bit result. */
export type Signature = readonly [parameters: number, returns: boolean];

/** A table takes only WebAssembly functions, so this module imports one function and exports it again. */
function wrapperFor([parameters, returns]: Signature): WebAssembly.Module {
  const [header, functionType, i32, f] = [[0, 97, 115, 109, 1, 0, 0, 0], 0x60, 0x7f, 102];
  const list = (length: number): number[] => [length, ...Array<number>(length).fill(i32)];
  const section = (id: number, entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
  const types = section(1, [functionType, ...list(parameters), ...list(Number(returns))]);
  const [imports, exports] = [section(2, [1, f, 1, f, 0, 0]), section(7, [1, f, 0, 0])];
  return new WebAssembly.Module(Uint8Array.from([...header, ...types, ...imports, ...exports]));
}

/** Returns a function that gives the pointer. The pointer is made on first use, and never freed. */
export function functionPointer(
  signature: Signature,
  callback: (a: number, b: number, c: number) => number,
  onError = 0,
): () => number {
  let pointer = 0;
  return () => {
    if (pointer === 0) {
      const { exports } = new WebAssembly.Instance(wrapperFor(signature), {
        f: { f: guarded(callback, onError) },
      });
      pointer = api.__indirect_function_table.grow(1);
      api.__indirect_function_table.set(pointer, exports.f);
    }
    return pointer;
  };
}

/** Objects by the number that C passes back as `user`. It does not keep them alive. */
export class Users<T extends object> {
  readonly #objects = new Map<number, WeakRef<T>>();
  readonly #forgotten = new FinalizationRegistry<number>((user) => this.#objects.delete(user));
  readonly #numbers = new WeakMap<T, number>();
  #count = 0;

  numberOf(object: T): number {
    let user = this.#numbers.get(object);
    if (user === undefined) {
      user = ++this.#count;
      this.#numbers.set(object, user);
      this.#objects.set(user, new WeakRef(object));
      this.#forgotten.register(object, user);
    }
    return user;
  }

  get(user: number): T | undefined {
    return this.#objects.get(user)?.deref();
  }
}
