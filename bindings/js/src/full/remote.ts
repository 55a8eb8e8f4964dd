// Other players' characters: small updates, an interpolator that draws them, and lag compensation.
import { Character } from '../character.js';
import { type Filter, filterAt, hullAt } from '../collider.js';
import { Crowd } from '../crowd.js';
import { readEvent, readHit, readPose } from '../results.js';
import { Blueprint } from '../settings.js';
import type { Animator, CharacterEvent, Hit, Hull, Pose, PoseTarget, Vec3 } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api, type Bytes } from '../wasm/runtime.js';
import { blank, type ByteSource, check, result, text, withBytes, written } from '../wasm/scratch.js';
import { vec3 } from '../wasm/values.js';
import { World } from '../world.js';
import { lowerPoseOf, type PoseOf } from './hooks.js';

/** Only `dt` must be given. */
export type InterpolationSettings = Readonly<Partial<c.Interpolation> & { dt: number }>;
export type Remote = Readonly<c.Remote>;

/** What a client needs to draw the character after a tick, in at most 32 bytes. */
export const writeDisplay = (character: Character, world: World, tick: number, poseOf?: PoseOf): Bytes =>
  written((...buffer) =>
    api.sf_character_write_display(
      addressOf(Character, character),
      addressOf(World, world),
      m.unsigned(tick, 'the tick'),
      ...lowerPoseOf(poseOf),
      ...buffer,
    ),
  );

/** Draws a character from updates that arrive late, out of order or never. */
export class Interpolator extends Handle {
  constructor(
    readonly blueprint: Blueprint,
    settings: InterpolationSettings,
  ) {
    m.checkKeys(settings, "an interpolator's settings", c.interpolationKeys);
    super(
      'sf_interpolator_destroy',
      created((out) =>
        api.sf_interpolator_create(
          addressOf(Blueprint, blueprint),
          c.writeInterpolation(blank(c.interpolationLayout), settings),
          out,
        ),
      ),
    );
  }

  /** Takes the bytes of `writeDisplay`. `nearTick` is any tick within 32,000 of theirs. */
  read(bytes: ByteSource, nearTick: number): void {
    withBytes(bytes, (at, size) =>
      api.sf_interpolator_read(this.address, at, size, m.unsigned(nearTick, 'nearTick')),
    );
  }

  /** Call it once a frame, with the movers where the frame draws them. It returns the events that it passed. */
  advance(seconds: number, world: World, poseOf?: PoseOf): CharacterEvent[] {
    check(
      api.sf_interpolator_advance(
        this.address,
        m.number(seconds, 'seconds'),
        addressOf(World, world),
        ...lowerPoseOf(poseOf),
      ),
    );
    return m.times(api.sf_interpolator_event_count(this.address), (i) => {
      const at = result(c.eventLayout.sizeof);
      check(api.sf_interpolator_event(this.address, i, at));
      return readEvent(at, this.blueprint);
    });
  }

  #remote(): number {
    const at = result(c.remoteLayout.sizeof);
    check(api.sf_interpolator_remote(this.address, at));
    return at;
  }

  /** All that is being drawn. `ready` is false until there has been an update to draw. */
  remote(out?: Partial<Remote>): Remote {
    return c.readRemote(this.#remote(), out as c.Remote | undefined);
  }

  pose(): Pose;
  pose<Out extends PoseTarget>(out: Out): Out;
  pose(out?: PoseTarget): Pose | PoseTarget {
    return readPose(this.#remote() + c.remoteLayout.pose, out);
  }

  animator(out?: Partial<Animator>): Animator {
    const at = result(c.animatorLayout.sizeof);
    check(api.sf_interpolator_animator(this.address, at));
    return c.readAnimator(at, out as c.Animator | undefined);
  }

  isActive(ability: string): boolean {
    return api.sf_interpolator_active(this.address, text(ability)) !== 0;
  }

  /** Like `Crowd.sweep`, but it hits this character where it is drawn, and reports it as the collider `as.id`. */
  sweep(
    as: { readonly id: number; readonly layer?: string },
    world: World,
    hull: Hull | undefined,
    from: Vec3,
    move: Vec3,
    filter?: Filter,
  ): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(
      api.sf_interpolator_sweep(
        this.address,
        m.id(as.id),
        m.nameOf(as.layer ?? ''),
        addressOf(World, world),
        hull ? hullAt(hull) : 0,
        vec3(from, 'from'),
        vec3(move, 'move'),
        filterAt(filter),
        at,
      ),
    );
    return readHit(at);
  }
}

/** Where a crowd's members were in recent ticks, so that a server can test a shot against what the shooter saw. */
export class CrowdHistory extends Handle {
  constructor(ticks = 64) {
    super(
      'sf_crowd_history_destroy',
      created((out) => api.sf_crowd_history_create(m.unsigned(ticks, 'ticks'), out)),
    );
  }

  /** Call it after each step of the crowd. */
  record(tick: number, crowd: Crowd, world: World, poseOf?: PoseOf): void {
    check(
      api.sf_crowd_history_record(
        this.address,
        m.unsigned(tick, 'the tick'),
        addressOf(Crowd, crowd),
        addressOf(World, world),
        ...lowerPoseOf(poseOf),
      ),
    );
  }

  /** Like `Crowd.sweep`, with the members as they were at a tick, which may have a fraction and must be kept. */
  sweep(
    tick: number,
    world: World,
    hull: Hull | undefined,
    from: Vec3,
    move: Vec3,
    filter?: Filter,
    poseOf?: PoseOf,
  ): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(
      api.sf_crowd_history_sweep(
        this.address,
        m.number(tick, 'the tick'),
        addressOf(World, world),
        ...lowerPoseOf(poseOf),
        hull ? hullAt(hull) : 0,
        vec3(from, 'from'),
        vec3(move, 'move'),
        filterAt(filter),
        at,
      ),
    );
    return readHit(at);
  }
}
