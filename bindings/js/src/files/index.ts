import { Settings } from '../settings.js';
import { only } from '../wasm/call.js';
import { fromBase64, load, type WasmSource } from '../wasm/runtime.js';
import { ask, type Files, hostFunctions } from './host.js';

export type { FileContents, Files } from './host.js';
export { Level, type LevelOptions, listMaps, type Part } from './level.js';
export { type PlayerInput, Runner } from './runner.js';
export { Scenario, type ScenarioChanges } from './scenario.js';
export { readState, writeState } from './state.js';

/**
 * Loads the larger WebAssembly module, which has the file readers as well as the core. Call it in place of
 * the `init` of "surefoot". `surefoot/files.wasm` is a smaller download than the embedded copy.
 */
export function init(wasm?: WasmSource): Promise<void> {
  const embedded = async (): Promise<Uint8Array> =>
    fromBase64((await import('../embedded/files.js')).default);
  return load(true, () => Promise.all([wasm ?? embedded(), hostFunctions()]));
}

/** A settings file, with all that it extends. */
export const loadSettings = (path: string, files: Files): Settings =>
  new Settings(ask(files, 'sfjs_settings_load', path) as number);

/** A settings file that lists every key, each under a comment with its help. */
export const writeSettings = (settings: Settings): string =>
  ask({}, 'sfjs_settings_write', only(Settings, settings)) as string;
