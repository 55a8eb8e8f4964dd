import { type Bone, CapsuleGeometry, CylinderGeometry, Group } from 'three';
import { ball, block, bone, connect, Finish, piece, sides } from './parts';

/** Bone lengths for a figure 1.8 m tall (m). */
const build = { thigh: 0.43, shin: 0.42, ankle: 0.08, upperArm: 0.28, forearm: 0.26 } as const;

/** The built-in figure: a robot with a visor and a pack, in a T-pose that faces -Z. It has no clips. */
export class Body extends Group {
  private readonly finish: Finish;

  constructor(colour: string) {
    super();
    this.finish = new Finish(colour);
    const hips = bone(this, 'Hips', 0, build.thigh + build.shin + build.ankle);
    const spine = bone(hips, 'Spine', 0, 0.12);
    const chest = bone(spine, 'Chest', 0, 0.15);
    piece(hips, block(0.31, 0.17, 0.21, 0.07), this.finish.joint, 0, 0.01);
    piece(spine, new CapsuleGeometry(0.1, 0.16, 4, 12), this.finish.joint, 0, 0.03);
    this.buildChest(chest);
    this.buildHead(bone(chest, 'Head', 0, 0.357));
    for (const [side, sign] of sides) {
      this.buildLeg(hips, side, sign);
      this.buildArm(chest, side, sign);
    }
  }

  private buildLeg(hips: Bone, side: string, sign: number): void {
    const thigh = bone(hips, `${side}UpperLeg`, sign * 0.105, 0);
    const shin = bone(thigh, `${side}LowerLeg`, 0, -build.thigh);
    const foot = bone(shin, `${side}Foot`, 0, -build.shin);
    const toes = bone(foot, `${side}Toes`, 0, 0.03 - build.ankle, -0.12);
    connect(thigh, shin, 0.088, 0.07, this.finish.shell, this.finish.joint);
    connect(shin, foot, 0.072, 0.06, this.finish.shell, this.finish.joint);
    piece(foot, block(0.135, 0.115, 0.21, 0.045), this.finish.accent, 0, -0.01, -0.025);
    piece(foot, block(0.14, 0.03, 0.215, 0.014), this.finish.joint, 0, 0.015 - build.ankle, -0.025);
    piece(toes, block(0.135, 0.06, 0.1, 0.025), this.finish.accent, 0, 0.015, -0.025);
    piece(toes, block(0.14, 0.03, 0.105, 0.014), this.finish.joint, 0, -0.015, -0.025);
  }

  private buildArm(chest: Bone, side: string, sign: number): void {
    const upper = bone(chest, `${side}UpperArm`, sign * 0.215, 0.21);
    const lower = bone(upper, `${side}LowerArm`, sign * build.upperArm, 0);
    const hand = bone(lower, `${side}Hand`, sign * build.forearm, 0);
    connect(upper, lower, 0.066, 0.053, this.finish.shell, this.finish.joint);
    connect(lower, hand, 0.054, 0.045, this.finish.accent, this.finish.joint);
    piece(upper, ball(0.085), this.finish.accent, sign * 0.015);
    piece(hand, ball(0.036), this.finish.joint);
    piece(hand, block(0.14, 0.048, 0.095, 0.022), this.finish.accent, sign * 0.08, 0.005);
  }

  private buildChest(chest: Bone): void {
    piece(chest, block(0.37, 0.37, 0.25, 0.095), this.finish.accent, 0, 0.09);
    piece(chest, block(0.2, 0.15, 0.05, 0.024), this.finish.shell, 0, 0.11, -0.112);
    piece(chest, block(0.26, 0.28, 0.12, 0.045), this.finish.shell, 0, 0.1, 0.16);
    piece(chest, block(0.15, 0.035, 0.02, 0.009), this.finish.eye, 0, 0.16, 0.216);
    piece(chest, new CylinderGeometry(0.05, 0.06, 0.12, 12), this.finish.joint, 0, 0.31);
  }

  private buildHead(head: Bone): void {
    piece(head, block(0.25, 0.24, 0.24, 0.1), this.finish.shell, 0, 0.1);
    piece(head, block(0.2, 0.115, 0.1, 0.046), this.finish.joint, 0, 0.1, -0.08);
    for (const [, sign] of sides) {
      piece(head, new CapsuleGeometry(0.015, 0.026, 3, 8), this.finish.eye, sign * 0.045, 0.102, -0.122);
      const ear = piece(
        head,
        new CylinderGeometry(0.05, 0.05, 0.04, 14),
        this.finish.accent,
        sign * 0.122,
        0.095,
      );
      ear.rotation.z = Math.PI / 2;
    }
  }
}
