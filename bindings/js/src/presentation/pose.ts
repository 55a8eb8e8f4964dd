// What a character is doing, where its feet and hands belong, and where it is going.
import { Character } from '../character.js';
import { inputAt, type InputLike } from '../input.js';
import type { Vec3 } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api, SurefootError } from '../wasm/runtime.js';
import { blank, check, result, temporary, zeroed } from '../wasm/scratch.js';
import { vec3 } from '../wasm/values.js';
import { World } from '../world.js';

export type BodyPose = Readonly<c.BodyPose>;
export type Limb = Readonly<c.Limb>;
export type Proportions = Readonly<c.Proportions>;

/** One leg of a clip's pose, relative to the root. Without `planted`, the sole's speed and height decide. */
export interface AnimatedLeg {
  readonly hip: Vec3;
  readonly ankle: Vec3;
  readonly sole: Vec3;
  readonly planted?: boolean | undefined;
}

function legsAt(legs: readonly AnimatedLeg[]): number {
  if (legs.length !== 2) throw new SurefootError('legs must be a list of the left leg and the right');
  const { sizeof, hasPlanted } = c.animatedLegLayout;
  const at = zeroed(2 * sizeof);
  for (let side = 0; side < 2; side++) {
    const leg = legs[side] as AnimatedLeg;
    m.checkKeys(leg, 'a leg', c.animatedLegKeys);
    c.writeAnimatedLeg(at + side * sizeof, leg);
    m.writeBool(at + side * sizeof + hasPlanted, leg.planted != null, 'planted');
  }
  return at;
}

/** Places a character's pelvis, feet and hands, without a skeleton. */
export class Presenter extends Handle {
  #pose: c.BodyPose | undefined;

  /** Without `proportions`, the figure is as tall as the character's standing hull. */
  constructor(proportions?: Proportions) {
    if (proportions) m.checkKeys(proportions, 'the proportions', c.proportionsKeys);
    const at = proportions ? c.writeProportions(blank(c.proportionsLayout), proportions) : 0;
    super(
      'sf_presenter_destroy',
      created((out) => api.sf_presenter_create(at, out)),
    );
  }

  /**
   * Call it once a frame, after the ticks. Without `legs`, the feet follow a procedural gait. The next call
   * overwrites the result.
   */
  update(
    character: Character,
    world: World,
    seconds: number,
    fraction: number,
    legs?: readonly [AnimatedLeg, AnimatedLeg],
  ): BodyPose {
    const at = result(c.bodyPoseLayout.sizeof);
    check(
      api.sf_presenter_update(
        this.address,
        addressOf(Character, character),
        addressOf(World, world),
        m.number(seconds, 'seconds'),
        m.number(fraction, 'the fraction'),
        legs ? legsAt(legs) : 0,
        at,
      ),
    );
    return (this.#pose = c.readBodyPose(at, this.#pose));
  }

  /** Releases every lock and blend. A teleport or a respawn does this too. */
  cut(): void {
    check(api.sf_presenter_cut(this.address));
  }
}

export interface TrajectoryOptions {
  /** How far to look ahead. The default is 1, and the limit is 10. */
  readonly seconds?: number;
  /** The number of evenly spaced points. The default is 3, and the limit is 64. */
  readonly count?: number;
  /** The length of a tick. The default is 1/60. */
  readonly dt?: number;
  /** The default is the stick and the buttons of the last tick. */
  readonly input?: InputLike;
}

export interface Trajectory {
  readonly points: readonly Readonly<c.TrajectoryPoint>[];
  readonly coming: Readonly<c.Forecast>;
}

/** Steps a copy of the character, so the points include collisions. */
export function predictTrajectory(
  character: Character,
  world: World,
  options: TrajectoryOptions = {},
): Trajectory {
  m.checkKeys(options, "a trajectory's options", ['seconds', 'count', 'dt', 'input']);
  const { seconds = 1, count = 3, dt = 1 / 60, input } = options;
  if (m.unsigned(count, 'count') > c.maxTrajectoryPoints) m.tooMany(count, 'points', c.maxTrajectoryPoints);
  const { sizeof } = c.trajectoryPointLayout;
  const [points, coming] = [temporary(count * sizeof), temporary(c.forecastLayout.sizeof)];
  check(
    api.sf_character_predict(
      addressOf(Character, character),
      addressOf(World, world),
      input ? inputAt(input) : 0,
      m.number(seconds, 'seconds'),
      m.number(dt, 'dt'),
      points,
      count,
      coming,
    ),
  );
  return { points: m.readList(points, sizeof, count, c.readTrajectoryPoint), coming: c.readForecast(coming) };
}

/** An arm or a leg. `hinge` is the joint's axis, which only a straight limb needs. */
export interface TwoBones {
  readonly root: Vec3;
  readonly joint: Vec3;
  readonly end: Vec3;
  readonly hinge?: Vec3;
}

/** Bends a limb to a target. `pole` is the direction in which the joint sticks out. */
export function solveTwoBones(limb: TwoBones, target: Vec3, pole?: Vec3): Readonly<c.TwoBoneSolution> {
  m.checkKeys(limb, 'a limb', c.twoBonesKeys);
  const at = temporary(c.twoBoneSolutionLayout.sizeof);
  const given = c.writeTwoBones(zeroed(c.twoBonesLayout.sizeof), limb);
  check(api.sf_solve_two_bones(given, vec3(target, 'the target'), pole ? vec3(pole, 'the pole') : 0, at));
  return c.readTwoBoneSolution(at);
}
