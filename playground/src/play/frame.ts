import {
  type Animator,
  animatorState,
  type Blueprint,
  type Character,
  type DebugShape,
  type Ground,
  type Hull,
  type Input,
  type LongBody,
  type Vec3,
} from 'surefoot';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { type Fate, noFate } from './fate';
import { noPresses, type Presses } from './presses';

export const vector = ({ x, y, z }: Vec3): Vector3 => new Vector3(x, y, z);
export const worldUp = new Vector3(0, 1, 0);
export const aboutUp = (degrees: number): Quaternion =>
  new Quaternion().setFromAxisAngle(worldUp, MathUtils.degToRad(degrees));

/** All that is drawn of a character after one tick, and the state to go on from. */
export interface Frame {
  readonly tick: number;
  readonly state: Uint8Array;
  readonly blueprint: Blueprint;
  /** It did not travel here from the frame before. */
  readonly jumpCut: boolean;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  /** Turns +Y to up. */
  readonly upright: Quaternion;
  readonly velocity: Vec3;
  readonly groundVelocity: Vec3;
  readonly speed: number;
  /** The speed at which it hit the ground in this tick, or 0. */
  readonly impact: number;
  readonly stamina: number;
  readonly viewYaw: number;
  readonly hull: Hull;
  readonly longBody: LongBody;
  readonly ground: Ground;
  readonly animator: Animator;
  readonly active: readonly string[];
  readonly overlays: readonly string[];
  readonly probes: readonly DebugShape[];
  readonly hit: Vector3 | undefined;
  /** What the player gave, unless a script did. */
  readonly input?: Input | undefined;
  readonly presses: Presses;
  readonly fate: Fate;
}

/** The speed along the ground, or in any direction while the character climbs, swims or flies. */
function speedOf(character: Character, animator: Animator): number {
  const { swim, underwater, fly, climb, hang, ledgeGrab } = animatorState;
  const movesFreely = ([swim, underwater, fly, climb, hang, ledgeGrab] as number[]).includes(animator.state);
  return movesFreely ? vector(character.velocity).length() : animator.speed;
}

export function frameOf(character: Character, tick: number, last?: Frame): Frame {
  const animator = character.animator();
  const { x, y, z, w } = character.pose().rotation;
  const rotation = new Quaternion(x, y, z, w);
  const position = vector(character.position);
  const hit = character.hit && vector(character.hit);
  return {
    tick,
    state: character.save(),
    blueprint: character.blueprint,
    jumpCut: !last || last.position.distanceTo(vector(character.pose(0).position)) > 1e-3,
    position,
    rotation,
    upright: rotation.clone().multiply(aboutUp(-character.yaw)),
    velocity: character.velocity,
    groundVelocity: character.groundVelocity,
    speed: speedOf(character, animator),
    impact: character.events().find(({ type }) => type === 'landed')?.value ?? 0,
    stamina: character.stamina,
    viewYaw: character.viewYaw,
    hull: character.hull,
    longBody: character.longBody(),
    ground: character.ground(),
    animator,
    active: character.active,
    overlays: character.overlays,
    probes: character.debugShapes(),
    hit,
    presses: noPresses,
    fate: noFate,
  };
}

/** A moment between two ticks. */
export class Moment {
  readonly from: Frame;
  /** The feet. */
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly upright: Quaternion;
  readonly up: Vector3;

  constructor(
    before: Frame | undefined,
    readonly to: Frame,
    readonly fraction: number,
  ) {
    const from = (this.from = before && !to.jumpCut ? before : to);
    this.position = from.position.clone().lerp(to.position, fraction);
    this.rotation = from.rotation.clone().slerp(to.rotation, fraction);
    this.upright = from.upright.clone().slerp(to.upright, fraction);
    this.up = worldUp.clone().applyQuaternion(this.upright);
  }
}
