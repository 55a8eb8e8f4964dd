// A character in a Rapier world.
import type { Character } from '../character.js';
import type { Collider } from '../collider.js';
import type { Contact, Pose, Vec3 } from '../types.js';
import { add, cross, dot, length, scale, subtract, without } from '../vectors.js';
import { checkKeys, number } from '../wasm/members.js';
import { SurefootError } from '../wasm/runtime.js';
import { World } from '../world.js';
import type { RapierBody, RapierCollider, RapierModule, RapierPhysics, RapierShape } from './api.js';
import { CharacterProxy, isProxy } from './proxy.js';
import { compose, piecesOf } from './shapes.js';

export type { RapierBody, RapierCollider, RapierModule, RapierPhysics } from './api.js';
export type { CharacterProxy } from './proxy.js';

export type Description = Omit<Collider, 'id' | 'position' | 'rotation'>;

export interface RapierOptions {
  /** The character's interaction groups, as Rapier packs them. Colliders that do not match are left out. */
  readonly groups?: number;
  /** Gives a collider its layer, tags, zone and so on when it is first seen. `false` leaves it out. */
  readonly describe?: (collider: RapierCollider) => Description | false | undefined;
}

export interface Strength {
  /** The largest force that the character pushes with: 500 N. */
  readonly maxForce?: number;
  /** The character's mass, whose weight presses on a dynamic body that it stands on: 80 kg. */
  readonly mass?: number;
}

/** What is known of one of Rapier's colliders. */
interface Mirror {
  readonly parts: { readonly id: number; readonly local: Pose | undefined }[];
  readonly shape: RapierShape;
  readonly sensor: boolean;
  readonly dynamic: boolean;
  pose: Pose;
  /** The number of the last update that found it. */
  seen: number;
}

const isSame = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;
const poseOf = (collider: RapierCollider): Pose => ({
  position: collider.translation(),
  rotation: collider.rotation(),
});

/** The speed that a point of a body gains along `way` from a unit impulse there. */
function yieldOf(body: RapierBody, arm: Vec3, way: Vec3): number {
  const [mass, inertia, { x, y, z }] = [
    body.effectiveInvMass(),
    body.effectiveWorldInvInertia?.(),
    cross(arm, way),
  ];
  const linear = mass.x * way.x * way.x + mass.y * way.y * way.y + mass.z * way.z * way.z;
  if (!inertia) return linear;
  const { m11, m12, m13, m22, m23, m33 } = inertia;
  return linear + m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z);
}

/** The push is level, at the height of the centre of mass, so that a crate slides. Returns the impulse. */
function pushBody(body: RapierBody, contact: Contact, character: Character, maxImpulse: number): number {
  const { up } = character;
  const level = without(contact.normal, up);
  if (length(level) < 1e-6) return 0;
  const [way, centre] = [scale(level, -1 / length(level)), body.worldCom()];
  const arm = without(subtract(contact.point, centre), up);
  const speed = Math.max(dot(character.wantedVelocity, way), contact.speed);
  const closing = speed - dot(add(body.linvel(), cross(body.angvel(), arm)), way);
  const give = yieldOf(body, arm, way);
  if (closing <= 0 || give <= 0) return 0;
  const impulse = Math.min(closing / give, maxImpulse);
  body.applyImpulseAtPoint(scale(way, impulse), add(centre, arm), true);
  return impulse;
}

/** A `World` that mirrors the colliders of a Rapier world. You can add colliders of its own too. */
export class RapierWorld extends World {
  readonly #rapier: RapierModule;
  readonly #physics: RapierPhysics;
  readonly #describe: RapierOptions['describe'];
  readonly #groups: number;
  readonly #mirrors = new Map<RapierCollider, Mirror>();
  readonly #owners = new Map<number, RapierCollider>();
  readonly #teleported = new Set<RapierBody>();
  #updates = 0;

  constructor(rapier: RapierModule, physics: RapierPhysics, options: RapierOptions = {}) {
    if (
      !(rapier as Partial<RapierModule> | undefined)?.ShapeType ||
      !(physics as Partial<RapierPhysics> | undefined)?.forEachCollider
    ) {
      throw new TypeError('a RapierWorld needs the RAPIER module, and then a RAPIER.World');
    }
    checkKeys(options, "a RapierWorld's options", ['groups', 'describe']);
    super();
    this.#rapier = rapier;
    this.#physics = physics;
    this.#describe = options.describe;
    this.#groups = options.groups ?? 0xffffffff;
    this.update();
  }

  /** Call it once a tick, after Rapier's step. It calls `beginTick`, and follows what was added, moved or removed. */
  update(): void {
    this.beginTick();
    this.#updates++;
    this.#physics.forEachCollider((collider) => this.#follow(collider));
    for (const [collider, mirror] of this.#mirrors) if (mirror.seen !== this.#updates) this.#forget(collider);
    this.#teleported.clear();
  }

  #counts(collider: RapierCollider, body: RapierBody | null): boolean {
    if (!collider.isEnabled() || (body && (isProxy(body) || !body.isEnabled()))) return false;
    const groups = collider.collisionGroups();
    return ((groups >>> 16) & this.#groups) !== 0 && ((this.#groups >>> 16) & groups) !== 0;
  }

  #follow(collider: RapierCollider): void {
    const body = collider.parent();
    if (!this.#counts(collider, body)) return;
    const [mirror, sensor, dynamic] = [
      this.#mirrors.get(collider),
      collider.isSensor(),
      body?.isDynamic() ?? false,
    ];
    if (mirror?.shape !== collider.shape || mirror.sensor !== sensor || mirror.dynamic !== dynamic) {
      this.#mirror(collider, sensor, dynamic);
      return;
    }
    mirror.seen = this.#updates;
    const [pose, before] = [poseOf(collider), mirror.pose];
    if (
      isSame(pose.position, before.position) &&
      isSame(pose.rotation, before.rotation) &&
      pose.rotation.w === before.rotation.w
    )
      return;
    mirror.pose = pose;
    const jumped = !body || body.isFixed() || this.#teleported.has(body);
    for (const { id, local } of mirror.parts) this[jumped ? 'teleport' : 'move'](id, compose(pose, local));
  }

  #mirror(collider: RapierCollider, sensor: boolean, dynamic: boolean): void {
    // The ids are kept, so that a character that stands on the collider stays on it.
    const ids = this.#mirrors.get(collider)?.parts.map(({ id }) => id) ?? [];
    this.#forget(collider);
    const mirror: Mirror = {
      parts: [],
      shape: collider.shape,
      sensor,
      dynamic,
      pose: poseOf(collider),
      seen: this.#updates,
    };
    // It is known from here on, so that a collider that cannot be mirrored throws once only.
    this.#mirrors.set(collider, mirror);
    const own = this.#describe?.(collider);
    if (own === false) return;
    for (const { shape, local } of piecesOf(this.#rapier, collider.shape)) {
      const id = this.add(shape, {
        trigger: sensor || Boolean(own?.zone),
        dynamic,
        ...own,
        ...compose(mirror.pose, local),
        id: ids.shift(),
      });
      shape.dispose();
      mirror.parts.push({ id, local });
      this.#owners.set(id, collider);
    }
  }

  #forget(collider: RapierCollider): void {
    for (const { id } of this.#mirrors.get(collider)?.parts ?? []) {
      super.remove(id);
      this.#owners.delete(id);
    }
    this.#mirrors.delete(collider);
  }

  /** Removes a collider that you added. One of Rapier's must be removed there. */
  override remove(id: number): void {
    if (this.#owners.has(id)) {
      throw new SurefootError(
        `collider ${String(id)} mirrors one of Rapier's: remove \`rapierCollider(id)\` there`,
      );
    }
    super.remove(id);
  }

  /** Reads a collider again. Call it after `setHalfExtents` or the like, or when `describe` has a new answer. */
  refresh(collider: RapierCollider): void {
    collider.clearShapeCache?.();
    const known = this.#mirrors.get(collider);
    if (known) this.#mirror(collider, known.sensor, known.dynamic);
  }

  /** Call it before `update` for a body that was teleported. Its riders then go with it, and gain no velocity. */
  markTeleport(body: RapierBody): void {
    this.#teleported.add(body);
  }

  /** Rapier's collider for the id in a hit, a contact, an event or the ground. */
  rapierCollider(id: number | undefined): RapierCollider | undefined {
    return id === undefined ? undefined : this.#owners.get(id);
  }

  /** The ids of a Rapier collider. A compound has several, and one that is left out has none. */
  idsOf(collider: RapierCollider): number[] {
    return this.#mirrors.get(collider)?.parts.map(({ id }) => id) ?? [];
  }

  #dynamicBody(id: number | undefined): RapierBody | undefined {
    const body = this.rapierCollider(id)?.parent();
    return body?.isValid() && body.isDynamic() ? body : undefined;
  }

  /** Call it after the character's tick. It pushes the dynamic bodies that the character ran into or stands on. */
  push(character: Character, dt: number, { maxForce = 500, mass = 80 }: Strength = {}): void {
    if (!Number.isFinite(number(dt, 'dt') * maxForce * mass))
      throw new SurefootError('dt and the strength must be finite');
    const ground = character.grounded ? character.ground() : undefined;
    const support = this.#dynamicBody(ground?.surface.collider);
    if (ground) support?.applyImpulseAtPoint(scale(this.#physics.gravity, mass * dt), ground.point, true);
    let left = maxForce * dt;
    for (const contact of character.contacts()) {
      const body = this.#dynamicBody(contact.collider);
      if (body && body !== support && left > 0) left -= pushBody(body, contact, character, left);
    }
  }

  /** Adds a kinematic body for a character to Rapier's world. No `RapierWorld` mirrors it. */
  addProxy(character: Character): CharacterProxy {
    return new CharacterProxy(this.#rapier, this.#physics, character, this.#groups);
  }
}
