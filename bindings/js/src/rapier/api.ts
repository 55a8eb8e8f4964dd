// What the adapter uses of Rapier. The types are structural, so that any build and version of Rapier fits.
import type { Quat, Vec3 } from '../types.js';

export interface RapierShape {
  readonly type: number;
}

export interface RapierBody {
  userData?: unknown;
  isDynamic(): boolean;
  isFixed(): boolean;
  isEnabled(): boolean;
  isValid(): boolean;
  translation(): Vec3;
  linvel(): Vec3;
  angvel(): Vec3;
  worldCom(): Vec3;
  effectiveInvMass(): Vec3;
  effectiveWorldInvInertia?(): Readonly<Record<'m11' | 'm12' | 'm13' | 'm22' | 'm23' | 'm33', number>>;
  applyImpulseAtPoint(impulse: Vec3, point: Vec3, wakeUp: boolean): void;
  setTranslation(position: Vec3, wakeUp: boolean): void;
  setNextKinematicTranslation(position: Vec3): void;
  setNextKinematicRotation(rotation: Quat): void;
}

export interface RapierCollider {
  readonly handle: number;
  readonly shape: RapierShape;
  clearShapeCache?(): void;
  parent(): RapierBody | null;
  translation(): Vec3;
  rotation(): Quat;
  isSensor(): boolean;
  isEnabled(): boolean;
  collisionGroups(): number;
  setCollisionGroups(groups: number): void;
  activeCollisionTypes(): number;
  setActiveCollisionTypes(types: number): void;
  setShape(shape: RapierShape): void;
}

export interface RapierPhysics {
  readonly gravity: Vec3;
  /** Rapier's `free` sets it to `undefined`. */
  readonly bodies?: unknown;
  forEachCollider(visit: (collider: RapierCollider) => void): void;
  createRigidBody(description: object): RapierBody;
  createCollider(description: object, parent?: RapierBody): RapierCollider;
  removeRigidBody(body: RapierBody): void;
}

interface Description {
  readonly shape: RapierShape;
}

/** The module itself, as in `import RAPIER from '@dimforge/rapier3d-compat'`. */
export interface RapierModule {
  /** The name of each type of shape, by its number. */
  readonly ShapeType: Readonly<Record<number, string>>;
  readonly ActiveCollisionTypes: { readonly KINEMATIC_FIXED: number; readonly KINEMATIC_KINEMATIC: number };
  readonly RigidBodyDesc: { kinematicPositionBased(): object };
  readonly ColliderDesc: {
    capsule(halfHeight: number, radius: number): Description;
    cuboid(x: number, y: number, z: number): Description;
  };
}
