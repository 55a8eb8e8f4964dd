import { MathUtils, Vector3 } from 'three';
import { type Motion, runningPace, strideLength } from './motion';
import { build, Pose, sides, standingHips } from './pose';

const { clamp, lerp, smoothstep } = MathUtils;
export const turn = 2 * Math.PI;

/**
 * Where a foot is, `phase` of the way through a stride: from 1 (ahead) to -1 (behind), and how far it is
 * lifted. It is on the ground for the first `duty` of the stride.
 */
function footfall(phase: number, duty: number): { along: number; lift: number } {
  const t = MathUtils.euclideanModulo(phase, 1);
  if (t < duty) return { along: 1 - (2 * t) / duty, lift: 0 };
  const swing = (t - duty) / (1 - duty);
  return { along: -Math.cos(Math.PI * swing), lift: Math.sin(Math.PI * swing ** 0.75) };
}

/** Standing, walking, running and crouching are one gait, at different speeds and heights. */
export function gait(motion: Motion): Pose {
  const pose = new Pose();
  const low = motion.animator.height >= 1 ? 1 : 0;
  const going = smoothstep(motion.speed, 0, 1);
  const run = smoothstep(motion.speed, runningPace - 1.2, runningPace + 1.6) * (1 - low);
  const duty = lerp(0.55, 0.3, run);
  const reach = Math.min((strideLength(motion.speed, low) * duty) / 2, 0.46) * going;
  const way = new Vector3(motion.sideways * 0.7, 0, -motion.forward);
  const swing = Math.cos(turn * motion.cycle) * going;
  const bounce = Math.cos(2 * turn * (motion.cycle - duty / 2)) * going * lerp(0.025, -0.04, run);
  const breath = Math.sin(motion.time * 2.2) * (1 - going);

  pose.hips.set(
    0,
    lerp(standingHips - going * 0.045 - run * 0.02, 0.56, low) + bounce + breath * 0.005,
    low * 0.17,
  );
  const bank = clamp((motion.turning * motion.speed) / 5000, -0.25, 0.25);
  pose.lean.set(low * 0.72 + (0.05 * going + 0.2 * run) * motion.forward, -0.17 * swing, bank);
  pose.head.set(-pose.lean.x * 0.75 - MathUtils.degToRad(motion.animator.pitch) * 0.3, 0.15 * swing, 0);
  pose.knees.x = lerp(0.12, 0.4, low);
  for (const { index, sign } of sides) {
    const { along, lift } = footfall(motion.cycle + index / 2, duty);
    const stagger = low * (1 - going) * sign * 0.1;
    pose.feet[index]
      .set(
        sign * lerp(0.14 + low * 0.05, 0.11, going),
        build.ankle + lift * going * lerp(0.12, 0.36, run),
        stagger,
      )
      .addScaledVector(way, along * reach - run * 0.08);
    pose.toes.setComponent(index, lift * going * (0.35 - along * 0.55));
    const arm = sign * swing * motion.forward;
    const hand = new Vector3(sign * 0.29, -0.065, -0.04 - arm * 0.24)
      .lerp(new Vector3(sign * 0.26, 0.17 + arm * 0.1, -0.2 - arm * 0.3), run)
      .lerp(new Vector3(sign * 0.27, 0.02, -0.56 - arm * 0.1), low);
    pose.hands[index].copy(pose.hips).add(hand);
  }
  return pose;
}

export function crawl(motion: Motion): Pose {
  const pose = new Pose();
  const going = smoothstep(motion.speed, 0, 0.5);
  const sway = Math.sin(turn * motion.cycle) * going;
  pose.hips.set(0, 0.38, 0.25);
  pose.lean.set(1.45, 0.1 * sway, 0.08 * sway);
  pose.head.set(-0.95, 0, 0);
  pose.knees.set(0.95, -1, -0.6);
  pose.elbows.set(1, -0.5, 0.6);
  pose.toes.set(1.5, 1.5, 0);
  for (const { index, sign } of sides) {
    const arm = footfall(motion.cycle + index / 2, 0.6);
    const leg = footfall(motion.cycle + index / 2 + 0.5, 0.6);
    pose.hands[index].set(sign * 0.24, 0.06 + arm.lift * going * 0.09, -0.48 - arm.along * going * 0.16);
    pose.feet[index].set(sign * 0.17, 0.19 + leg.lift * going * 0.05, 0.85 - leg.along * going * 0.14);
  }
  return pose;
}

export function slide(motion: Motion): Pose {
  const pose = new Pose();
  const wobble = Math.sin(motion.time * 9) * 0.04;
  pose.hips.set(0, 0.6, 0.15);
  pose.lean.set(-0.15, 0.45, wobble);
  pose.head.set(0.4, -0.4, 0);
  pose.feet[0].set(-0.14, 0.0, -0.4);
  pose.feet[1].set(0.16, 0.22, 0.08);
  pose.toes.set(0.3, 0.5, 0);
  pose.hands[0].set(-0.62, 0.9 + wobble, 0.42);
  pose.hands[1].set(0.6, 1.1 - wobble, -0.15);
  return pose;
}

export function knockback(): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.8, 0.12);
  pose.lean.x = -0.4;
  pose.head.x = 0.5;
  pose.feet[0].set(-0.17, 0.2, -0.4);
  pose.feet[1].set(0.17, build.ankle, 0.25);
  pose.toes.x = -0.5;
  for (const { index, sign } of sides) pose.hands[index].set(sign * 0.36, 1.25, -0.15);
  return pose;
}

export function death(): Pose {
  const pose = new Pose();
  pose.hips.set(0, 0.14, -0.1);
  pose.lean.x = -1.42;
  pose.head.set(-0.2, 0.7, 0);
  pose.knees.set(0.4, 1, 0);
  pose.elbows.set(1, 0, -0.5);
  pose.toes.set(-1.2, -0.3, 0);
  pose.feet[0].set(-0.25, 0.09, -0.93);
  pose.feet[1].set(0.2, 0.09, -0.72);
  pose.hands[0].set(-0.66, 0.06, 0.1);
  pose.hands[1].set(0.58, 0.06, 0.68);
  return pose;
}
