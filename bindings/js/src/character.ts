import { beforeChange, bodyAt } from './body-cache.js';
import { inputAt, type InputLike } from './input.js';
import { detailsOf, type Request } from './request.js';
import { optionalId, readEvent, readMove, readPose, readRefusal, refusalOf } from './results.js';
import { restoreState, saveState } from './saved-state.js';
import { Blueprint } from './settings.js';
import type {
  Animator,
  CharacterEvent,
  Contact,
  DebugShape,
  Ground,
  Hull,
  LongBody,
  Move,
  Pose,
  PoseTarget,
  Refusal,
  Vec3,
  Writable,
} from './types.js';
import * as c from './wasm/api.g.js';
import { addressOf, created, Handle } from './wasm/handle.js';
import * as m from './wasm/members.js';
import { api, type Bytes, SurefootError } from './wasm/runtime.js';
import { type ByteSource, check, result, temporary, text } from './wasm/scratch.js';
import { vec3 } from './wasm/values.js';
import { World } from './world.js';

const body = c.bodyLayout;

/** @internal */
interface Made {
  readonly address: number;
  readonly owner?: Handle;
  readonly readOnly?: boolean;
}

/**
 * One character: settings that it shares with others, and a state of its own. A tick only reads the world.
 * Every result is a new object, unless you pass one as `out`. It is then written there, and makes no garbage.
 */
export class Character extends Handle {
  #blueprint: Blueprint;
  readonly #readOnly: boolean;

  constructor(blueprint: Blueprint, feet?: Vec3, yaw?: number);
  /** @internal Takes a copy, or borrows a character that a crowd or a predictor owns. */
  constructor(blueprint: Blueprint, feet: undefined, yaw: 0, made: Made);
  constructor(blueprint: Blueprint, feet?: Vec3, yaw = 0, made?: Made) {
    const create = (out: number): number =>
      api.sf_character_create(
        addressOf(Blueprint, blueprint),
        feet ? vec3(feet, 'feet') : 0,
        m.number(yaw, 'yaw'),
        out,
      );
    beforeChange();
    super(made?.owner ?? 'sf_character_destroy', made?.address ?? created(create));
    this.#blueprint = blueprint;
    this.#readOnly = made?.readOnly ?? false;
  }

  /** @internal Its address, for a call that changes it. */
  get changing(): number {
    beforeChange();
    if (this.#readOnly) {
      throw new SurefootError("a predictor's character cannot be changed: put a request in the tick's input");
    }
    return this.pointer || this.address;
  }

  /** @internal Its owner has changed its settings. */
  adopt(blueprint: Blueprint): void {
    this.#blueprint = blueprint;
  }

  #body(): number {
    return bodyAt(this.address);
  }

  /** The names whose bits are set. Each mask has the bits of 32 names. */
  #named(names: readonly string[], first: number, more = first): string[] {
    const at = this.#body();
    return names.filter((_, bit) => m.readI32(at + (bit < 32 ? first : more)) & (1 << (bit & 31)));
  }

  /** An independent character with the same settings and state. */
  copy(): Character {
    const address = created((out) => api.sf_character_copy(this.address, out));
    return new Character(this.#blueprint, undefined, 0, { address });
  }

  /** One tick of `dt` seconds. */
  step(world: World, input: InputLike, dt: number): CharacterEvent[] {
    return this.tick(world, input, dt) === 0 ? [] : this.events();
  }

  /** Does the same as `step`, and makes no garbage. It returns the number of events, which `event` reads. */
  tick(world: World, input: InputLike, dt: number): number {
    const at = this.changing;
    if (typeof dt !== 'number') m.notANumber(dt, 'dt');
    const worldAt = (world instanceof World && world.pointer) || addressOf(World, world);
    check(api.sf_character_step(at, worldAt, inputAt(input), dt));
    return api.sf_character_event_count(at);
  }

  /** Reads the ground and the triggers without moving. */
  sense(world: World): void {
    check(api.sf_character_sense(this.changing, addressOf(World, world)));
  }

  get blueprint(): Blueprint {
    return this.#blueprint;
  }

  /** Changes settings in play. Abilities stop; position, velocity and view stay. */
  change(world: World, blueprint: Blueprint): void {
    const status = api.sf_character_change(
      this.changing,
      addressOf(World, world),
      addressOf(Blueprint, blueprint),
    );
    if (status === 0) this.#blueprint = blueprint;
    check(status);
  }

  /** The position of the feet. */
  get position(): Vec3 {
    const at = temporary(c.vec3Layout.sizeof);
    api.sf_character_position(this.pointer || this.address, at);
    return c.readVec3(at);
  }
  getPosition<Out extends Writable<Vec3>>(out: Out): Out {
    const at = temporary(c.vec3Layout.sizeof);
    api.sf_character_position(this.pointer || this.address, at);
    return c.readVec3(at, out) as Out;
  }
  /** The velocity. On a mover, it is relative to the mover. */
  get velocity(): Vec3 {
    return this.getVelocity({ x: 0, y: 0, z: 0 });
  }
  getVelocity<Out extends Writable<Vec3>>(out: Out): Out {
    const at = temporary(c.vec3Layout.sizeof);
    api.sf_character_velocity(this.pointer || this.address, at);
    return c.readVec3(at, out) as Out;
  }
  get groundVelocity(): Vec3 {
    return c.readVec3(this.#body() + body.groundVelocity);
  }
  /** The velocity that the last tick's move input asked for, whatever was in the way. */
  get wantedVelocity(): Vec3 {
    const at = temporary(c.vec3Layout.sizeof);
    check(api.sf_character_wanted_velocity(this.address, at));
    return c.readVec3(at);
  }
  get up(): Vec3 {
    return c.readVec3(this.#body() + body.up);
  }
  /** The direction that the body faces. */
  get yaw(): number {
    return m.readF64(this.#body() + body.yaw);
  }
  get viewYaw(): number {
    return m.readF64(this.#body() + body.viewYaw);
  }
  get pitch(): number {
    return m.readF64(this.#body() + body.pitch);
  }
  /** The seconds that have been simulated. */
  get time(): number {
    return m.readF64(this.#body() + body.time);
  }
  get grounded(): boolean {
    return api.sf_character_grounded(this.address) !== 0;
  }
  get hull(): Hull {
    return c.readHull(this.#body() + body.hull);
  }
  /** The height of the eyes above the feet. */
  get eyeHeight(): number {
    return m.readF64(this.#body() + body.eyeHeight);
  }
  /** Add this along up to the camera and the model, to smooth stairs. */
  get stepOffset(): number {
    return m.readF64(this.#body() + body.stepOffset);
  }
  /** The fraction of stamina that is left, from 0 to 1. */
  get stamina(): number {
    return m.readF64(this.#body() + body.stamina);
  }
  get invulnerable(): boolean {
    return m.readBool(this.#body() + body.invulnerable);
  }
  /** False while others should pass through its hull. */
  get solid(): boolean {
    return m.readBool(this.#body() + body.solid);
  }
  /** What an ability's probe found in the last tick, such as a ledge. */
  get hit(): Vec3 | undefined {
    return m.readBool(this.#body() + body.hasHit) ? c.readVec3(this.#body() + body.hit) : undefined;
  }
  /** What the character should look at. */
  get aim(): Vec3 | undefined {
    return m.readBool(this.#body() + body.hasAim) ? c.readVec3(this.#body() + body.aim) : undefined;
  }
  /** The running abilities, from the highest priority to the lowest. */
  get active(): string[] {
    return this.#named(this.#blueprint.abilities, body.abilities, body.moreAbilities);
  }
  get overlays(): string[] {
    return this.#named(this.#blueprint.overlays, body.overlays);
  }

  isActive(ability: string): boolean {
    return api.sf_character_active(this.address, text(ability)) !== 0;
  }

  isOverlayOn(overlay: string): boolean {
    return api.sf_character_overlay_on(this.address, text(overlay)) !== 0;
  }

  inZone(zone: string): boolean {
    return api.sf_character_in_zone(this.address, text(zone)) !== 0;
  }

  hasModifier(name: string): boolean {
    return api.sf_character_has_modifier(this.address, text(name)) !== 0;
  }

  hasLayeredMove(name: string): boolean {
    return api.sf_character_has_layered_move(this.address, text(name)) !== 0;
  }

  /** A value after the character's modifiers of a stat. */
  modified(stat: c.Stat, value: number): number {
    return api.sf_character_modified(this.address, c.stat.number(stat), m.number(value, 'the value'));
  }

  /** Interpolates from the pose before the last tick, at 0, to the current pose, at 1. */
  pose(fraction?: number): Pose;
  pose<Out extends PoseTarget>(fraction: number, out: Out): Out;
  pose(fraction = 1, out?: PoseTarget): Pose | PoseTarget {
    const at = temporary(c.poseLayout.sizeof);
    check(api.sf_character_pose(this.pointer || this.address, fraction, at));
    return readPose(at, out);
  }

  /** The step offset that goes with `pose(fraction)`. */
  stepOffsetAt(fraction: number): number {
    const at = temporary(8);
    check(api.sf_character_step_offset(this.address, fraction, at));
    return m.readF64(at);
  }

  /** The gait, the length and the pitch of a long body. The pitch goes with `pose(fraction)`. It needs "surefoot/full". */
  longBody(fraction = 1, out?: Partial<LongBody>): LongBody {
    const at = result(c.longBodyLayout.sizeof);
    check(api.sf_character_long_body(this.address, fraction, at));
    return c.readLongBody(at, out as c.LongBody | undefined);
  }
  /** The member of its crowd that it rides, or the mover that it sits on. It needs "surefoot/full". */
  get seat(): number | undefined {
    return optionalId(api.sf_character_seat(this.address));
  }
  /** The member of its crowd that rides it. It needs "surefoot/full". */
  get rider(): number | undefined {
    return optionalId(api.sf_character_rider(this.address));
  }

  animator(out?: Partial<Animator>): Animator {
    const at = result(c.animatorLayout.sizeof);
    check(api.sf_character_animator(this.address, at));
    return c.readAnimator(at, out as c.Animator | undefined);
  }

  ground(out?: Partial<Ground>): Ground {
    const at = result(c.groundLayout.sizeof);
    check(api.sf_character_ground(this.address, at));
    return c.readGround(at, out as c.Ground | undefined);
  }

  #lastMove(): number {
    const at = result(c.moveLayout.sizeof);
    check(api.sf_character_last_move(this.address, at));
    return at;
  }

  lastMove(): Move {
    return readMove(this.#lastMove());
  }

  /** What the character ran into in the last tick. The game can use this to push its own bodies. */
  contacts(): Contact[] {
    return c.readMove(this.#lastMove()).contacts;
  }

  /** One of `contacts`, or `undefined` after the last. */
  contact(index: number, out?: Partial<Contact>): Contact | undefined {
    const at = this.#lastMove();
    if (m.unsigned(index, 'the index') >= m.readI32(at + c.moveLayout.contactCount)) return undefined;
    return c.readContact(
      at + c.moveLayout.contacts + index * c.contactLayout.sizeof,
      out as c.Contact | undefined,
    );
  }

  /** The events of the last tick, and of the calls before it, in order. */
  events(): CharacterEvent[] {
    const events = new Array<CharacterEvent>(api.sf_character_event_count(this.address));
    for (let i = 0; i < events.length; i++) events[i] = this.event(i);
    return events;
  }

  /** One of `events`. */
  event(index: number, out?: Partial<CharacterEvent>): CharacterEvent {
    const at = result(c.eventLayout.sizeof);
    check(api.sf_character_event(this.address, m.unsigned(index, 'the index'), at));
    return readEvent(at, this.#blueprint, out);
  }

  /** For each ability that a button, zone or request failed to start or stop in the last tick, the reason. */
  refusals(): Record<string, Refusal> {
    const names = this.#named(this.#blueprint.abilities, body.refused, body.moreRefused);
    return Object.fromEntries(names.map((name) => [name, refusalOf(this.address, name)]));
  }

  /**
   * Carries out a request at once. Returns the reason if it is refused, and `undefined` on success. An
   * ability that needs move input reads it from `input`.
   */
  request(world: World, action: c.Action, target: string, input?: InputLike): Refusal | undefined;
  request(world: World, request: Request, input?: InputLike): Refusal | undefined;
  request(
    world: World,
    what: c.Action | Request,
    third?: string | InputLike,
    fourth?: InputLike,
  ): Refusal | undefined {
    const [request, input] =
      typeof what === 'string'
        ? [{ action: what, target: third as string }, fourth]
        : [what, third as InputLike | undefined];
    const [details, at] = [detailsOf(request), result(c.refusalLayout.sizeof)];
    m.nameOf(request.target, "a request's target");
    const [action, target] = [c.action.number(request.action), text(request.target)];
    check(
      api.sf_character_request_with(
        this.changing,
        addressOf(World, world),
        action,
        target,
        details,
        inputAt(input ?? {}),
        at,
      ),
    );
    return readRefusal(at);
  }

  /** Does the same as `request`, but returns true on success. */
  tryRequest(world: World, action: c.Action, target: string, input?: InputLike): boolean;
  tryRequest(world: World, request: Request, input?: InputLike): boolean;
  tryRequest(
    world: World,
    what: c.Action | Request,
    third?: string | InputLike,
    fourth?: InputLike,
  ): boolean {
    return this.request(world, what as c.Action, third as string, fourth) === undefined;
  }

  /** Why the ability could not start now. It changes nothing. */
  whyNot(world: World, ability: string, input: InputLike = {}): Refusal | undefined {
    const at = result(c.refusalLayout.sizeof);
    check(api.sf_character_why_not(this.address, addressOf(World, world), text(ability), inputAt(input), at));
    return readRefusal(at);
  }

  /** Sets the position and keeps the velocity. */
  teleport(feet: Vec3, yaw?: number): void {
    const yawAt = yaw == null ? 0 : temporary(8);
    if (yaw != null) m.writeF64(yawAt, yaw, 'yaw');
    check(api.sf_character_teleport(this.changing, vec3(feet, 'feet'), yawAt));
  }

  /** Adds external velocity. */
  addImpulse(change: Vec3): void {
    check(api.sf_character_add_impulse(this.changing, vec3(change, 'the impulse')));
  }

  setVelocity(velocity: Vec3): void {
    check(api.sf_character_set_velocity(this.changing, vec3(velocity, 'the velocity')));
  }

  /** Sets the up direction that applies outside gravity zones. A zero vector restores `motor.up`. */
  setUp(up: Vec3): void {
    check(api.sf_character_set_up(this.changing, vec3(up, 'up')));
  }

  setSpawn(feet: Vec3, yaw = 0): void {
    check(api.sf_character_set_spawn(this.changing, vec3(feet, 'feet'), m.number(yaw, 'yaw')));
  }

  respawn(world: World): void {
    check(api.sf_character_respawn(this.changing, addressOf(World, world)));
  }

  /** Sets whether the character passes through a collider. It can ignore up to 8 colliders. */
  ignore(collider: number, ignored = true): void {
    check(api.sf_character_ignore(this.changing, m.id(collider), Number(ignored)));
  }

  /** The size of a buffer that `save` can write any character's state to. */
  static get maxStateSize(): number {
    return api.sf_max_state_size() + Blueprint.stampSize;
  }

  /** The whole state, for `restore`. It is a plain copy, for use within one run of one program. */
  save(): Bytes;
  save<Out extends Uint8Array>(out: Out): Out;
  save(out?: Uint8Array): Uint8Array {
    return saveState(this.address, this.#blueprint, out);
  }

  /** Replaces the state with one that was saved under the same settings. It throws for any other. */
  restore(state: ByteSource): void {
    restoreState(this.changing, this.#blueprint, state);
  }

  /** A hash of the whole state, as 16 hexadecimal digits. It is the same on every platform. */
  hash(): string {
    return m.hashFrom(api.sf_character_hash, this.address);
  }

  /** While debug drawing is on, `debugShapes` returns the probes of the last tick. */
  setDebug(on: boolean): void {
    check(api.sf_character_set_debug(this.changing, Number(on)));
  }

  debugShapes(): DebugShape[] {
    return m.times(api.sf_character_debug_count(this.address), (i) => {
      const at = result(c.debugShapeLayout.sizeof);
      check(api.sf_character_debug_shape(this.address, i, at));
      return c.readDebugShape(at);
    });
  }
}
