import { Quaternion, Vector3 } from 'three';

/** The height that the figure is modelled at (m). It is scaled to each character's standing hull. */
export const modelHeight = 1.8;

/** Bone lengths and joint offsets (m). */
export const build = {
  thigh: 0.43,
  shin: 0.42,
  ankle: 0.08,
  hipWidth: 0.105,
  /** From the hips to the shoulders, along the spine. */
  spine: 0.49,
  shoulderWidth: 0.215,
  neck: 0.22,
  upperArm: 0.29,
  forearm: 0.29,
} as const;

export const standingHips = 0.92;

/** Left, then right. */
export type Pair<T> = [T, T];
export const sides = [
  { index: 0, sign: -1 },
  { index: 1, sign: 1 },
] as const;

/**
 * A pose says where the ends of the limbs are, and the joints between follow. Points are in the character's
 * own space: feet at the origin, facing -Z. Angles are in radians.
 */
export class Pose {
  readonly hips = new Vector3(0, standingHips, 0);
  /** Of the trunk: x leans forward, y twists to the left, z leans to the left. */
  readonly lean = new Vector3();
  /** Of the head against the trunk, likewise. */
  readonly head = new Vector3();
  readonly feet: Pair<Vector3> = [new Vector3(), new Vector3()];
  readonly hands: Pair<Vector3> = [new Vector3(), new Vector3()];
  /** Which way the right knee and elbow point. The left ones are mirrored. */
  readonly knees = new Vector3(0.15, 0, -1);
  readonly elbows = new Vector3(0.4, -0.2, 1);
  /** How far the left (x) and right (y) toes point down. */
  readonly toes = new Vector3();
  /** Turns the whole figure about its middle, as in a somersault. */
  readonly flip = new Quaternion();

  private get points(): Vector3[] {
    return [this.hips, this.lean, this.head, ...this.feet, ...this.hands, this.knees, this.elbows, this.toes];
  }

  /** Moves this pose a share of the way to another. */
  blend(other: Pose, share: number): this {
    const targets = other.points;
    this.points.forEach((point, i) => point.lerp(targets[i] ?? point, share));
    this.flip.slerp(other.flip, share);
    return this;
  }
}

/** The middle joint of a two-bone limb. An `end` that is out of reach is pulled in. */
export function bend(root: Vector3, end: Vector3, toward: Vector3, upper: number, lower: number): Vector3 {
  const axis = end.clone().sub(root);
  const reach = Math.min(Math.max(axis.length(), 0.05), upper + lower - 1e-4);
  axis.normalize();
  end.copy(root).addScaledVector(axis, reach);
  const along = (upper * upper - lower * lower + reach * reach) / (2 * reach);
  const out = toward.clone().projectOnPlane(axis).normalize();
  return root
    .clone()
    .addScaledVector(axis, along)
    .addScaledVector(out, Math.sqrt(Math.max(0, upper * upper - along * along)));
}
