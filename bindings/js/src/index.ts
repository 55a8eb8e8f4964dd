import { api, fromBase64, load, textAt, type WasmSource } from './wasm/runtime.js';

export { Character } from './character.js';
export type { Collider, ColliderOptions, Filter } from './collider.js';
export { Crowd, type CrowdSettings } from './crowd.js';
export { FixedStep } from './fixed-step.js';
export type { Input, InputLike, PackedInput } from './input.js';
export type { PresetName } from './names.js';
export { type Request, type RequestDetails, requests } from './request.js';
export { Blueprint, presets, type Setting, type SettingKey, Settings, type Value } from './settings.js';
export { Shape } from './shape.js';
export { poseOf, type ThreeObject } from './three.js';
export type * from './types.js';
export {
  type Action,
  type AnimalGait,
  animatorIndex,
  animatorState,
  type Blend,
  type EventType,
  type Reason,
  type Stat,
} from './wasm/api.g.js';
export { type Bytes, SurefootError, type WasmSource } from './wasm/runtime.js';
export type { ByteSource } from './wasm/scratch.js';
export { rotationAbout } from './wasm/values.js';
export { World } from './world.js';

/**
 * Loads the WebAssembly. Await it before anything else. With no argument it uses a copy that is embedded in
 * a script, which needs no set-up in any bundler; `surefoot/core.wasm` is a smaller download.
 */
export function init(wasm?: WasmSource): Promise<void> {
  return load('surefoot', async () => [wasm ?? fromBase64((await import('./embedded/core.js')).default), {}]);
}

/** The library's release, such as `0.1.0`. */
export const version = (): string => textAt(api.sf_version());
