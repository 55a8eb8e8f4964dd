import { Settings, type Value } from '../settings.js';
import type { Vec3 } from '../types.js';
import { Handle } from '../wasm/handle.js';
import { ask, type Files, withDracoIfNeeded } from './host.js';
import { Level, type LevelOptions } from './level.js';

/** Changes to apply on top of a scenario's file. */
export interface ScenarioChanges {
  /** A preset, or the path of a settings file. The scenario's own `[set]` is dropped with its character. */
  readonly character?: string;
  /** Settings, on top of those that it has. */
  readonly set?: Readonly<Record<string, Value>>;
  readonly hz?: number;
  readonly spawn?: Vec3;
  readonly yaw?: number;
  readonly velocity?: Vec3;
  /** The tick of the movers' clock at which the run begins. */
  readonly startTick?: number;
  /** False drops its inputs. */
  readonly scripted?: false;
}

interface Description {
  readonly description: string;
  readonly character: string;
  readonly hz: number;
  readonly ticks: number;
  readonly startTick: number;
  readonly scripted: boolean;
}

/** A level, a character, a start and a script of inputs, as `surefoot run` takes them. It never changes. */
export class Scenario extends Handle implements Description {
  declare readonly description: string;
  /** A preset, or the path of a settings file. */
  declare readonly character: string;
  declare readonly hz: number;
  /** The scenario's length. */
  declare readonly ticks: number;
  declare readonly startTick: number;
  /** Whether it has any inputs. */
  declare readonly scripted: boolean;
  /** The character's settings, with the scenario's `[set]` applied. */
  readonly settings: Settings;
  readonly level: Level;

  private constructor(
    address: number,
    private readonly files: Files,
    level?: Level,
  ) {
    super('sfjs_scenario_destroy', address);
    Object.assign(this, ask({}, 'sfjs_scenario_describe', this.address));
    this.settings = new Settings(ask({}, 'sfjs_scenario_settings', this.address) as number);
    this.level = level ?? new Level(ask({}, 'sfjs_scenario_level', this.address) as number);
  }

  /** Reads a scenario and all that it names. A level, read with `options`, serves as one with no inputs. */
  static load(path: string, files: Files, options: LevelOptions = {}): Scenario {
    return new Scenario(ask(files, 'sfjs_scenario_load', path, JSON.stringify(options)) as number, files);
  }

  /** Does the same as `load`, and fetches Draco's decoder if a file needs it. */
  static loadAsync(path: string, files: Files, options: LevelOptions = {}): Promise<Scenario> {
    return withDracoIfNeeded(() => Scenario.load(path, files, options));
  }

  /** A variation, which shares the level. A settings file is looked for in `files`. */
  with(changes: ScenarioChanges, files = this.files): Scenario {
    const request = JSON.stringify({ ...changes, set: Object.entries(changes.set ?? {}) });
    const address = ask(files, 'sfjs_scenario_with', this.address, request) as number;
    return new Scenario(address, files, this.level);
  }
}
