// Animates any skeleton. An array of transforms has 7 numbers for each bone: its position (x, y, z), and then its
// rotation (x, y, z, w), relative to its parent.
import { Character } from '../character.js';
import { readPose } from '../results.js';
import type { Placement, Pose, PoseTarget } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api, SurefootError, textAt } from '../wasm/runtime.js';
import { check, lend, result, temporary, text, zeroed } from '../wasm/scratch.js';
import { writePose } from '../wasm/values.js';
import { World } from '../world.js';
import type { BodyPose } from './pose.js';
import { TransformMemory } from './transforms.js';

export type ClipRole = c.ClipRole;

/** Every role that a clip can have. */
export function clipRoles(): ClipRole[] {
  const roles: ClipRole[] = [];
  while (api.sf_clip_role_name(roles.length) !== 0) roles.push(c.clipRole.word(roles.length));
  return roles;
}

/** For each role that one of the names suits, the index of the best name. */
export function findClips(names: readonly string[]): Partial<Record<ClipRole, number>> {
  const found: Partial<Record<ClipRole, number>> = {};
  if (names.some((name) => typeof name !== 'string')) throw new TypeError("a clip's name must be a string");
  lend(names, (...texts) => {
    lend([Uint32Array.from(texts)], (at) => {
      for (const role of clipRoles()) {
        const index = created((out) => api.sf_find_clip(at, names.length, c.clipRole.number(role), out)) | 0;
        if (index >= 0) found[role] = index;
      }
    });
  });
  return found;
}

export interface Bone {
  readonly name: string;
  /** The index of the parent, which may come earlier or later. A bone with no parent has -1. */
  readonly parent: number;
  /** The transform in the bind pose, relative to the parent. */
  readonly rest: Placement;
  /** The bone's own uniform scale. The default is 1. */
  readonly scale?: number;
}

function createRig(bones: readonly Bone[], scale: number): number {
  const skeleton = created(api.sf_skeleton_create);
  try {
    for (const bone of bones) {
      m.checkKeys(bone, 'a bone', ['name', 'parent', 'rest', 'scale']);
      const rest = zeroed(c.poseLayout.sizeof);
      m.writeF64(rest + c.poseLayout.rotation + c.quatLayout.w, 1, 'w');
      check(
        api.sf_skeleton_add_bone(
          skeleton,
          text(bone.name, "a bone's name"),
          m.number(bone.parent, "a bone's parent"),
          writePose(rest, bone.rest, "a bone's rest"),
          m.number(bone.scale ?? 1, "a bone's scale"),
        ),
      );
    }
    return created((out) => api.sf_rig_create(skeleton, m.number(scale, 'the scale'), out));
  } finally {
    api.sf_skeleton_destroy(skeleton);
  }
}

/** Plays a model's clips, poses by IK what has no clip, and puts the feet and hands on the world. */
export class Rig extends Handle {
  readonly #memory: TransformMemory;
  #pose: c.BodyPose | undefined;

  /**
   * Takes every node between the model's root and its joints, or another rig, whose skeleton and clips it shares.
   * `scale` is the metres for each unit of the model. Without it, a humanoid is as tall as the standing hull.
   */
  constructor(source: readonly Bone[] | Rig, scale = 0) {
    super(
      'sf_rig_destroy',
      source instanceof Rig
        ? created((out) => api.sf_rig_copy(source.address, out))
        : createRig(source, scale),
    );
    this.#memory = new TransformMemory(source instanceof Rig ? source.boneCount : source.length);
  }

  get boneCount(): number {
    return this.#memory.boneCount;
  }

  /** A bone that a humanoid needs and the model lacks. Such a model only plays its clips. */
  get missingBone(): string | undefined {
    return textAt(api.sf_rig_missing_bone(this.address)) || undefined;
  }

  /** Whether the skeleton has four legs, whose feet are placed if the character is a long body. */
  get isQuadruped(): boolean {
    return api.sf_rig_is_quadruped(this.address) !== 0;
  }

  /** `transforms` has every bone for each of some evenly spaced times, from 0 to `duration` inclusive. */
  setClip(role: ClipRole, duration: number, transforms: ArrayLike<number>): void {
    const frames = transforms.length / this.#memory.length;
    if (!Number.isInteger(frames)) {
      throw new SurefootError(`a clip must have ${String(this.#memory.length)} numbers for each frame`);
    }
    lend([Float32Array.from(transforms)], (at) => {
      check(
        api.sf_rig_set_clip(
          this.address,
          c.clipRole.number(role),
          m.number(duration, 'duration'),
          at,
          frames,
        ),
      );
    });
  }

  /** The speed at which a clip's feet do not slide, in the model's units a second. */
  clipSpeed(role: ClipRole): number {
    return api.sf_rig_clip_speed(this.address, c.clipRole.number(role));
  }

  /**
   * Call it once a frame, after the ticks. A game that plays its own clips passes their transforms as `animated`.
   * The next call overwrites the result.
   */
  update(
    character: Character,
    world: World,
    seconds: number,
    fraction: number,
    animated?: ArrayLike<number>,
  ): BodyPose {
    const at = result(c.bodyPoseLayout.sizeof);
    check(
      api.sf_rig_update(
        this.address,
        addressOf(Character, character),
        addressOf(World, world),
        m.number(seconds, 'seconds'),
        m.number(fraction, 'the fraction'),
        animated ? this.#memory.write(animated) : 0,
        at,
      ),
    );
    return (this.#pose = c.readBodyPose(at, this.#pose));
  }

  /** Releases every lock and blend. A teleport or a respawn does this too. */
  cut(): void {
    check(api.sf_rig_cut(this.address));
  }

  /** The solved transforms. */
  bones(out: Float32Array = new Float32Array(this.#memory.length)): Float32Array {
    this.#memory.checkLength(out);
    check(api.sf_rig_bones(this.address, this.#memory.address, this.boneCount));
    out.set(this.#memory.view);
    return out;
  }

  /** The address of the model's pose, which its scale follows. */
  #model(): number {
    const at = temporary(c.poseLayout.sizeof + 8);
    check(api.sf_rig_model(this.address, at, at + c.poseLayout.sizeof));
    return at;
  }

  /** Where to put the model's root in the world. */
  modelPose(): Pose;
  modelPose<Out extends PoseTarget>(out: Out): Out;
  modelPose(out?: PoseTarget): Pose | PoseTarget {
    return readPose(this.#model(), out);
  }

  /** The uniform scale to give the model's root. */
  get modelScale(): number {
    return m.readF64(this.#model() + c.poseLayout.sizeof);
  }

  /** Where a bone is in the world. */
  worldPose(bone: number): Pose;
  worldPose<Out extends PoseTarget>(bone: number, out: Out): Out;
  worldPose(bone: number, out?: PoseTarget): Pose | PoseTarget {
    const at = temporary(c.poseLayout.sizeof);
    check(api.sf_rig_world_pose(this.address, m.unsigned(bone, 'the bone'), at));
    return readPose(at, out);
  }

  override dispose(): void {
    super.dispose();
    this.#memory.dispose();
  }
}

/** Hides a switch between a game's own clips. A rig needs none for the clips that it plays. */
export class Inertializer extends Handle {
  readonly #memory: TransformMemory;

  constructor(boneCount: number) {
    super(
      'sf_inertializer_destroy',
      created((out) => api.sf_inertializer_create(m.unsigned(boneCount, 'the number of bones'), out)),
    );
    this.#memory = new TransformMemory(boneCount);
  }

  /** Says that the next pose comes from another clip. Half of the difference is gone after `halfLife`. */
  transition(halfLife: number): void {
    check(api.sf_inertializer_transition(this.address, m.number(halfLife, 'the half-life')));
  }

  /** Adds the remaining difference to the transforms. Call it in every frame. */
  apply(transforms: Float32Array, seconds: number): void {
    check(
      api.sf_inertializer_apply(this.address, this.#memory.write(transforms), m.number(seconds, 'seconds')),
    );
    transforms.set(this.#memory.view);
  }

  override dispose(): void {
    super.dispose();
    this.#memory.dispose();
  }
}
