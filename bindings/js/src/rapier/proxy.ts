import type { Character } from '../character.js';
import type { Hull, Vec3 } from '../types.js';
import { add, frameOf, length, scale, subtract } from '../vectors.js';
import type { RapierBody, RapierCollider, RapierModule, RapierPhysics, RapierShape } from './api.js';

/** A full-size proxy would push whatever the character touches with unlimited force, so it is this much smaller (m). */
const maxInset = 0.05;
/** A longer move in one tick is a teleport, which must not fling the bodies that it lands among (m). */
const maxStride = 2;

const proxies = new WeakSet<RapierBody>();
export const isProxy = (body: RapierBody): boolean => proxies.has(body);

const heightOf = (hull: Hull): number => (hull.shape === 'sphere' ? 2 * hull.radius : hull.height);

function describe({ ColliderDesc }: RapierModule, hull: Hull): { readonly shape: RapierShape } {
  const inset = Math.min(maxInset, hull.radius / 2, heightOf(hull) / 4);
  const [radius, half] = [hull.radius - inset, heightOf(hull) / 2 - inset];
  return hull.shape === 'box'
    ? ColliderDesc.cuboid(radius, half, radius)
    : ColliderDesc.capsule(Math.max(half - radius, 0), radius);
}

/** A kinematic body that stands for a character in Rapier, so that Rapier's rays, sensors and bodies meet it. */
export class CharacterProxy {
  readonly body: RapierBody;
  readonly collider: RapierCollider;
  readonly #rapier: RapierModule;
  readonly #physics: RapierPhysics;
  #hull: Hull;

  /** @internal */
  constructor(
    rapier: RapierModule,
    physics: RapierPhysics,
    readonly character: Character,
    groups: number,
  ) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#hull = character.hull;
    this.body = physics.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased());
    this.body.setTranslation(this.#centre(), true);
    this.collider = physics.createCollider(describe(rapier, this.#hull), this.body);
    this.collider.setCollisionGroups(groups);
    // By default, a fixed or kinematic sensor does not see a kinematic body.
    const { KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = rapier.ActiveCollisionTypes;
    this.collider.setActiveCollisionTypes(
      this.collider.activeCollisionTypes() | KINEMATIC_FIXED | KINEMATIC_KINEMATIC,
    );
    proxies.add(this.body);
  }

  #centre(): Vec3 {
    return add(this.character.position, scale(this.character.up, heightOf(this.#hull) / 2));
  }

  /** Call it after the character's tick. The body arrives in Rapier's next step. */
  follow(): void {
    const { hull, up } = this.character;
    if (
      hull.height !== this.#hull.height ||
      hull.radius !== this.#hull.radius ||
      hull.shape !== this.#hull.shape
    ) {
      this.#hull = hull;
      this.collider.setShape(describe(this.#rapier, hull).shape);
    }
    const centre = this.#centre();
    if (length(subtract(centre, this.body.translation())) > maxStride) this.body.setTranslation(centre, true);
    this.body.setNextKinematicTranslation(centre);
    this.body.setNextKinematicRotation(frameOf(up));
  }

  /** Removes the body from Rapier's world, unless that has been freed. */
  dispose(): void {
    if (proxies.delete(this.body) && this.#physics.bodies && this.body.isValid()) {
      this.#physics.removeRigidBody(this.body);
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
