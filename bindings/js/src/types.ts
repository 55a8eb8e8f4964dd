// Space is right-handed with Y up and -Z forward, in metres, seconds and degrees. A three.js Vector3 or
// Quaternion serves wherever a Vec3 or Quat is taken.

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Quat extends Vec3 {
  readonly w: number;
}

/** Rotate, then move. */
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

/** Which piece of the world was met. */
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
  /** Of an overlap: moving this far along the normal frees the hull. */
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

/** Something that the hull was stopped or turned by. */
export interface Contact {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly collider: number | undefined;
}

export type Action = 'start' | 'force_start' | 'stop' | 'force_stop' | 'overlay_on' | 'overlay_off' | 'react';

/** All that a player, an AI or an animation system says in one tick. */
export interface Input {
  /** A stick, relative to the view's yaw. */
  readonly move?: { readonly right?: number; readonly forward?: number };
  /** Those that are down: 8 at most. */
  readonly buttons?: readonly string[];
  /** Sets the view; positive is left. Left out, the view stays, and turns with a mover. */
  readonly yaw?: number;
  /** Positive is up. */
  readonly pitch?: number;
  /** Added to the view's yaw. */
  readonly turn?: number;
  /** A point to face. */
  readonly lockOn?: Vec3;
  /** Analogue inputs by name: 4 at most. */
  readonly axes?: Readonly<Record<string, number>>;
  /** Made before buttons are looked at: 4 at most. */
  readonly requests?: readonly { readonly action: Action; readonly target: string }[];
  /** What the playing clip moved in this tick, in the character's own space. */
  readonly rootMotion?: { readonly translation: Vec3; readonly yaw?: number };
  readonly clipTime?: number;
  readonly endCaps?: readonly Vec3[];
}

export interface CharacterEvent {
  /** Such as `landed`, `jumped` or `ability_started`. */
  readonly type: string;
  /** The ability, overlay or zone that it is about. */
  readonly name: string;
  readonly value: number;
  readonly collider: number | undefined;
  readonly other: number | undefined;
}

/** Why an ability did not start or stop. */
export interface Refusal {
  /** Such as `no_clearance`. */
  readonly reason: string;
  /** What is in the way. */
  readonly collider: number | undefined;
  readonly sentence: string;
}

/** The parameters that an animation graph needs. */
export interface Animator {
  readonly moving: boolean;
  /** The move input in the body's own axes, times any speed multiplier. */
  readonly forward: number;
  readonly sideways: number;
  /** Horizontal. */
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

/** One thing that a tick looked at. */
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
