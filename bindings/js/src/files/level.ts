import type { NavOptions } from '../full/navigator.js';
import type { Bounds, Pose, Vec3 } from '../types.js';
import { poseLayout, readPose } from '../wasm/api.g.js';
import { addressOf, Handle } from '../wasm/handle.js';
import { nameOf } from '../wasm/members.js';
import { bytesAt } from '../wasm/runtime.js';
import { check, lendRoom, temporary } from '../wasm/scratch.js';
import { World } from '../world.js';
import { ask, call, type Files, withDracoIfNeeded } from './host.js';

export interface LevelOptions {
  /** Metres in one unit of the file. Left out: 0.0254 for Quake maps, and 1 for the rest. */
  readonly scale?: number | undefined;
  /** Left out: Z for Quake maps, and Y for the rest. */
  readonly up?: 'y' | 'z' | undefined;
  /** Which map of a `.pk3`. Not needed if it holds only one. */
  readonly map?: string | undefined;
}

/** One collider of a level. */
export interface Part {
  /** The part's index in `Level.parts`, which is also its id in the level's world. */
  readonly id: number;
  readonly kind: 'mesh' | 'box' | 'sphere' | 'capsule' | 'convex_hull' | 'height_field';
  /** The radius of a sphere or a capsule. */
  readonly radius: number;
  readonly name: string;
  /** For display alone. The colour is `#rrggbb`, or empty. */
  readonly label: string;
  readonly color: string;
  readonly layer: string;
  readonly tags: readonly string[];
  readonly trigger: boolean;
  readonly zone: string;
  readonly friction: number;
  readonly moves: boolean;
}

interface Description {
  readonly parts: readonly Part[];
  readonly spawns: readonly { readonly position: Vec3; readonly yaw: number; readonly name: string }[];
  readonly goals: readonly { readonly position: Vec3; readonly radius: number; readonly name: string }[];
  readonly hints: readonly string[];
  readonly bounds?: Bounds;
}

/** A level, in metres, with Y up. */
export class Level extends Handle {
  readonly parts: Description['parts'];
  readonly spawns: Description['spawns'];
  readonly goals: Description['goals'];
  /** What the user should know, such as that the level's size suggests other units. */
  readonly hints: readonly string[];
  /** The bounds of the solid parts at time 0. */
  readonly bounds: Bounds | undefined;

  /** @internal */
  constructor(address: number) {
    super('sfjs_level_destroy', address);
    const found = ask({}, 'sfjs_level_describe', this.address) as Description;
    ({
      parts: this.parts,
      spawns: this.spawns,
      goals: this.goals,
      hints: this.hints,
      bounds: this.bounds,
    } = found);
    for (const { layer, zone, tags } of this.parts) for (const name of [layer, zone, ...tags]) nameOf(name);
  }

  /** Reads a .gltf, .glb, .obj, .bsp, .pk3 or scene .toml file, or throws an error that names the cause. */
  static load(path: string, files: Files, options: LevelOptions = {}): Level {
    return new Level(ask(files, 'sfjs_level_load', path, JSON.stringify(options)) as number);
  }

  /** Does the same as `load`, and fetches Draco's decoder if the file needs it. */
  static loadAsync(path: string, files: Files, options: LevelOptions = {}): Promise<Level> {
    return withDracoIfNeeded(() => Level.load(path, files, options));
  }

  /** Creates a world with a collider for each part. The movers are at their poses for time 0. */
  createWorld(): World {
    return new World(ask({}, 'sfjs_level_world', this.address) as number);
  }

  /** The level's seeds, lifts and other movers, for `Navigator.bake` with a world from `createWorld`. */
  navOptions(): NavOptions {
    return ask({}, 'sfjs_level_nav_options', this.address) as NavOptions;
  }

  /** Moves the level's movers through the tick that starts at `tick`. Ticks may come in any order. */
  move(world: World, tick: number, hz: number): void {
    ask({}, 'sfjs_level_move', this.address, addressOf(World, world), tick, hz);
  }

  poseAt(part: number, seconds: number): Pose {
    const at = temporary(poseLayout.sizeof);
    check(call('sfjs_part_pose', this.address, this.checked(part), seconds, at));
    return readPose(at);
  }

  /** A part's surface in its own space, for drawing: nine numbers a triangle. */
  triangles(part: number): Float32Array {
    const size = 36 * call('sfjs_part_surface', this.address, this.checked(part));
    return lendRoom(size, (at) => {
      call('sfjs_take_surface', at);
      return new Float32Array(bytesAt(at, size).slice().buffer);
    });
  }

  private checked(part: number): number {
    if (!this.parts[part]) throw new RangeError(`the level has no part ${String(part)}`);
    return part;
  }
}

/** The names of the maps in a `.pk3`, sorted. */
export const listMaps = (path: string, files: Files): string[] =>
  ask(files, 'sfjs_list_maps', path) as string[];
