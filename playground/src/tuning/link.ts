import type { StoredTuning } from './tuning';

const marker = '#tuning=';

const through = (data: BlobPart, stream: GenericTransformStream): Response =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

/** The end of an address that carries a tuning. A browser does not send this part to the server. */
export async function fragmentOf(tuning: StoredTuning): Promise<string> {
  const packed = await through(JSON.stringify(tuning), new CompressionStream('deflate')).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return marker + text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The tuning that the end of an address carries, if it carries one. */
export async function tuningIn(fragment: string): Promise<StoredTuning | undefined> {
  if (!fragment.startsWith(marker)) return undefined;
  try {
    const text = atob(fragment.slice(marker.length).replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    const { name, base, removed, set } = (await through(
      bytes,
      new DecompressionStream('deflate'),
    ).json()) as StoredTuning;
    return {
      name: `${name.replace(/ \(shared.*/, '')} (shared)`,
      base,
      removed: [...removed],
      set,
      imported: true,
    };
  } catch (error) {
    throw new Error("The link's tuning cannot be read. Part of the link may have been cut off.", {
      cause: error,
    });
  }
}
