import { beforeChange } from '../body-cache.js';
import { Character } from '../character.js';
import { Crowd } from '../crowd.js';
import { inputAt, type InputLike } from '../input.js';
import { readPose } from '../results.js';
import { Blueprint } from '../settings.js';
import type { CharacterEvent, Pose, PoseTarget } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api, type Bytes } from '../wasm/runtime.js';
import { blank, type ByteSource, check, result, temporary, withBytes, written } from '../wasm/scratch.js';
import { World } from '../world.js';
import { lowerRewind, type Rewind } from './hooks.js';

/** Only `dt` must be given. */
export type PredictionSettings = Readonly<Partial<c.Prediction> & { dt: number }>;
/** What a snapshot from the server changed. `field` names the first value that was predicted wrongly. */
export type Correction = Readonly<c.Correction>;

/** A client's own character, which runs ahead of the server. Tick N takes input N, and ends in state N. */
export class Predictor extends Handle {
  /** The predicted character. It is read-only, because a replay repeats only the inputs. */
  readonly character: Character;

  /** The predictor makes its own copy of the character. */
  constructor(character: Character, settings: PredictionSettings) {
    m.checkKeys(settings, "a predictor's settings", c.predictionKeys);
    super(
      'sf_predictor_destroy',
      created((out) =>
        api.sf_predictor_create(
          addressOf(Character, character),
          c.writePrediction(blank(c.predictionLayout), settings),
          out,
        ),
      ),
    );
    const address = api.sf_predictor_character(this.address);
    this.character = new Character(character.blueprint, undefined, 0, {
      address,
      owner: this,
      readOnly: true,
    });
  }

  get #changing(): number {
    beforeChange();
    return this.address;
  }

  get nextTick(): number {
    return api.sf_predictor_next_tick(this.address) >>> 0;
  }

  step(world: World, input: InputLike): CharacterEvent[] {
    return this.tick(world, input) === 0 ? [] : this.character.events();
  }

  /** Does the same as `step`, and makes no garbage. It returns the number of events. */
  tick(world: World, input: InputLike): number {
    check(api.sf_predictor_step(this.#changing, addressOf(World, world), inputAt(input)));
    return api.sf_character_event_count(this.character.address);
  }

  /** Takes the server's snapshot from after a tick. The world's movers are rewound for a replay, and put back. */
  reconcile(world: World, tick: number, snapshot: ByteSource, rewind?: Rewind): Correction {
    const out = result(c.correctionLayout.sizeof);
    withBytes(snapshot, (at, size) =>
      api.sf_predictor_reconcile(
        this.#changing,
        addressOf(World, world),
        m.unsigned(tick, 'the tick'),
        at,
        size,
        ...lowerRewind(rewind),
        out,
      ),
    );
    return c.readCorrection(out);
  }

  /** The same with the players nearby, who then block the character. It is the member `own` of `crowd`. */
  reconcileCrowd(world: World, tick: number, crowd: Crowd, own: number, rewind?: Rewind): Correction {
    const out = result(c.correctionLayout.sizeof);
    check(
      api.sf_predictor_reconcile_crowd(
        this.#changing,
        addressOf(World, world),
        m.unsigned(tick, 'the tick'),
        addressOf(Crowd, crowd),
        m.id(own),
        ...lowerRewind(rewind),
        out,
      ),
    );
    return c.readCorrection(out);
  }

  /** This and `change` work like a character's, from the next tick on. A replay repeats them. */
  ignore(collider: number, ignored = true): void {
    check(api.sf_predictor_ignore(this.#changing, m.id(collider), Number(ignored)));
  }

  change(world: World, blueprint: Blueprint): void {
    check(api.sf_predictor_change(this.#changing, addressOf(World, world), addressOf(Blueprint, blueprint)));
    this.character.adopt(blueprint);
  }

  /** Takes the server's `InputQueue.margin`. */
  steerLead(margin: number): void {
    check(api.sf_predictor_steer_lead(this.address, m.number(margin, 'the margin')));
  }

  /** Multiply each frame's time by this, to keep the lead over the server right. */
  get pace(): number {
    return api.sf_predictor_pace(this.address);
  }

  /** The latest `most` of the inputs that the server has not confirmed, for `InputQueue.read`. */
  writeInputs(most = 64): Bytes {
    return written((...buffer) =>
      api.sf_predictor_write_inputs(this.address, m.unsigned(most, 'most'), ...buffer),
    );
  }

  /** The pose to draw. It is like `Character.pose`, but with corrections smoothed. */
  pose(fraction?: number): Pose;
  pose<Out extends PoseTarget>(fraction: number, out: Out): Out;
  pose(fraction = 1, out?: PoseTarget): Pose | PoseTarget {
    const at = temporary(c.poseLayout.sizeof);
    check(api.sf_predictor_pose(this.address, fraction, at));
    return readPose(at, out);
  }

  /**
   * Copies the mount that the character rides into a character with the same blueprint, and returns the pose
   * to draw it at. The result is `undefined` if there is no mount.
   */
  copyMount(into: Character, fraction?: number): Pose | undefined;
  copyMount<Out extends PoseTarget>(into: Character, fraction: number, out: Out): Out | undefined;
  copyMount(into: Character, fraction = 1, out?: PoseTarget): Pose | PoseTarget | undefined {
    addressOf(Character, into);
    const at = temporary(c.poseLayout.sizeof);
    const status = api.sf_predictor_mount(this.address, fraction, into.changing, at);
    if (status === c.status.notFound) return undefined;
    check(status);
    return readPose(at, out);
  }

  override dispose(): void {
    this.character.dispose();
    super.dispose();
  }
}
