// Callbacks that last for one call, for games that supply their own geometry.
import type { Placement } from '../types.js';
import { poseLayout } from '../wasm/api.g.js';
import { functionPointer, Users } from '../wasm/callbacks.js';
import { clear } from '../wasm/scratch.js';
import { writePose } from '../wasm/values.js';

/** Gives the pose of a `Source`'s mover. With `undefined`, the world's own collider of that id is used. */
export type PoseOf = (collider: number) => Placement | undefined;
/** Called before a tick is replayed, to put a `Source`'s geometry as it was then. */
export type Rewind = (tick: number) => void;

const [posers, rewinders] = [new Users<PoseOf>(), new Users<Rewind>()];

const poseOfPointer = functionPointer([3, true], (user, collider, out) => {
  const pose = posers.get(user)?.(collider >>> 0);
  if (!pose) return 0;
  clear(out, out + poseLayout.sizeof);
  writePose(out, pose, 'the result of poseOf');
  return 1;
});

const rewindPointer = functionPointer([2, false], (user, tick) => {
  rewinders.get(user)?.(tick >>> 0);
  return 0;
});

/** The function pointer and the `user` that C takes. */
type Lowered = [pointer: number, user: number];

export const lowerPoseOf = (poseOf?: PoseOf): Lowered =>
  poseOf ? [poseOfPointer(), posers.numberOf(poseOf)] : [0, 0];
export const lowerRewind = (rewind?: Rewind): Lowered =>
  rewind ? [rewindPointer(), rewinders.numberOf(rewind)] : [0, 0];
