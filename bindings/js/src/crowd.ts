import { beforeChange } from './body-cache.js';
import { Character } from './character.js';
import { type Filter, filterAt, hullAt } from './collider.js';
import { emptyInput, inputAt, type InputLike, writeButton } from './input.js';
import { readHit } from './results.js';
import type { Blueprint } from './settings.js';
import type { Hit, Hull, Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import { addressOf, created, Handle } from './wasm/handle.js';
import * as m from './wasm/members.js';
import { allocate, api, heap, SurefootError } from './wasm/runtime.js';
import { check, result } from './wasm/scratch.js';
import { vec3 } from './wasm/values.js';
import { World } from './world.js';

export interface CrowdSettings {
  /** False: a character that comes down on another slides off. */
  readonly standOnHeads?: boolean;
  /** How fast characters that overlap are eased apart. */
  readonly separationSpeed?: number;
}

interface Member {
  readonly id?: number;
  readonly layer?: string;
}

/** A whole crowd at one tick, for rollback inside one program. */
export class CrowdCheckpoint extends Handle {
  /** @internal */
  readonly blueprints = new Map<number, Blueprint>();

  constructor() {
    super('sf_crowd_checkpoint_destroy', created(api.sf_crowd_checkpoint_create));
  }
}

const [inputStride, poseStride] = [4, 7];
const noButtons: readonly string[] = [];

/** Characters that block each other. */
export class Crowd extends Handle {
  readonly #members = new Map<number, Character>();

  constructor(settings: CrowdSettings = {}) {
    m.checkKeys(settings, "a crowd's settings", ['standOnHeads', 'separationSpeed']);
    super(
      'sf_crowd_destroy',
      created((out) => api.sf_crowd_create(1, out)),
    );
    const at = result(c.crowdSettingsLayout.sizeof);
    check(api.sf_crowd_settings_get(this.address, at));
    check(api.sf_crowd_settings_set(this.address, c.writeCrowdSettings(at, settings)));
  }

  /** @internal Its address, for a call that changes it or its members. */
  get changing(): number {
    beforeChange();
    return this.address;
  }

  #borrow(id: number, blueprint: Blueprint): Character {
    const address = api.sf_crowd_character(this.address, id);
    const member = new Character(blueprint, undefined, 0, { owner: this, address });
    this.#members.set(id, member);
    return member;
  }

  /** Returns the new member's id, which no collider of the world may have. */
  add(blueprint: Blueprint, feet?: Vec3, yaw = 0, member: Member = {}): number {
    const model = new Character(blueprint, feet, yaw);
    try {
      return this.addCopy(model, member);
    } finally {
      model.dispose();
    }
  }

  /** Adds a copy of a character, with its state. */
  addCopy(character: Character, member: Member = {}): number {
    m.checkKeys(member, 'a member', ['id', 'layer']);
    const [wanted, layer] = [m.id(member.id ?? c.noCollider), m.nameOf(member.layer ?? '')];
    const id = created((out) =>
      api.sf_crowd_add(this.changing, addressOf(Character, character), wanted, layer, out),
    );
    this.#borrow(id, character.blueprint);
    return id;
  }

  remove(id: number): void {
    const member = this.character(id);
    check(api.sf_crowd_remove(this.changing, id));
    member.dispose();
    this.#members.delete(id);
  }

  get size(): number {
    return api.sf_crowd_count(this.address);
  }

  /** The members' ids, in the order that `poses` and `setInputs` use. `remove` and `restore` change it. */
  ids(): number[] {
    return m.times(this.size, (index) => api.sf_crowd_id(this.address, index) >>> 0);
  }

  /** A member's character, which is valid until the member is removed. */
  character(id: number): Character {
    const member = this.#members.get(id);
    if (!member) throw new SurefootError(`the crowd has no member with id ${String(id)}`);
    if (member.pointer !== 0 || this.pointer === 0) return member;
    // The caller disposed of the last one, perhaps with `using`, but the member is still in the crowd.
    return this.#borrow(id, member.blueprint);
  }

  /** Sets a member's input, which is used on every tick until it is changed. */
  setInput(id: number, input: InputLike): void {
    check(api.sf_crowd_set_input(this.changing, m.id(id), inputAt(input)));
  }

  /**
   * Sets every member's input from four numbers each: the stick's right and forward, the view's yaw or NaN to
   * leave it, and a mask in which bit N holds `buttons[N]` down.
   */
  setInputs(numbers: Float32Array | Float64Array, buttons = noButtons): void {
    const crowd = this.changing;
    const count = this.#fit(numbers, inputStride, 'inputs');
    for (let index = 0; index < count; index++) {
      const at = emptyInput();
      const { f64 } = heap;
      const yaw = numbers[inputStride * index + 2] as number;
      f64[(at + c.inputLayout.moveRight) >> 3] = numbers[inputStride * index] as number;
      f64[(at + c.inputLayout.moveForward) >> 3] = numbers[inputStride * index + 1] as number;
      f64[(at + c.inputLayout.yaw) >> 3] = yaw;
      heap.i32[(at + c.inputLayout.given) >> 2] = Number.isNaN(yaw) ? 0 : c.inputFlag.yaw;
      let mask = (numbers[inputStride * index + 3] as number) | 0;
      for (let bit = 0, down = 0; mask !== 0; bit++, mask >>>= 1) {
        if (bit === buttons.length) {
          throw new SurefootError(
            `input ${String(index)} has a button bit beyond the ${String(bit)} names that were given`,
          );
        }
        if (mask & 1) writeButton(at, down++, buttons[bit] as string);
      }
      check(api.sf_crowd_set_input(crowd, api.sf_crowd_id(crowd, index), at));
    }
  }

  /** Returns the number of members. */
  #fit(numbers: ArrayLike<number>, stride: number, what: string): number {
    const count = this.size;
    if (numbers.length >= stride * count) return count;
    throw new SurefootError(
      `the ${what} of ${String(count)} members take ${String(stride * count)} numbers, not ${String(numbers.length)}`,
    );
  }

  step(world: World, dt: number): void {
    check(api.sf_crowd_step(this.changing, addressOf(World, world), m.number(dt, 'dt')));
  }

  /** Seven numbers for each member: its position, then its rotation. `fraction` is as for `Character.pose`. */
  poses(fraction?: number): ReturnType<typeof Float64Array.of>;
  poses<Out extends Float32Array | Float64Array>(fraction: number, out: Out): Out;
  poses(
    fraction = 1,
    out: Float32Array | Float64Array = new Float64Array(poseStride * this.size),
  ): typeof out {
    const count = this.#fit(out, poseStride, 'poses');
    const at = allocate(count * c.poseLayout.sizeof);
    const status = api.sf_crowd_poses(this.address, fraction, at, count);
    const { f64 } = heap;
    for (let i = 0; status === 0 && i < poseStride * count; i++) out[i] = f64[(at >> 3) + i] as number;
    api.free(at);
    check(status);
    return out;
  }

  /** Like `World.ray`, but it hits the members too. */
  ray(world: World, from: Vec3, move: Vec3, filter?: Filter, out?: Partial<Hit>): Hit | undefined {
    return this.sweep(world, undefined, from, move, filter, out);
  }

  /** Like `World.sweep`, but it hits the members too. With no hull it is a ray. */
  sweep(
    world: World,
    hull: Hull | undefined,
    from: Vec3,
    move: Vec3,
    filter?: Filter,
    out?: Partial<Hit>,
  ): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(
      api.sf_crowd_sweep(
        this.address,
        addressOf(World, world),
        hull ? hullAt(hull) : 0,
        vec3(from, 'from'),
        vec3(move, 'move'),
        filterAt(filter),
        at,
      ),
    );
    return readHit(at, out);
  }

  /** Saves the whole crowd. Pass an earlier checkpoint to use its memory again. */
  save(checkpoint = new CrowdCheckpoint()): CrowdCheckpoint {
    check(api.sf_crowd_save(this.address, addressOf(CrowdCheckpoint, checkpoint)));
    checkpoint.blueprints.clear();
    for (const [id, member] of this.#members) checkpoint.blueprints.set(id, member.blueprint);
    return checkpoint;
  }

  /** Members that have joined since are removed, and those that have left come back. */
  restore(checkpoint: CrowdCheckpoint): void {
    check(api.sf_crowd_restore(this.changing, addressOf(CrowdCheckpoint, checkpoint)));
    for (const [id, member] of this.#members) {
      if (checkpoint.blueprints.has(id)) continue;
      member.dispose();
      this.#members.delete(id);
    }
    for (const [id, blueprint] of checkpoint.blueprints) {
      if (this.#members.has(id)) this.character(id).adopt(blueprint);
      else this.#borrow(id, blueprint);
    }
  }

  hash(): string {
    return m.hashFrom(api.sf_crowd_hash, this.address);
  }

  override dispose(): void {
    for (const member of this.#members.values()) member.dispose();
    super.dispose();
  }
}
