// What the C++ readers ask of JavaScript: the bytes of files, and three kinds of decompression.
import type { DecoderModule } from 'draco3d';
import { unzipSync } from 'fflate';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { api, bytesAt, fromBase64, type HostFunctions, SurefootError, textAt } from '../wasm/runtime.js';
import { lend } from '../wasm/scratch.js';

export type FileContents = Uint8Array | ArrayBuffer | string;
/** Files by path, or a function that gives a file, such as Node's `readFileSync`. */
export type Files = Readonly<Record<string, FileContents>> | ((path: string) => FileContents | undefined);

const encoder = new TextEncoder();
let files: Files = {};
let answer: Uint8Array = new Uint8Array();

let draco: DecoderModule | undefined;
let dracoLoading: Promise<void> | undefined;
/** How many times a file has needed Draco's decoder before it was loaded. */
let dracoMisses = 0;

/** Calls one of native/*.cpp's functions. */
export function call(name: string, ...args: (string | number)[]): number {
  const own = (api as unknown as HostFunctions)[name] as HostFunctions[string];
  return lend(args, own);
}

/** Calls one of those that reply in JSON. */
export function ask(source: Files, name: string, ...args: (string | number)[]): unknown {
  const before = dracoMisses;
  files = source;
  try {
    const reply = JSON.parse(textAt(call(name, ...args))) as { error?: string; value?: unknown };
    if (dracoMisses !== before) {
      throw new SurefootError(
        `${String(args[0])} needs Draco's decoder, which is not loaded yet: use \`loadAsync\``,
      );
    }
    if (reply.error !== undefined) throw new SurefootError(reply.error);
    return reply.value;
  } finally {
    files = {};
  }
}

function readFile(path: string): Uint8Array {
  const own = (table: object): boolean => Object.hasOwn(table, path);
  const found = typeof files === 'function' ? files(path) : own(files) ? files[path] : undefined;
  if (found === undefined) throw new Error('there is no such file');
  if (typeof found === 'string') return encoder.encode(found);
  return ArrayBuffer.isView(found) ? found : new Uint8Array(found);
}

/** The numbers of points and faces, then the points as floats, then the faces. */
function decodeDraco(draco: DecoderModule, bytes: Uint8Array, attribute: number): Uint8Array {
  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  let at = 0;
  try {
    buffer.Init(new Int8Array(bytes), bytes.length);
    const status = decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    const positions = decoder.GetAttributeByUniqueId(mesh, attribute);
    const [points, faces] = [12 * mesh.num_points(), 12 * mesh.num_faces()];
    at = draco._malloc(8 + points + faces);
    if (at === 0) throw new Error('it is too large');
    draco.HEAPU32.set([mesh.num_points(), mesh.num_faces()], at / 4);
    if (positions.num_components() !== 3) throw new Error('it has no positions');
    decoder.GetAttributeDataArrayForAllPoints(mesh, positions, draco.DT_FLOAT32, points, at + 8);
    decoder.GetTrianglesUInt32Array(mesh, faces, at + 8 + points);
    return draco.HEAPU8.slice(at, at + 8 + points + faces);
  } finally {
    draco._free(at);
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}

/** One name to a line. */
function zipEntries(bytes: Uint8Array): Uint8Array {
  let names = '';
  const filter = ({ name }: { name: string }): boolean => {
    names += `${name}\n`;
    return false;
  };
  unzipSync(bytes, { filter });
  return encoder.encode(names);
}

function zipUnpack(bytes: Uint8Array, wanted: string, limit: number): Uint8Array {
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (name === wanted && originalSize > limit) {
        throw new Error(`it unpacks to ${String(originalSize)} bytes, and the limit is ${String(limit)}`);
      }
      return name === wanted;
    },
  });
  return entries[wanted] ?? new Uint8Array();
}

/** Keeps the result, or the cause of a failure, for `host_take`. A failure's length is negative, less 1. */
function answering(work: (...args: number[]) => Uint8Array): (...args: number[]) => number {
  return (...args) => {
    try {
      answer = work(...args);
      return answer.length;
    } catch (error) {
      answer = encoder.encode(error instanceof Error ? error.message : String(error));
      return -1 - answer.length;
    }
  };
}

/** meshoptimizer's C functions. Its JavaScript has a filter only as a part of decoding, so a filter decodes again. */
function meshoptFunctions(): HostFunctions {
  let again: (filter?: string) => number = () => -1;
  const decoder =
    (mode: string) =>
    (out: number, count: number, stride: number, source: number, length: number): number => {
      again = (filter) => {
        try {
          const target = bytesAt(out, count * stride);
          MeshoptDecoder.decodeGltfBuffer(target, count, stride, bytesAt(source, length), mode, filter);
          return 0;
        } catch {
          return -1;
        }
      };
      return again();
    };
  return {
    meshopt_decodeVertexBuffer: decoder('ATTRIBUTES'),
    meshopt_decodeIndexBuffer: decoder('TRIANGLES'),
    meshopt_decodeIndexSequence: decoder('INDICES'),
    meshopt_decodeFilterExp: () => again('EXPONENTIAL'),
    meshopt_decodeFilterQuat: () => again('QUATERNION'),
    meshopt_decodeFilterOct: () => again('OCTAHEDRAL'),
  };
}

export function loadDraco(): Promise<void> {
  dracoLoading ??= import('../embedded/draco.js')
    .then(async ({ createDecoder, binary }) => {
      draco = await createDecoder({ wasmBinary: fromBase64(binary) });
    })
    .catch((error: unknown) => {
      dracoLoading = undefined;
      throw error;
    });
  return dracoLoading;
}

/** Reads a file, and reads it again with Draco's decoder if it turns out to need that. */
export async function withDracoIfNeeded<T>(read: () => T): Promise<T> {
  const before = dracoMisses;
  try {
    return read();
  } catch (error) {
    if (dracoMisses === before) throw error;
  }
  await loadDraco();
  return read();
}

export async function hostFunctions(): Promise<HostFunctions> {
  await MeshoptDecoder.ready;
  return {
    host_read_file: answering((path) => readFile(textAt(path))),
    host_decode_draco: answering((at, length, attribute) => {
      if (draco) return decodeDraco(draco, bytesAt(at, length), attribute);
      dracoMisses++;
      throw new Error('the decoder is not loaded');
    }),
    host_zip_entries: answering((at, length) => zipEntries(bytesAt(at, length))),
    host_zip_unpack: answering((at, length, name, limit) =>
      zipUnpack(bytesAt(at, length), textAt(name), limit),
    ),
    host_take: (at) => {
      bytesAt(at, answer.length).set(answer);
      answer = new Uint8Array();
      return 0;
    },
    ...meshoptFunctions(),
  };
}
