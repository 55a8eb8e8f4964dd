import { type Bone, CapsuleGeometry, ConeGeometry, Group, type Object3D } from 'three';
import { block, bone, connect, Finish, piece, sides } from './parts';

/** A joint of a leg, as its height and its distance ahead of the middle (m), and the leg's radius there. */
type Joint = readonly [y: number, z: number, radius: number];

const hindLeg: readonly Joint[] = [
  [1.16, -0.68, 0.15],
  [0.86, -0.54, 0.1],
  [0.5, -0.78, 0.062],
  [0.13, -0.73, 0.05],
];
const frontLeg: readonly Joint[] = [
  [1.16, 0.5, 0.13],
  [0.88, 0.38, 0.09],
  [0.5, 0.45, 0.06],
  [0.13, 0.43, 0.05],
];
const backHeight = 1.22;
const halfTrack = 0.2;

/** The built-in figure of a long body: a four-legged robot, 2.2 m long, that faces +Z. It has no clips. */
export class AnimalBody extends Group {
  private readonly finish: Finish;

  constructor(colour: string) {
    super();
    this.finish = new Finish(colour);
    const { shell, accent, joint } = this.finish;
    const hips = bone(this, 'Hips', 0, backHeight, -0.66);
    const loins = bone(hips, 'Loins', 0, 0, 0.3);
    const back = bone(loins, 'Back', 0, 0, 0.36);
    const chest = bone(back, 'Chest', 0, 0, 0.36);
    piece(hips, block(0.46, 0.46, 0.56, 0.17), accent, 0, 0.01, 0.02);
    for (const vertebra of [loins, back]) {
      piece(vertebra, new CapsuleGeometry(0.17, 0.3, 4, 12), joint, 0, 0, 0.16).rotation.x = Math.PI / 2;
      piece(vertebra, block(0.46, 0.44, 0.27, 0.12), shell, 0, 0, 0.16);
    }
    piece(chest, block(0.48, 0.56, 0.46, 0.18), accent, 0, -0.02, 0.13);
    this.buildHead(chest);
    this.buildTail(hips);
    for (const [side, sign] of sides) {
      this.buildLeg(hips, `${side}Hind`, -sign, hindLeg, -0.66);
      this.buildLeg(chest, `${side}Front`, -sign, frontLeg, 0.36);
    }
  }

  private buildLeg(
    parent: Bone,
    name: string,
    sign: number,
    joints: readonly Joint[],
    parentZ: number,
  ): void {
    const { shell, accent, joint } = this.finish;
    let above: Bone = parent;
    let last: Joint = [backHeight, parentZ, 0];
    joints.forEach((next, i) => {
      const made = bone(
        above,
        name + String(i),
        i === 0 ? sign * halfTrack : 0,
        next[0] - last[0],
        next[1] - last[1],
      );
      if (i > 0) connect(above, made, last[2], next[2], i === 3 ? accent : shell, joint);
      [above, last] = [made, next];
    });
    piece(above, block(0.09, 0.09, 0.09, 0.044), joint);
    piece(above, block(0.13, 0.1, 0.15, 0.03), joint, 0, 0.05 - last[0], 0.015);
  }

  private buildHead(chest: Bone): void {
    const { shell, accent, joint, eye } = this.finish;
    const neck = bone(chest, 'Neck', 0, 0.12, 0.2);
    const crest = bone(neck, 'Crest', 0, 0.2, 0.15);
    const head = bone(crest, 'Head', 0, 0.19, 0.17);
    bone(head, 'Nose', 0, -0.2, 0.4);
    connect(neck, crest, 0.15, 0.12, shell, joint);
    connect(crest, head, 0.12, 0.1, shell, joint);
    const skull = new Group();
    skull.rotation.x = 0.45;
    head.add(skull);
    piece(skull, block(0.23, 0.22, 0.28, 0.08), shell, 0, 0.01, 0.07);
    piece(skull, block(0.15, 0.15, 0.28, 0.06), accent, 0, -0.015, 0.3);
    piece(skull, block(0.236, 0.06, 0.12, 0.028), joint, 0, 0.055, 0.14);
    for (const [, sign] of sides) {
      piece(skull, block(0.012, 0.03, 0.06, 0.005), eye, sign * 0.116, 0.055, 0.14);
      piece(skull, new ConeGeometry(0.045, 0.16, 8), accent, sign * 0.075, 0.17, 0).rotation.x = -0.3;
    }
  }

  private buildTail(hips: Object3D): void {
    const { accent, joint } = this.finish;
    const dock = bone(hips, 'Tail', 0, 0.15, -0.24);
    const middle = bone(dock, 'TailMiddle', 0, -0.08, -0.2);
    connect(dock, middle, 0.05, 0.045, accent, joint);
    connect(middle, bone(middle, 'TailTip', 0, -0.36, -0.12), 0.055, 0.02, accent, joint);
  }
}
