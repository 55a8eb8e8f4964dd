import { MathUtils, Vector3 } from 'three';
import { turn } from './ground-poses';
import type { Motion } from './motion';
import { Pose, sides } from './pose';

const { smoothstep } = MathUtils;

function rising(): Pose {
  const pose = new Pose();
  pose.lean.set(0.08, 0.15, 0);
  pose.head.x = -0.2;
  pose.feet[0].set(-0.12, 0.48, -0.22);
  pose.feet[1].set(0.12, 0.16, 0.22);
  pose.toes.set(0.4, 0.95, 0);
  pose.hands[0].set(-0.36, 0.98, 0.25);
  pose.hands[1].set(0.3, 1.72, -0.32);
  pose.elbows.set(0.5, -1, 0.5);
  return pose;
}

function falling(time: number): Pose {
  const pose = new Pose();
  pose.lean.x = 0.12;
  pose.head.x = 0.2;
  pose.elbows.set(0.5, -1, 0.4);
  pose.toes.set(0.4, 0.5, 0);
  for (const { index, sign } of sides) {
    const flail = Math.sin(time * 9) * sign;
    pose.feet[index].set(sign * 0.17, 0.2 - sign * 0.05, sign * 0.1 + flail * 0.05);
    pose.hands[index].set(sign * 0.66, 1.5 + flail * 0.05, -0.12);
  }
  return pose;
}

export function tucked(): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.68, 0.22);
  pose.lean.x = 0.85;
  pose.head.x = 0.5;
  pose.knees.set(0.3, 0.8, -1);
  pose.elbows.set(1, 0, 0.3);
  pose.toes.set(0.7, 0.7, 0);
  for (const { index, sign } of sides) {
    pose.feet[index].set(sign * 0.12, 0.42, 0.02);
    pose.hands[index].set(sign * 0.2, 0.62, -0.22);
  }
  return pose;
}

/** Jump and Fall give the vertical speed as their float data. */
export function airborne({ animator, time }: Motion): Pose {
  if (animator.height < 1) return falling(time).blend(rising(), smoothstep(animator.abilityFloatData, -4, 2));
  const pose = tucked();
  for (const point of [pose.hips, ...pose.feet, ...pose.hands]) point.y -= 0.15;
  return pose;
}

export const forwards = new Vector3(-1, 0, 0);
export const backwards = new Vector3(1, 0, 0);
export const sideways = new Vector3(0, 0, 1);

/** One whole turn, tucked, and then it falls like any other jump. */
export function flip(motion: Motion, axis: Vector3, seconds: number): Pose {
  const progress = Math.min(motion.since / seconds, 1);
  const pose = tucked().blend(falling(motion.time), smoothstep(progress, 0.7, 1));
  pose.flip.setFromAxisAngle(axis, turn * smoothstep(progress, 0, 1));
  return pose;
}

/** Roll gives its progress as its float data. */
export function roll({ animator }: Motion): Pose {
  const pose = tucked();
  for (const point of [pose.hips, ...pose.feet, ...pose.hands]) point.y -= 0.27;
  pose.flip.setFromAxisAngle(forwards, turn * smoothstep(animator.abilityFloatData, 0.05, 0.85));
  return pose;
}

/** Stretched out, head first, with the arms ahead or swept back. */
export function lunge(armsAhead: boolean): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.85, 0.15);
  pose.lean.x = 0.95;
  pose.head.x = -0.75;
  pose.knees.set(0.1, -1, -0.6);
  pose.elbows.set(1, -0.3, 0.3);
  pose.toes.set(1.5, 1.3, 0);
  pose.feet[0].set(-0.12, 0.55, 0.9);
  pose.feet[1].set(0.12, 0.45, 0.55);
  for (const { index, sign } of sides) {
    pose.hands[index].set(sign * (armsAhead ? 0.24 : 0.42), armsAhead ? 1.3 : 1.05, armsAhead ? -0.8 : 0.28);
  }
  return pose;
}

export function fly(motion: Motion): Pose {
  return falling(motion.time * 0.3).blend(lunge(true), smoothstep(motion.speed, 1, 5));
}

/** Breaststroke when it moves, and treading water when it does not. `level` is the height of the hips. */
export function swim(motion: Motion, level: number): Pose {
  const angle = turn * motion.cycle;
  const [treading, stroke] = [new Pose(), new Pose()];
  treading.hips.y += Math.sin(angle * 2) * 0.02;
  treading.lean.x = 0.15;
  treading.toes.set(0.8, 0.8, 0);
  treading.knees.x = 0.5;
  stroke.hips.set(0, level, 0.3);
  stroke.lean.x = 1.25;
  stroke.head.x = -0.95;
  stroke.knees.set(0.3, -1, -0.2);
  stroke.elbows.set(1, -0.2, 0.3);
  stroke.toes.set(2.2, 2.2, 0);
  for (const { index, sign } of sides) {
    const kick = Math.sin(angle * 3) * sign;
    treading.feet[index].set(sign * 0.17, 0.24 + kick * 0.08, kick * 0.15);
    treading.hands[index].set(sign * (0.5 + Math.sin(angle * 2) * 0.14), 1.2, -0.3);
    stroke.feet[index].set(sign * 0.13, level - 0.18 + kick * 0.13, 1.1);
    const wide = 0.14 + 0.45 * Math.max(0, Math.sin(angle));
    stroke.hands[index].set(sign * wide, level + 0.1, -0.48 - 0.24 * Math.cos(angle));
  }
  return treading.blend(stroke, smoothstep(motion.speed, 0.2, 1.2));
}
