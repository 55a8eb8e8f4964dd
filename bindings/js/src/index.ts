import { fromBase64, load, type WasmSource } from './wasm/runtime.js';

export { animatorIndex, animatorState } from './animator.js';
export { Character } from './character.js';
export { Crowd, type CrowdSettings } from './crowd.js';
export { FixedStep } from './fixed-step.js';
export type { Action, Input } from './input.js';
export { Blueprint, presets, type Setting, Settings, type Value } from './settings.js';
export { Shape } from './shape.js';
export { poseOf, type ThreeObject } from './three.js';
export type * from './types.js';
export { SurefootError, type WasmSource } from './wasm/runtime.js';
export { type Collider, type Filter, World } from './world.js';

/**
 * Loads the WebAssembly. Await it before anything else. With no argument it uses a copy that is embedded in
 * a script, which needs no set-up in any bundler; `surefoot/core.wasm` is a smaller download.
 */
export function init(wasm?: WasmSource): Promise<void> {
  return load(false, async () => [wasm ?? fromBase64((await import('./embedded/core.js')).default), {}]);
}
