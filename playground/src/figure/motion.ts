import { type Animator, animatorIndex, animatorState } from 'surefoot';

/** What the figure can be doing. A rigged model maps a clip to each. */
export const acts = [
  'idle',
  'walk',
  'run',
  'crouch',
  'crouch_walk',
  'crawl',
  'jump',
  'fall',
  'swim',
  'dive',
  'fly',
  'climb',
  'hang',
  'ledge',
  'slide',
  'roll',
  'dash',
  'long_jump',
  'backflip',
  'side_flip',
  'somersault',
  'pound',
  'wall_slide',
  'knockback',
  'death',
] as const;
export type Act = (typeof acts)[number];

/** By the animator's `state` and `ability_index`, as the built-in abilities set them. */
const byState: Partial<Record<number, Act>> = {
  [animatorState.jump]: 'jump',
  [animatorState.fall]: 'fall',
  [animatorState.swim]: 'swim',
  [animatorState.underwater]: 'dive',
  [animatorState.fly]: 'fly',
  [animatorState.climb]: 'climb',
  [animatorState.ledgeGrab]: 'ledge',
  [animatorState.slide]: 'slide',
  [animatorState.death]: 'death',
  [animatorState.hang]: 'hang',
};
const byIndex: Partial<Record<number, Act>> = {
  [animatorIndex.backflip]: 'backflip',
  [animatorIndex.sideFlip]: 'side_flip',
  [animatorIndex.longJump]: 'long_jump',
  [animatorIndex.groundPound]: 'pound',
  [animatorIndex.dash]: 'dash',
  [animatorIndex.wallSlide]: 'wall_slide',
  [animatorIndex.roll]: 'roll',
  [animatorIndex.knockback]: 'knockback',
};
const thirdJump = 2;
/** m/s. */
export const walkingPace = 0.2;
export const runningPace = 3.2;

export function actOf(animator: Animator): Act {
  if (animator.abilityIndex === animatorIndex.jump && animator.abilityIntData === thirdJump)
    return 'somersault';
  const special = byIndex[animator.abilityIndex] ?? byState[animator.state];
  if (special) return special;
  const moving = animator.speed > walkingPace;
  if (animator.height >= 2) return 'crawl';
  if (animator.height >= 1) return moving ? 'crouch_walk' : 'crouch';
  if (!moving) return 'idle';
  return animator.speed > runningPace ? 'run' : 'walk';
}

/** The animator's values, smoothed and summed over the ticks so far. It is all that a pose is made from. */
export interface Motion {
  readonly animator: Animator;
  readonly act: Act;
  /** Seconds in all, and in this act. */
  readonly time: number;
  readonly since: number;
  /** Strides or strokes so far. */
  readonly cycle: number;
  readonly speed: number;
  readonly forward: number;
  readonly sideways: number;
  /** Degrees a second, to the left. */
  readonly turning: number;
  /** How the last act ended, to blend from. */
  readonly before?: Motion | undefined;
}

/** Of two steps (m). */
export const strideLength = (speed: number, height: number): number =>
  (height >= 2 ? 0.9 : Math.min(1.0 + 0.42 * speed, 4.4)) * (height === 1 ? 0.7 : 1);

function cycleRate(act: Act, animator: Animator): number {
  // Their float data is the speed up the wall, and along the ledge.
  if (act === 'climb') return 0.7 * (animator.abilityFloatData || animator.speed);
  if (act === 'hang') return animator.abilityFloatData;
  if (act === 'swim' || act === 'dive') return animator.moving ? 0.8 : 0.45;
  return animator.speed / strideLength(animator.speed, animator.height);
}

export function startMotion(animator: Animator): Motion {
  const still = { time: 0, since: 0, cycle: 0, speed: 0, forward: 1, sideways: 0, turning: 0 };
  return { animator, act: actOf(animator), ...still };
}

export function advance(last: Motion, animator: Animator, dt: number): Motion {
  const act = actOf(animator);
  const anew = act !== last.act || (animator.abilityChanged && animator.abilityIndex === animatorIndex.jump);
  const ease = (from: number, to: number): number => from + (to - from) * (1 - Math.exp(-12 * dt));
  const stick = Math.hypot(animator.forward, animator.sideways);
  const turned = ((animator.yaw - last.animator.yaw + 540) % 360) - 180;
  return {
    animator,
    act,
    time: last.time + dt,
    since: anew ? 0 : last.since + dt,
    cycle: last.cycle + cycleRate(act, animator) * dt,
    speed: ease(last.speed, animator.speed),
    forward: stick > 0 ? ease(last.forward, animator.forward / stick) : last.forward,
    sideways: stick > 0 ? ease(last.sideways, animator.sideways / stick) : last.sideways,
    turning: ease(last.turning, turned / dt),
    before: anew ? { ...last, before: last.before && { ...last.before, before: undefined } } : last.before,
  };
}
