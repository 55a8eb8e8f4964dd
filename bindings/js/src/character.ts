import { type Action, actions, boxInput, type Input } from './input.js';
import { Blueprint } from './settings.js';
import type {
  Animator,
  CharacterEvent,
  Contact,
  DebugShape,
  Ground,
  Hull,
  Pose,
  Refusal,
  Vec3,
} from './types.js';
import { type Argument, box, call, get, Handle, lend, make, room, run, times, only } from './wasm/call.js';
import { f64, hash64, placeOf, type ValueOf } from './wasm/codec.js';
import { bytesAt, textAt } from './wasm/runtime.js';
import * as c from './wasm/structs.js';
import { World } from './world.js';

/** The names whose bits are set. Each mask has the bits of 32 names. */
const named = (masks: readonly number[], names: readonly string[]): string[] =>
  names.filter((_, bit) => (masks[bit >> 5] ?? 0) & (1 << (bit & 31)));

/** A missing argument would pass as 0. */
const number = (value: number | undefined): number => value ?? NaN;

function refusalFrom(name: string, ...args: Argument[]): Refusal | undefined {
  const refusal = get(c.refusal, name, ...args);
  return refusal.reason === 'none' ? undefined : refusal;
}

/**
 * One character: settings that it shares with others, and a state of its own. A tick only reads the world.
 */
export class Character extends Handle {
  #blueprint: Blueprint;
  #body: ValueOf<typeof c.body> | undefined;

  constructor(blueprint: Blueprint, feet?: Vec3, yaw?: number);
  /** @internal Borrows a character that a crowd owns. */
  constructor(blueprint: Blueprint, feet: Vec3 | undefined, yaw: number, lent: [Handle, number]);
  constructor(blueprint: Blueprint, feet?: Vec3, yaw = 0, lent?: [Handle, number]) {
    const [owner, address] = lent ?? [
      undefined,
      make('sf_character_create', only(Blueprint, blueprint), box(c.vec3, feet), yaw),
    ];
    super(owner ?? 'sf_character_destroy', address);
    this.#blueprint = blueprint;
  }

  /** @internal Drops the cached outputs, because the character is about to change. */
  forget(): void {
    this.#body = undefined;
  }

  /** @internal Calls a function that changes the character. */
  act(name: string, ...args: Argument[]): void {
    this.forget();
    run(name, this, ...args);
  }

  private get body(): ValueOf<typeof c.body> {
    return (this.#body ??= get(c.body, 'sf_character_body', this));
  }

  /** One tick of `dt` seconds. */
  step(world: World, input: Input, dt: number): CharacterEvent[] {
    this.act('sf_character_step', only(World, world), boxInput(input), number(dt));
    return this.events();
  }

  /** Reads the ground and the triggers without moving. */
  sense(world: World): void {
    this.act('sf_character_sense', only(World, world));
  }

  get blueprint(): Blueprint {
    return this.#blueprint;
  }

  /** Changes settings in play. Abilities stop; position, velocity and view stay. */
  change(world: World, blueprint: Blueprint): void {
    this.act('sf_character_change', only(World, world), only(Blueprint, blueprint));
    this.#blueprint = blueprint;
  }

  /** The position of the feet. */
  get position(): Vec3 {
    return this.body.position;
  }
  /** The velocity. On a mover, it is relative to the mover. */
  get velocity(): Vec3 {
    return this.body.velocity;
  }
  get groundVelocity(): Vec3 {
    return this.body.groundVelocity;
  }
  get up(): Vec3 {
    return this.body.up;
  }
  /** The direction that the body faces. */
  get yaw(): number {
    return this.body.yaw;
  }
  get viewYaw(): number {
    return this.body.viewYaw;
  }
  get pitch(): number {
    return this.body.pitch;
  }
  get grounded(): boolean {
    return this.body.grounded;
  }
  get hull(): Hull {
    return this.body.hull;
  }
  /** The height of the eyes above the feet. */
  get eyeHeight(): number {
    return this.body.eyeHeight;
  }
  /** Add this along up to the camera and the model, to smooth stairs. */
  get stepOffset(): number {
    return this.body.stepOffset;
  }
  /** The fraction of stamina that is left, from 0 to 1. */
  get stamina(): number {
    return this.body.stamina;
  }
  get invulnerable(): boolean {
    return this.body.invulnerable;
  }
  /** What an ability's probe found in the last tick, such as a ledge. */
  get hit(): Vec3 | undefined {
    return this.body.hasHit ? this.body.hit : undefined;
  }
  /** What the character should look at. */
  get aim(): Vec3 | undefined {
    return this.body.hasAim ? this.body.aim : undefined;
  }
  /** The running abilities, from the highest priority to the lowest. */
  get active(): string[] {
    return named([this.body.abilities, this.body.moreAbilities], this.#blueprint.abilities);
  }
  get overlays(): string[] {
    return named([this.body.overlays], this.#blueprint.overlays);
  }

  /** Interpolates from the pose before the last tick, at 0, to the current pose, at 1. */
  pose(fraction = 1): Pose {
    return get(c.pose, 'sf_character_pose', this, fraction);
  }

  /** The step offset that goes with `pose(fraction)`. */
  stepOffsetAt(fraction: number): number {
    return get(f64, 'sf_character_step_offset', this, fraction);
  }

  animator(): Animator {
    return get(c.animator, 'sf_character_animator', this);
  }

  ground(): Ground {
    return get(c.ground, 'sf_character_ground', this);
  }

  /** What the character ran into in the last tick. The game can use this to push its own bodies. */
  contacts(): Contact[] {
    const { contacts, contactCount } = get(c.move, 'sf_character_last_move', this);
    return contacts.slice(0, contactCount);
  }

  /** The events of the last tick, and of the calls before it, in order. */
  events(): CharacterEvent[] {
    return times(call('sf_character_event_count', this), (i) => {
      const event = get(c.event, 'sf_character_event', this, i);
      const name = textAt(call('sf_blueprint_text', this.#blueprint, event.name));
      return { ...event, name: name || c.spellingOf(event.name) };
    });
  }

  /** For each ability that a button, zone or request failed to start or stop in the last tick, the reason. */
  refusals(): Record<string, Refusal> {
    const names = named([this.body.refused, this.body.moreRefused], this.#blueprint.abilities);
    return Object.fromEntries(
      names.map((name) => [name, get(c.refusal, 'sf_character_refusal', this, name)]),
    );
  }

  /**
   * Carries out a request at once. Returns the reason if it is refused, and `undefined` on success. An
   * ability that needs move input reads it from `input`.
   */
  request(world: World, action: Action, target: string, input: Input = {}): Refusal | undefined {
    this.forget();
    const place = placeOf(action, actions);
    return refusalFrom('sf_character_request', this, only(World, world), place, target, boxInput(input));
  }

  /** Does the same as `request`, but returns true on success. */
  tryRequest(world: World, action: Action, target: string, input: Input = {}): boolean {
    return this.request(world, action, target, input) === undefined;
  }

  /** Why the ability could not start now. It changes nothing. */
  whyNot(world: World, ability: string, input: Input = {}): Refusal | undefined {
    return refusalFrom('sf_character_why_not', this, only(World, world), ability, boxInput(input));
  }

  inZone(zone: string): boolean {
    return call('sf_character_in_zone', this, zone) !== 0;
  }

  /** Sets the position and keeps the velocity. */
  teleport(feet: Vec3, yaw?: number): void {
    this.act('sf_character_teleport', box(c.vec3, feet), box(f64, yaw));
  }

  /** Adds external velocity. */
  addImpulse(change: Vec3): void {
    this.act('sf_character_add_impulse', box(c.vec3, change));
  }

  setVelocity(velocity: Vec3): void {
    this.act('sf_character_set_velocity', box(c.vec3, velocity));
  }

  /** Sets the up direction that applies outside gravity zones. A zero vector restores `motor.up`. */
  setUp(up: Vec3): void {
    this.act('sf_character_set_up', box(c.vec3, up));
  }

  setSpawn(feet: Vec3, yaw = 0): void {
    this.act('sf_character_set_spawn', box(c.vec3, feet), yaw);
  }

  respawn(world: World): void {
    this.act('sf_character_respawn', only(World, world));
  }

  /** Sets whether the character passes through a collider. It can ignore up to 8 colliders. */
  ignore(collider: number, ignored = true): void {
    run('sf_character_ignore', this, collider, ignored);
  }

  /** The whole state, for `restore`. It is a plain copy, for use within one run of one program. */
  save(): Uint8Array {
    const size = call('sf_character_state_size', this);
    return lend([room(size)], (at) => {
      run('sf_character_save', this, at, size);
      return bytesAt(at, size).slice();
    });
  }

  /** Replaces the state with one that was saved under the same settings. */
  restore(state: Uint8Array): void {
    this.act('sf_character_restore', state, state.length);
  }

  /** A hash of the whole state, as 16 hexadecimal digits. It is the same on every platform. */
  hash(): string {
    return get(hash64, 'sf_character_hash', this);
  }

  /** While debug drawing is on, `debugShapes` returns the probes of the last tick. */
  setDebug(on: boolean): void {
    run('sf_character_set_debug', this, on);
  }

  debugShapes(): DebugShape[] {
    const count = call('sf_character_debug_count', this);
    return times(count, (i) => get(c.debugShape, 'sf_character_debug_shape', this, i));
  }
}
