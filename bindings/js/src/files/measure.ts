import { Settings } from '../settings.js';
import { addressOf } from '../wasm/handle.js';
import { ask } from './host.js';

/** The best result of any combination of a character's moves, and the abilities that it used, in order. */
export interface Feat {
  readonly metres: number;
  readonly moves: readonly string[];
}

/** What a character can do, in m and m/s. A figure is absent if it is unbounded, as a jump is without gravity. */
export interface Measurements {
  readonly jumpHeight?: number;
  readonly gap?: number;
  readonly step: number;
  readonly ledge?: number;
  /** The height of the lowest stance, or the standing height if there are no stances. */
  readonly crouchHeight: number;
  readonly topSpeed: number;
  readonly stoppingDistance?: number;
  /** The top speed with no button held. */
  readonly walkSpeed: number;
  readonly height: number;
  readonly width: number;
  /** The hull's height under each button that lowers it. */
  readonly stances: Readonly<Record<string, number>>;
  readonly bestJumpHeight?: Feat;
  readonly bestGap?: Feat;
  /** Each of these is absent if the character has no such move. */
  readonly vaultHeight?: number;
  readonly vaultDepth?: number;
  readonly wallGap?: number;
  readonly slideHeight?: number;
  readonly slideDistance?: number;
  readonly glideRatio?: number;
}

/** Finds by simulation what `surefoot measure` finds. It runs many ticks, so a page should call it in a worker. */
export const measure = (settings: Settings, hz = 60): Measurements =>
  ask({}, 'sfjs_settings_measure', addressOf(Settings, settings), hz) as Measurements;
