import type { FileContents } from 'surefoot/files';

const texts = import.meta.glob<string>(['../../scenes/*.toml', '../../../scenarios/presets/*.toml'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

const builtIn = new Map(
  Object.entries(texts).map(([path, text]) => [`built-in/${path.split('/').slice(-2).join('/')}`, text]),
);

/** The playground's own areas, by name. */
export const areas = {
  course: 'Opening course',
  footings: 'Three footings',
  movers: 'Lifts, planet and crowd',
} as const;

/** The path of an area, or of a preset's course. */
export const placePath = (name: string): string | undefined =>
  [`built-in/scenes/${name}.toml`, `built-in/presets/${name}.toml`].find((path) => builtIn.has(path));

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');
export const extensionOf = (path: string): string => /\.([^.]*)$/.exec(path)?.[1]?.toLowerCase() ?? '';

/** Every file that the page has: its own, and those that it was given. */
export class Library {
  private given = new Map<string, Uint8Array>();

  /** Returns a function that takes them away again. */
  add(files: readonly { name: string; bytes: Uint8Array }[]): () => void {
    const before = this.given;
    this.given = new Map(before);
    for (const { name, bytes } of files) this.given.set(name.toLowerCase(), bytes);
    return () => (this.given = before);
  }

  /** A dropped file has no folder, so a path is looked up by its last part. */
  readonly find = (path: string): Uint8Array | undefined => this.given.get(baseName(path).toLowerCase());

  readonly read = (path: string): FileContents => {
    const found = builtIn.get(path) ?? this.find(path);
    if (found === undefined) throw new Error('it is not here. Drop it together with the file that names it');
    return found;
  };
}
