// The presentation layer, which only reads a character: its pose, its skeleton and its camera.
export type { Gait, PoseState, Stance } from '../wasm/api.g.js';
export { type CameraInput, type CameraView, FollowCamera, type ThreeCamera } from './camera.js';
export {
  type AnimatedLeg,
  type BodyPose,
  type Limb,
  predictTrajectory,
  Presenter,
  type Proportions,
  solveTwoBones,
  type Trajectory,
  type TrajectoryOptions,
  type TwoBones,
} from './pose.js';
export { type Bone, type ClipRole, clipRoles, findClips, Inertializer, Rig } from './rig.js';
export {
  type AnimatedModel,
  animateModel,
  type ClipChoice,
  type ModelOptions,
  type ThreeModel,
} from './three-model.js';
export type { ThreeClip, ThreeNode } from './three-skeleton.js';
