import { Settings } from '../settings.js';
import { addressOf } from '../wasm/handle.js';
import { fromBase64, load, type WasmSource } from '../wasm/runtime.js';
import { ask, type Files, hostFunctions, loadDraco } from './host.js';

export { readState, writeState } from '../full/state.js';
export type { FileContents, Files } from './host.js';
export { Level, type LevelOptions, listMaps, type Part } from './level.js';
export { type Feat, measure, type Measurements } from './measure.js';
export { type PlayerInput, Runner } from './runner.js';
export { Scenario, type ScenarioChanges } from './scenario.js';

export interface FilesOptions {
  /** `surefoot/files.wasm`, which is a smaller download than the embedded copy. */
  readonly wasm?: WasmSource;
  /** With `lazy`, Draco's decoder is fetched only when `loadAsync` meets a file that needs it. */
  readonly draco?: 'lazy' | 'eager';
}

const isOptions = (given: WasmSource | FilesOptions): given is FilesOptions =>
  Object.getPrototypeOf(given) === Object.prototype;

/**
 * Loads the largest WebAssembly module, which has the file readers and all of "surefoot/full". Call it in place
 * of any other `init`.
 */
export async function init(given: WasmSource | FilesOptions = {}): Promise<void> {
  const { wasm, draco }: FilesOptions = isOptions(given) ? given : { wasm: given };
  const embedded = async (): Promise<Uint8Array> =>
    fromBase64((await import('../embedded/files.js')).default);
  await Promise.all([
    load('surefoot/files', () => Promise.all([wasm ?? embedded(), hostFunctions()])),
    draco === 'lazy' || loadDraco(),
  ]);
}

/** A settings file, with all that it extends. */
export const loadSettings = (path: string, files: Files): Settings =>
  new Settings(ask(files, 'sfjs_settings_load', path) as number);

/** What the author of a settings file should know, such as that a new ledge profile replaces the inherited one. */
export const settingsHints = (path: string, files: Files): string[] =>
  ask(files, 'sfjs_settings_hints', path) as string[];

/** A settings file that lists every key, each under a comment with its help. */
export const writeSettings = (settings: Settings): string =>
  ask({}, 'sfjs_settings_write', addressOf(Settings, settings)) as string;
