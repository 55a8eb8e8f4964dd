// All of "surefoot", and the rest of the C interface: custom abilities and geometry, networking, recordings,
// navigation, animation and the camera.
import { fromBase64, load, type WasmSource } from '../wasm/runtime.js';

export * from '../index.js';
export * from '../presentation/index.js';
export {
  type AbilityDefinition,
  type AbilityHooks,
  type AbilityKind,
  defineAbility,
  type Motion,
  type Parameter,
  type Ride,
  type Trait,
} from '../ability.js';
export type { AbilityContext } from '../ability-context.js';
export type { Handhold } from '../ability-memory.js';
export { CrowdCheckpoint } from '../crowd.js';
export type { Gatherer, Source } from '../source.js';
export { Follower, type FollowOptions, type FollowStatus, Traffic } from './follower.js';
export type { PoseOf, Rewind } from './hooks.js';
export {
  explainNavReason,
  type NavLift,
  type NavLink,
  Navigator,
  type NavOptions,
  type NavPath,
  type NavReason,
  type Waypoint,
} from './navigator.js';
export { type InputPolicy, InputQueue, makeSafe, quantize } from './network-input.js';
export { type Correction, type PredictionSettings, Predictor } from './prediction.js';
export { Recorder, replay, type ReplayReport } from './recording.js';
export {
  CrowdHistory,
  type InterpolationSettings,
  Interpolator,
  type Remote,
  writeDisplay,
} from './remote.js';
export { type Engine, Space } from './space.js';
export { readMovers, readState, writeCompactState, writeMovers, writeState } from './state.js';

/** Call it in place of the `init` of "surefoot". `surefoot/full.wasm` is a smaller download than the embedded copy. */
export function init(wasm?: WasmSource): Promise<void> {
  return load('surefoot/full', async () => [
    wasm ?? fromBase64((await import('../embedded/full.js')).default),
    {},
  ]);
}
