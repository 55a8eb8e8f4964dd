import { Character } from './character.js';
import { boxInput, type Input } from './input.js';
import type { Blueprint } from './settings.js';
import type { Vec3 } from './types.js';
import { box, call, get, Handle, lend, make, room, run, times, only } from './wasm/call.js';
import { bool, f64, hash64, struct, u32 } from './wasm/codec.js';
import { bytesAt, SurefootError } from './wasm/runtime.js';
import { nameOf, noCollider, pose } from './wasm/structs.js';
import { World } from './world.js';

export interface CrowdSettings {
  /** False: a character that comes down on another slides off. */
  readonly standOnHeads?: boolean;
  /** How fast characters that overlap are eased apart. */
  readonly separationSpeed?: number;
}

const crowdSettings = struct({ _size: u32, standOnHeads: bool, separationSpeed: f64 });

/** Characters that block each other. */
export class Crowd extends Handle {
  readonly #members = new Map<number, Character>();
  /** The characters that `character` has returned. They cache their outputs, so a step must clear those. */
  readonly #seen = new Set<Character>();

  constructor(settings: CrowdSettings = {}) {
    super('sf_crowd_destroy', make('sf_crowd_create', 1));
    const defaults = get(crowdSettings, 'sf_crowd_settings_get', this);
    run('sf_crowd_settings_set', this, box(crowdSettings, { ...defaults, ...settings }));
  }

  /** Returns the new member's id, which no collider of the world may have. */
  add(blueprint: Blueprint, feet?: Vec3, yaw = 0, member: { id?: number; layer?: string } = {}): number {
    const model = new Character(blueprint, feet, yaw);
    try {
      const id = get(u32, 'sf_crowd_add', this, model, member.id ?? noCollider, nameOf(member.layer ?? ''));
      this.#members.set(
        id,
        new Character(blueprint, feet, yaw, [this, call('sf_crowd_character', this, id)]),
      );
      return id;
    } finally {
      model.dispose();
    }
  }

  remove(id: number): void {
    const member = this.character(id);
    run('sf_crowd_remove', this, id);
    member.dispose();
    this.#members.delete(id);
    this.#seen.delete(member);
  }

  /** The members' ids, in the same order as `poses`. */
  ids(): number[] {
    return times(this.#members.size, (index) => call('sf_crowd_id', this, index) >>> 0);
  }

  /** A member's character, which is valid until the member is removed. */
  character(id: number): Character {
    const member = this.#members.get(id);
    if (!member) throw new SurefootError(`the crowd has no member with id ${String(id)}`);
    this.#seen.add(member);
    return member;
  }

  /** Sets a member's input, which is used on every tick until it is changed. */
  setInput(id: number, input: Input): void {
    run('sf_crowd_set_input', this, id, boxInput(input));
  }

  /** @internal Its members are about to change. */
  forget(): void {
    for (const member of this.#seen) member.forget();
  }

  step(world: World, dt: number): void {
    this.forget();
    run('sf_crowd_step', this, only(World, world), dt);
  }

  /** Seven numbers for each member: its position, then its rotation. `fraction` is as for `Character.pose`. */
  poses(fraction = 1): Float64Array {
    const count = this.#members.size;
    return lend([room(count * pose.size)], (at) => {
      run('sf_crowd_poses', this, fraction, at, count);
      return new Float64Array(bytesAt(at, count * pose.size).slice().buffer);
    });
  }

  hash(): string {
    return get(hash64, 'sf_crowd_hash', this);
  }

  override dispose(): void {
    for (const member of this.#members.values()) member.dispose();
    super.dispose();
  }
}
