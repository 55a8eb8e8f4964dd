// Results that several classes return.
import type { Blueprint } from './settings.js';
import type { CharacterEvent, Hit, Move, Pose, PoseTarget, Quat, Refusal, Writable } from './types.js';
import * as c from './wasm/api.g.js';
import { readBool, readI32, readId } from './wasm/members.js';
import { api, heap } from './wasm/runtime.js';
import { check, describe, result, text } from './wasm/scratch.js';

export const readHit = (at: number, out?: Partial<Hit>): Hit | undefined =>
  readBool(at + c.hitLayout.found) ? c.readHit(at, out as c.Hit | undefined) : undefined;

export const readRefusal = (at: number): Refusal | undefined =>
  readBool(at + c.refusalLayout.reason) ? c.readRefusal(at) : undefined;

export function readMove(at: number): Move {
  const { flags, ...rest } = c.readMove(at);
  const has = (flag: number): boolean => (flags & flag) !== 0;
  const { hitWall, hitCeiling, recovered, stuck, limited } = c.moveFlag;
  return {
    ...rest,
    hitWall: has(hitWall),
    hitCeiling: has(hitCeiling),
    recovered: has(recovered),
    stuck: has(stuck),
    limited: has(limited),
  };
}

export function readEvent(
  at: number,
  blueprint: Blueprint,
  out: Partial<Writable<CharacterEvent>> = {},
): CharacterEvent {
  out.type = c.eventType.word(readI32(at + c.eventLayout.type));
  out.name = blueprint.spell(readI32(at + c.eventLayout.name));
  out.value = heap.f64[(at + c.eventLayout.value) >> 3];
  out.collider = readId(at + c.eventLayout.collider);
  out.other = readId(at + c.eventLayout.other);
  return out as CharacterEvent;
}

type Rotation = Writable<Quat> & { set?(x: number, y: number, z: number, w: number): unknown };

export function readPose(at: number, out?: PoseTarget): Pose | PoseTarget {
  if (!out) return c.readPose(at);
  const rotation = ('quaternion' in out ? out.quaternion : out.rotation) as Rotation | undefined;
  if (rotation?.w === undefined) {
    throw new TypeError(
      `a pose needs a three.js object or { position, rotation } to go in, not ${describe(out)}`,
    );
  }
  c.readVec3(at + c.poseLayout.position, out.position);
  if (rotation.set) {
    // three.js updates an object's Euler angles after each assignment, so all four are set at once.
    const { f64 } = heap;
    const x = (at + c.poseLayout.rotation) >> 3;
    rotation.set(f64[x] as number, f64[x + 1] as number, f64[x + 2] as number, f64[x + 3] as number);
  } else {
    c.readQuat(at + c.poseLayout.rotation, rotation);
  }
  return out;
}

/** A collider's id that a C function has returned, or `undefined` for none. */
export const optionalId = (id: number): number | undefined =>
  id >>> 0 === c.noCollider ? undefined : id >>> 0;

/** Why the last tick of the character at this address refused an ability. */
export function refusalOf(character: number, ability: string): Refusal {
  const at = result(c.refusalLayout.sizeof);
  check(api.sf_character_refusal(character, text(ability), at));
  return c.readRefusal(at);
}
