import type { Functions } from './api.g.js';

/** A failure that the library reports, with a sentence that names the cause. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';
}

/** The bytes of a `.wasm` file, or the response to a `fetch` of one. */
export type WasmSource = ArrayBuffer | ArrayBufferView | Response | Promise<Response>;
export type HostFunctions = Record<string, (...args: number[]) => number>;

interface Exports extends Functions {
  readonly malloc: (size: number) => number;
  readonly free: (at: number) => void;
  readonly _initialize: () => void;
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
}

/** Each module has all that the one before it has. */
const modules = ['surefoot', 'surefoot/full', 'surefoot/files'] as const;
type ModuleName = (typeof modules)[number];

/** Stands behind the loaded module's exports, and explains why one is missing. */
const missing = new Proxy(
  {},
  {
    get(_, name): never {
      if (api === missing) throw new SurefootError('Surefoot is not loaded yet: call `await init()` first');
      const needed = String(name).startsWith('sfjs_') ? 'surefoot/files' : 'surefoot/full';
      throw new SurefootError(
        `this call needs "${needed}" (for ${String(name)}): import \`init\` from there`,
      );
    },
  },
) as Exports;

/** The C functions. */
export let api: Exports = missing;

interface Views {
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
}

const viewsOf = (buffer: ArrayBuffer): Views => ({
  u8: new Uint8Array(buffer),
  i32: new Int32Array(buffer),
  f32: new Float32Array(buffer),
  f64: new Float64Array(buffer),
});

/** The module's memory. Do not keep one of these views across a call, because growth replaces them. */
export const heap = viewsOf(new ArrayBuffer(0));

function followMemory(): number {
  Object.assign(heap, viewsOf(api.memory.buffer));
  return 0;
}

/** Bytes with a buffer of their own, which `WebSocket.send` and `Blob` take in every version of TypeScript. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

export const bytesAt = (at: number, length: number): Bytes => heap.u8.subarray(at, at + length) as Bytes;

export function allocate(size: number): number {
  const at = size < 2 ** 31 ? api.malloc(Math.max(size, 1)) : 0;
  if (at === 0) throw new SurefootError(`there is not enough memory for ${String(size)} bytes`);
  return at;
}

const decoder = new TextDecoder();

export const textAt = (at: number): string =>
  at === 0 ? '' : decoder.decode(heap.u8.subarray(at, heap.u8.indexOf(0, at)));

export const fromBase64 = (text: string): Uint8Array => {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
};

/** The C++ runtime imports a few system calls. There are no files, and the environment is empty. */
function systemCall(name: string): (...args: number[]) => number {
  const notSupported = 52;
  if (name === 'emscripten_notify_memory_growth') return followMemory;
  if (name === 'environ_sizes_get') {
    return (count, size) => {
      heap.i32[count >> 2] = heap.i32[size >> 2] = 0;
      return 0;
    };
  }
  if (name === 'proc_exit') {
    return () => {
      throw new SurefootError('the WebAssembly module stopped, most likely for lack of memory');
    };
  }
  return () => (name === 'environ_get' ? 0 : notSupported);
}

async function instantiate(source: WasmSource, host: HostFunctions): Promise<void> {
  const given = await source;
  if ('ok' in given && !given.ok) {
    throw new SurefootError(`${given.url} could not be fetched: status ${String(given.status)}`);
  }
  const module = await WebAssembly.compile(
    'ok' in given ? await given.arrayBuffer() : (given as BufferSource),
  );
  const imports: Record<string, HostFunctions> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = host[name] ?? systemCall(name);
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  // As a prototype, an object with this many members is still optimised, and its functions are called directly.
  const functions = Object.create(missing, Object.getOwnPropertyDescriptors(exports)) as Exports;
  api = Object.create(functions) as Exports;
  followMemory();
  api._initialize();
}

let loading: { name: ModuleName; done: Promise<void> } | undefined;

export const isCoreModule = (): boolean => loading?.name === 'surefoot';

/** Loads one module, once. */
export function load(name: ModuleName, prepare: () => Promise<[WasmSource, HostFunctions]>): Promise<void> {
  if (loading && modules.indexOf(name) > modules.indexOf(loading.name)) {
    return Promise.reject(
      new SurefootError(`call the \`init\` of "${name}" in place of that of "${loading.name}", or before it`),
    );
  }
  loading ??= {
    name,
    done: prepare()
      .then((parts) => instantiate(...parts))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }),
  };
  return loading.done;
}
