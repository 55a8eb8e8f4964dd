import type { Animator, Blueprint, Character, DebugShape, Ground, Hull, Input, Vec3 } from 'surefoot';
import { MathUtils, Quaternion, Vector3 } from 'three';

export const vector = ({ x, y, z }: Vec3): Vector3 => new Vector3(x, y, z);
export const worldUp = new Vector3(0, 1, 0);
export const aboutUp = (degrees: number): Quaternion =>
  new Quaternion().setFromAxisAngle(worldUp, MathUtils.degToRad(degrees));

/** A refusal, in a player's words and in the library's. */
export interface Complaint {
  readonly words: string;
  readonly sentence: string;
  readonly tick: number;
  /** Nothing else came of the press. */
  readonly loud: boolean;
}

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
  readonly viewYaw: number;
  readonly hull: Hull;
  readonly ground: Ground;
  readonly animator: Animator;
  readonly active: readonly string[];
  readonly overlays: readonly string[];
  readonly probes: readonly DebugShape[];
  readonly hit: Vector3 | undefined;
  /** What the player gave, unless a script did. */
  readonly input?: Input | undefined;
  readonly complaint: Complaint | undefined;
}

function complaintOf(character: Character, tick: number): Complaint | undefined {
  // The lowest ability on a button is its plainest use: a jump rather than a ledge grab.
  const [name, refusal] = Object.entries(character.refusals()).at(-1) ?? [];
  if (!name || !refusal) return undefined;
  const loud = !character.events().some((event) => event.type.startsWith('ability_'));
  const running = character.active.includes(name);
  const stance = character.animator().height > 0;
  const words =
    running && stance && refusal.reason === 'no_clearance'
      ? "can't stand: ceiling"
      : `can't ${running && refusal.reason === 'no_clearance' ? 'stop ' : ''}${name}: ${refusal.reason}`;
  return { words: words.replaceAll('_', ' '), sentence: refusal.sentence, tick, loud };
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
    viewYaw: character.viewYaw,
    hull: character.hull,
    ground: character.ground(),
    animator,
    active: character.active,
    overlays: character.overlays,
    probes: character.debugShapes(),
    hit,
    complaint: complaintOf(character, tick) ?? last?.complaint,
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
