import { MathUtils, type Vector3 } from 'three';
import { turn } from './ground-poses';
import type { Motion } from './motion';
import { build, Pose, sides, standingHips } from './pose';

const { clamp, lerp, smoothstep } = MathUtils;
/** The radius of a hand, which rests on the ledge (m). */
const palm = 0.05;

export function climb(motion: Motion): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.88, 0.02);
  pose.lean.x = 0.06;
  pose.head.x = -0.35;
  pose.knees.set(0.7, 0.2, -1);
  pose.elbows.set(1, -1, 0.3);
  for (const { index, sign } of sides) {
    const up = Math.sin(turn * motion.cycle) * sign;
    const off = Math.max(0, Math.cos(turn * motion.cycle) * sign) * 0.06;
    pose.hands[index].set(sign * 0.24, 1.58 + up * 0.23, -0.3 + off);
    pose.feet[index].set(sign * 0.16, 0.3 - up * 0.18, -0.16);
  }
  return pose;
}

export function wallSlide(): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.85, 0.08);
  pose.head.set(0.2, 0.8, 0);
  pose.knees.set(0.7, 0.3, -1);
  pose.elbows.set(1, -1, 0.3);
  pose.hands[0].set(-0.3, 1.25, -0.27);
  pose.hands[1].set(0.22, 1.72, -0.27);
  pose.feet[0].set(-0.15, 0.14, -0.12);
  pose.feet[1].set(0.15, 0.42, -0.12);
  return pose;
}

function grip(pose: Pose, ledge: Vector3, shuffle = 0): void {
  for (const { index, sign } of sides) {
    pose.hands[index].set(sign * (0.27 + shuffle), ledge.y + palm, ledge.z - palm);
  }
}

/** `ledge` is the point on its edge, in the character's own space. */
export function hang(motion: Motion, ledge: Vector3): Pose {
  const pose = new Pose();
  const shuffle = Math.sin(turn * motion.cycle);
  pose.hips.set(shuffle * 0.03, ledge.y - 0.86, ledge.z + 0.3);
  pose.lean.set(0.05, 0, shuffle * 0.04);
  pose.head.x = -0.45;
  pose.elbows.set(1, -0.6, 0.4);
  pose.knees.set(0.5, 0, -1);
  pose.toes.set(0.5, 0.7, 0);
  grip(pose, ledge, shuffle * 0.08);
  for (const { index, sign } of sides) {
    pose.feet[index].set(sign * (0.14 - shuffle * 0.04), pose.hips.y - 0.7 - sign * 0.07, ledge.z + 0.2);
  }
  return pose;
}

/**
 * The hull goes straight up and then over. The figure keeps its hands on the ledge meanwhile: it hangs, pulls,
 * presses with a knee up, and stands, according to how far the ledge still is above its feet and ahead of them.
 */
export function ledgeClimb(ledge: Vector3): Pose {
  const pose = new Pose();
  const press = 1 - smoothstep(ledge.y, 0.5, 1.5);
  const knee = 1 - smoothstep(ledge.y, 0.05, 0.8);
  const stand = smoothstep(ledge.z, -0.15, 0.3) * knee;
  const hips = Math.min(standingHips - 0.04, ledge.y + lerp(0.05, 0.42, knee));
  pose.hips.set(0, lerp(Math.max(hips, ledge.y - 0.86), standingHips, stand), 0);
  pose.hips.z = lerp(Math.min(ledge.z + lerp(0.3, 0.22, press), 0.15), 0, stand);
  pose.lean.x = lerp(0.1 + 0.55 * press + 0.65 * knee, 0.1, stand);
  pose.head.x = -0.4 * (1 - press) - pose.lean.x * 0.6;
  pose.elbows.set(1, lerp(-0.6, 0.4, press), 0.7);
  pose.knees.set(0.45, 0.2 * knee, -1);
  grip(pose, ledge);
  for (const { index, sign } of sides) {
    const onTop = index === 0 ? knee : stand;
    const foot = pose.feet[index];
    foot.set(sign * 0.15, pose.hips.y - 0.68 - sign * 0.1, ledge.z + 0.22);
    foot.y = lerp(foot.y, Math.max(ledge.y, 0) + build.ankle, clamp(onTop * 1.4, 0, 1));
    foot.z = lerp(foot.z, lerp(ledge.z - 0.1, 0, stand), smoothstep(onTop, 0.65, 1));
    pose.toes.setComponent(index, 0.6 * (1 - onTop));
    const hand = pose.hands[index];
    hand.lerp(hand.clone().set(sign * 0.29, standingHips - 0.05, -0.1), stand);
  }
  return pose;
}
