import {
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Euler,
  Group,
  Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { bend, build, type Pair, type Pose, sides } from './pose';

const shell = new MeshStandardMaterial({ color: '#f7f4ee', roughness: 0.45 });
const joint = new MeshStandardMaterial({ color: '#283044', roughness: 0.6 });
const eye = new MeshStandardMaterial({ color: '#8ff0ff', emissive: '#5fe3ff', emissiveIntensity: 1.2 });

function piece(parent: Object3D, geometry: BufferGeometry, material: Material, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  parent.add(mesh);
  return mesh;
}

const block = (x: number, y: number, z: number, radius: number): BufferGeometry =>
  new RoundedBoxGeometry(x, y, z, 3, radius);
const ball = (radius: number): BufferGeometry => new SphereGeometry(radius, 14, 10);

/** A bone that runs up its own Y axis, from a ball joint. */
function bone(length: number, from: number, to: number, material: Material): Group {
  const group = new Group();
  const gap = from * 0.55;
  piece(group, ball(from * 0.92), joint);
  piece(group, new CylinderGeometry(to, from, length - 2 * gap - from / 2, 14), material, 0, length / 2, 0);
  piece(group, ball(from), material, 0, gap + from / 4, 0).scale.y = 0.5;
  piece(group, ball(to), material, 0, length - gap - from / 4, 0).scale.y = 0.5;
  return group;
}

function aim(object: Object3D, from: Vector3, to: Vector3): void {
  object.position.copy(from);
  object.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, to.clone().sub(from).normalize());
}

class Limb {
  readonly upper: Group;
  readonly lower: Group;
  readonly end = new Group();

  constructor(
    parent: Group,
    private readonly lengths: Pair<number>,
    radius: number,
    accent: Material,
  ) {
    this.upper = bone(lengths[0], radius, radius * 0.8, shell);
    this.lower = bone(lengths[1], radius * 0.82, radius * 0.68, accent);
    parent.add(this.upper, this.lower, this.end);
  }

  reach(root: Vector3, target: Vector3, toward: Vector3): void {
    const end = target.clone();
    const middle = bend(root, end, toward, ...this.lengths);
    aim(this.upper, root, middle);
    aim(this.lower, middle, end);
    this.end.position.copy(end);
  }
}

/** The figure's parts: a small robot with a visor and a pack. */
export class Body extends Group {
  readonly arms: Pair<Limb>;
  private readonly legs: Pair<Limb>;
  private readonly trunk = new Group();
  private readonly head = new Group();

  constructor(colour: string) {
    super();
    const accent = new MeshStandardMaterial({ color: colour, roughness: 0.5 });
    this.add(this.trunk);
    this.buildTrunk(accent);
    this.buildHead(accent);
    const leg = (): Limb => {
      const limb = new Limb(this, [build.thigh, build.shin], 0.088, shell);
      piece(limb.end, block(0.135, 0.115, 0.28, 0.045), accent, 0, -0.01, -0.05);
      piece(limb.end, block(0.14, 0.03, 0.285, 0.014), joint, 0, 0.015 - build.ankle, -0.05);
      return limb;
    };
    const arm = (): Limb => {
      const limb = new Limb(this, [build.upperArm, build.forearm], 0.066, shell);
      piece(limb.upper, ball(0.085), accent, 0, 0.015, 0);
      piece(limb.end, ball(0.062), accent);
      return limb;
    };
    this.legs = [leg(), leg()];
    this.arms = [arm(), arm()];
  }

  private buildTrunk(accent: Material): void {
    piece(this.trunk, block(0.31, 0.17, 0.21, 0.07), joint, 0, 0.02, 0);
    piece(this.trunk, new CapsuleGeometry(0.1, 0.16, 4, 12), joint, 0, 0.16, 0);
    piece(this.trunk, block(0.37, 0.37, 0.25, 0.095), accent, 0, 0.37, 0);
    piece(this.trunk, block(0.2, 0.15, 0.05, 0.024), shell, 0, 0.39, -0.112);
    piece(this.trunk, block(0.26, 0.28, 0.12, 0.045), shell, 0, 0.38, 0.16);
    piece(this.trunk, block(0.15, 0.035, 0.02, 0.009), eye, 0, 0.44, 0.216);
    piece(this.trunk, new CylinderGeometry(0.05, 0.06, 0.1, 12), joint, 0, 0.58, 0);
  }

  private buildHead(accent: Material): void {
    this.head.position.y = build.spine + build.neck;
    this.trunk.add(this.head);
    piece(this.head, block(0.29, 0.26, 0.28, 0.105), shell, 0, 0.025, 0);
    piece(this.head, block(0.235, 0.13, 0.1, 0.048), joint, 0, 0.025, -0.1);
    for (const { sign } of sides) {
      piece(this.head, new CapsuleGeometry(0.017, 0.028, 3, 8), eye, sign * 0.052, 0.027, -0.142);
      const ear = piece(this.head, new CylinderGeometry(0.055, 0.055, 0.04, 14), accent, sign * 0.145, 0.02);
      ear.rotation.z = Math.PI / 2;
    }
  }

  take(pose: Pose): void {
    const turn = new Euler(-pose.lean.x, pose.lean.y, pose.lean.z, 'XZY');
    this.trunk.position.copy(pose.hips);
    this.trunk.rotation.copy(turn);
    this.head.rotation.set(-pose.head.x, pose.head.y, pose.head.z);
    const trunk = new Matrix4().makeRotationFromEuler(turn).setPosition(pose.hips);
    for (const { index, sign } of sides) {
      const mirrored = (direction: Vector3): Vector3 => direction.clone().setX(direction.x * sign);
      const hip = pose.hips.clone().setX(pose.hips.x + sign * build.hipWidth);
      const shoulder = new Vector3(sign * build.shoulderWidth, build.spine, 0).applyMatrix4(trunk);
      this.legs[index].reach(hip, pose.feet[index], mirrored(pose.knees));
      this.legs[index].end.rotation.set(-pose.toes.getComponent(index), -sign * 0.1, 0, 'YXZ');
      this.arms[index].reach(shoulder, pose.hands[index], mirrored(pose.elbows));
    }
  }
}
