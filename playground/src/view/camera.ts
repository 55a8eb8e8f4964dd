import type { Hull, World } from 'surefoot';
import { Euler, MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import type { Moment } from '../play/frame';

/** Kept clear round the camera, so that the near plane never cuts a wall. */
const lens: Hull = { shape: 'sphere', radius: 0.2, height: 0.4 };
/** A level view looks down on the figure by this much (degrees). */
const tilt = 13;
const zoomRange = [1.5, 25] as const;

/** Closes the same share of a gap in a second at any display rate. */
const ease = (from: number, to: number, rate: number, dt: number): number =>
  MathUtils.damp(from, to, rate, dt);

export interface Look {
  readonly yaw: number;
  readonly pitch: number;
}

/** A first-person or a third-person camera. */
export class CameraRig {
  firstPerson = false;
  private zoom = 4.6;
  private boom = this.zoom;
  private height = 1.5;
  private readonly upright = new Quaternion();

  constructor(private readonly camera: PerspectiveCamera) {}

  zoomBy(factor: number): void {
    this.zoom = MathUtils.clamp(this.zoom * factor, ...zoomRange);
  }

  /** Whether the camera is so near that the figure would fill the view. */
  get inside(): boolean {
    return this.firstPerson || this.boom < 0.55;
  }

  /** A `dt` of Infinity puts it where it would settle. */
  follow(moment: Moment, look: Look, world: World, dt: number): void {
    const { hull, eyeHeight } = moment.to;
    const top = hull.shape === 'sphere' ? 2 * hull.radius : hull.height;
    // The boom starts inside the hull, which is the one place that is known to be free.
    const highest = top - lens.radius - 0.06;
    this.height = ease(this.height, this.firstPerson ? eyeHeight : highest, 14, dt);
    this.upright.slerp(moment.upright, 1 - Math.exp(-9 * dt));

    const pitch = MathUtils.clamp(look.pitch - (this.firstPerson ? 0 : tilt), -89, 89);
    const turn = new Euler(MathUtils.degToRad(pitch), MathUtils.degToRad(look.yaw), 0, 'YXZ');
    this.camera.quaternion.setFromEuler(turn).premultiply(this.upright);
    this.camera.fov = this.firstPerson ? 74 : 58;
    this.camera.position.copy(moment.drawn).addScaledVector(moment.up, this.height);
    if (this.firstPerson) return;

    const safe = moment.position.clone().addScaledVector(moment.up, Math.min(this.height, highest));
    const pivot = this.reach(world, safe, this.camera.position.clone().sub(safe));
    const back = new Vector3(0, 0.09, 1).applyQuaternion(this.camera.quaternion).normalize();
    const free = this.reach(world, pivot, back.clone().multiplyScalar(this.zoom)).distanceTo(pivot);
    // It comes in at once and goes out gently, so that a passing post is no jolt.
    this.boom = Math.min(free, ease(this.boom, free, 5, dt));
    this.camera.position.copy(pivot).addScaledVector(back, this.boom);
  }

  private reach(world: World, from: Vector3, move: Vector3): Vector3 {
    const hit = world.sweep(lens, from.clone().setY(from.y - lens.radius), move);
    return from.clone().addScaledVector(move, hit?.fraction ?? 1);
  }
}
