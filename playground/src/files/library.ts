import type { FileContents } from 'surefoot/files';
import { builtInAt } from '../catalogue';

export interface GivenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');
export const extensionOf = (path: string): string => /\.([^.]*)$/.exec(path)?.[1]?.toLowerCase() ?? '';
export const textOf = ({ bytes }: GivenFile): string => new TextDecoder().decode(bytes);

/** Every file that the page has: its own, and those that it was given. */
export class Library {
  /** The name of the last file that was asked for and is not here. */
  missing: string | undefined;
  private readonly given = new Map<string, Uint8Array>();

  /** Returns a function that puts back the file that this one replaced, if it replaced one. */
  add({ name, bytes }: GivenFile): () => void {
    const key = name.toLowerCase();
    const before = this.given.get(key);
    this.given.set(key, bytes);
    return () => this.given.set(key, before ?? bytes);
  }

  /** A dropped file has no folder, so a path is looked up by its last part. */
  readonly find = (path: string): Uint8Array | undefined => this.given.get(baseName(path).toLowerCase());

  readonly read = (path: string): FileContents => {
    const found = builtInAt(path)?.text ?? this.find(path);
    if (found !== undefined) return found;
    this.missing = baseName(path);
    throw new Error('it is not here. Drop it on the page too');
  };
}
