/** A failure that the library reports, with a sentence that names the cause. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';
}

/** The bytes of a `.wasm` file, or the response to a `fetch` of one. */
export type WasmSource = ArrayBuffer | ArrayBufferView | Response | Promise<Response>;
export type HostFunctions = Record<string, (...args: number[]) => number>;

type Exports = Record<string, ((...args: number[]) => number) | undefined>;

let loaded: { exports: Exports; memory: WebAssembly.Memory } | undefined;
let view: DataView = new DataView(new ArrayBuffer(0));

function instance(): NonNullable<typeof loaded> {
  if (!loaded) throw new SurefootError('Surefoot is not loaded yet: call `await init()` first');
  return loaded;
}

/** Call this again after every WebAssembly call, because memory that grows gets a new buffer. */
export function memory(): DataView {
  const { buffer } = instance().memory;
  if (view.buffer !== buffer) view = new DataView(buffer);
  return view;
}

export const bytesAt = (at: number, length: number): Uint8Array =>
  new Uint8Array(memory().buffer, at >>> 0, length);

export function invoke(name: string, ...args: number[]): number {
  const action = instance().exports[name];
  if (!action) {
    throw new SurefootError(`the loaded module has no ${name}: call the \`init\` of "surefoot/files"`);
  }
  return action(...args);
}

export function allocate(size: number): number {
  const at = invoke('malloc', Math.max(size, 1)) >>> 0;
  if (at === 0) throw new SurefootError(`there is not enough memory for ${String(size)} bytes`);
  return at;
}

const decoder = new TextDecoder();

export function textAt(at: number): string {
  if (at === 0) return '';
  const rest = new Uint8Array(memory().buffer, at >>> 0);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

export const fromBase64 = (text: string): Uint8Array => {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
};

/** The C++ runtime imports a few system calls. There are no files, and the environment is empty. */
function systemCall(name: string): (...args: number[]) => number {
  const notSupported = 52;
  if (name === 'environ_sizes_get') {
    return (count, size) => {
      memory().setUint32(count, 0, true);
      memory().setUint32(size, 0, true);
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
  loaded = { exports: exports as Exports, memory: exports.memory as WebAssembly.Memory };
  invoke('_initialize');
}

let loading: { files: boolean; done: Promise<void> } | undefined;

/** Loads one module, once. The one with the file readers has the whole core in it too. */
export function load(files: boolean, prepare: () => Promise<[WasmSource, HostFunctions]>): Promise<void> {
  if (loading && files && !loading.files) {
    return Promise.reject(
      new SurefootError('call the `init` of "surefoot/files" in place of that of "surefoot", or before it'),
    );
  }
  loading ??= {
    files,
    done: prepare()
      .then((parts) => instantiate(...parts))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }),
  };
  return loading.done;
}
