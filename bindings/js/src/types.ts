// Space is right-handed with Y up and -Z forward, in metres, seconds and degrees. A three.js Vector3 or
// Quaternion serves wherever a Vec3 or Quat is taken.

import type { AnimalGait, EventType, Reason } from './wasm/api.g.js';

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Quat extends Vec3 {
  readonly w: number;
}

/** The same type with members that can be assigned. A call that takes one writes its result there. */
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Angles in radians, as in a three.js `Euler`. */
export interface Euler extends Vec3 {
  readonly order: string;
}

/** Where to put a collider: a pose, a position alone, or a three.js object, whose place in the world counts. */
export type Placement = Vec3 | { readonly position: Vec3; readonly rotation?: Quat | Euler };

/** Receives a pose: a three.js object, or a plain pose. */
export type PoseTarget =
  | { readonly position: Writable<Vec3>; readonly quaternion: Writable<Quat> }
  | { readonly position: Writable<Vec3>; readonly rotation: Writable<Quat> };

/** A rotation, followed by a translation. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A character's collision volume. It stands upright on its feet. */
export interface Hull {
  readonly shape: 'capsule' | 'sphere' | 'box';
  /** For a box, half its width. */
  readonly radius: number;
  readonly height: number;
}

/** The piece of the world that a query found. */
export interface Surface {
  readonly collider: number | undefined;
  readonly triangle: number;
  readonly material: number;
  readonly layer: string;
  readonly tags: readonly string[];
}

export interface Hit {
  /** How much of the move is free, from 0 to 1. */
  readonly fraction: number;
  /** For an overlap, the distance along the normal that frees the hull. */
  readonly depth: number;
  readonly point: Vec3;
  /** From the obstacle toward the hull. On an edge it is slanted. */
  readonly normal: Vec3;
  readonly faceNormal: Vec3;
  readonly surface: Surface;
}

export interface Ground {
  /** There is some surface within the probe distance. */
  readonly found: boolean;
  readonly walkable: boolean;
  readonly grounded: boolean;
  readonly normal: Vec3;
  readonly point: Vec3;
  readonly distance: number;
  readonly friction: number;
  readonly surface: Surface;
}

/** A surface that stopped or deflected the hull. */
export interface Contact {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly collider: number | undefined;
  /** The speed of impact: the part of the character's velocity that pointed into the surface. */
  readonly speed: number;
}

export interface CharacterEvent {
  readonly type: EventType;
  /** The ability, overlay or zone that it is about. */
  readonly name: string;
  readonly value: number;
  readonly collider: number | undefined;
  readonly other: number | undefined;
}

/** Why an ability did not start or stop. */
export interface Refusal {
  readonly reason: Reason;
  /** The collider that is in the way, if any. */
  readonly collider: number | undefined;
  readonly sentence: string;
}

/** The parameters that an animation graph needs. */
export interface Animator {
  readonly moving: boolean;
  /** The move input in the body's own axes, times any speed multiplier. */
  readonly forward: number;
  readonly sideways: number;
  /** The horizontal speed. */
  readonly speed: number;
  readonly yaw: number;
  readonly pitch: number;
  /** The stance: 0 is standing. */
  readonly height: number;
  readonly abilityIndex: number;
  readonly abilityIntData: number;
  readonly abilityFloatData: number;
  readonly abilityChanged: boolean;
  readonly state: number;
  readonly enterStatus: number;
}

/** A probe or a result from a tick, for debug drawing. */
export interface DebugShape {
  /** Which test it belongs to. */
  readonly label: string;
  readonly form: 'line' | 'point' | 'hull';
  readonly colour: 'white' | 'green' | 'red' | 'yellow' | 'magenta' | 'orange' | 'blue';
  readonly hit: boolean;
  /** A line's start, the point, or a hull's feet. */
  readonly from: Vec3;
  readonly to: Vec3;
  readonly hull: Hull;
}

/** The result of one move of a hull. */
export interface Move {
  readonly position: Vec3;
  readonly grounded: boolean;
  /** Height gained or lost on steps. */
  readonly stepped: number;
  readonly contacts: readonly Contact[];
  readonly hitWall: boolean;
  readonly hitCeiling: boolean;
  /** The hull began inside a solid and was moved out. */
  readonly recovered: boolean;
  /** The hull is inside a solid, with no way out. */
  readonly stuck: boolean;
  /** The work limit was reached, and the rest of the move was dropped. */
  readonly limited: boolean;
}

/** Which way a long body points, in degrees. */
export interface Attitude {
  readonly yaw: number;
  readonly pitch: number;
}

export interface LongBody {
  readonly gait: AnimalGait;
  /** From nose to tail. It is 0 for an upright hull. */
  readonly hullLength: number;
  /** Positive is nose up. The pose stays upright, so turn a model by this. */
  readonly bodyPitch: number;
}
