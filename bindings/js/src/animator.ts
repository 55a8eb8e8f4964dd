/** The values that the built-in abilities give to `Animator.state` by default. */
export const animatorState = {
  idle: 0,
  locomotion: 1,
  jump: 2,
  fall: 3,
  swim: 4,
  underwater: 5,
  fly: 6,
  climb: 7,
  ledgeGrab: 8,
  slide: 9,
  death: 10,
  hang: 11,
} as const;

/** The values that the built-in abilities give to `Animator.abilityIndex` by default. */
export const animatorIndex = {
  none: 0,
  jump: 1,
  fall: 2,
  heightChange: 3,
  death: 4,
  quickStart: 6,
  quickStop: 7,
  quickTurn: 8,
  backflip: 20,
  sideFlip: 21,
  longJump: 22,
  groundPound: 23,
  dash: 24,
  wallSlide: 25,
  wallJump: 26,
  roll: 27,
  knockback: 28,
} as const;
