// A tick's input: its public type, and its conversion to and from the C struct `sf_input`.
import type { Vec3 } from './types.js';
import { box, type Boxed } from './wasm/call.js';
import { array, choice, f32, f64, struct, u32, type ValueOf } from './wasm/codec.js';
import { SurefootError } from './wasm/runtime.js';
import { name, names, vec3 } from './wasm/structs.js';

export type Action = 'start' | 'force_start' | 'stop' | 'force_stop' | 'overlay_on' | 'overlay_off' | 'react';

/** Everything that a player, an AI or an animation system gives to a character for one tick. */
export interface Input {
  /** A stick, relative to the view's yaw. */
  readonly move?: { readonly right?: number; readonly forward?: number };
  /** The buttons that are down. The limit is 32. */
  readonly buttons?: readonly string[];
  /** Sets the view's yaw, positive to the left. If it is not given, the view turns only with a mover. */
  readonly yaw?: number;
  /** Sets the view's pitch, positive upward. */
  readonly pitch?: number;
  /** Added to the view's yaw. */
  readonly turn?: number;
  /** A point to face. */
  readonly lockOn?: Vec3;
  /** Analogue inputs by name: 4 at most. */
  readonly axes?: Readonly<Record<string, number>>;
  /** Up to 4 requests, which run in order before the buttons are read. */
  readonly requests?: readonly { readonly action: Action; readonly target: string }[];
  /** What the playing clip moved in this tick, in the character's own space. */
  readonly rootMotion?: { readonly translation: Vec3; readonly yaw?: number };
  readonly clipTime?: number;
  readonly endCaps?: readonly Vec3[];
}

/** @internal */
export const actions: [Action, ...Action[]] = [
  'start',
  'force_start',
  'stop',
  'force_stop',
  'overlay_on',
  'overlay_off',
  'react',
];

/** C keeps the first buttons in `buttons`, and the others in `more_buttons`. */
const [firstButtons, maxButtons] = [8, 32];

/** @internal The members are in the same order as in C. */
export const input = struct({
  _size: u32,
  given: u32,
  move: struct({ right: f64, forward: f64 }),
  yaw: f64,
  pitch: f64,
  turn: f64,
  buttons: names('buttons down'),
  axes: array(struct({ name, value: f32 }), 4, 'axes'),
  requests: array(struct({ action: choice(actions), target: name }), 4, 'requests'),
  lockOn: vec3,
  rootMotion: struct({ translation: vec3, yaw: f64 }),
  clipTime: f64,
  endCaps: array(vec3, 2, 'end caps'),
  moreButtons: names('buttons down', maxButtons - firstButtons),
});
type RawInput = ValueOf<typeof input>;

/** The optional members, in the order of their bits in `given`. */
const optional = ['yaw', 'pitch', 'lockOn', 'rootMotion', 'clipTime', 'endCaps'] as const;

/** @internal */
export function boxInput(given: Input): Boxed | undefined {
  const buttons = given.buttons ?? [];
  if (buttons.length > maxButtons) {
    throw new SurefootError(
      `there are ${String(buttons.length)} buttons down, and the limit is ${String(maxButtons)}`,
    );
  }
  return box(input, {
    ...(given as Partial<RawInput>),
    buttons: buttons.slice(0, firstButtons),
    moreButtons: buttons.slice(firstButtons),
    given: optional.reduce((mask, key, bit) => (given[key] === undefined ? mask : mask | (1 << bit)), 0),
    axes: Object.entries(given.axes ?? {}).map(([key, value]) => ({ name: key, value })),
  });
}

/** @internal */
export function readInput(raw: RawInput): Input {
  return {
    move: raw.move,
    turn: raw.turn,
    buttons: [...raw.buttons, ...raw.moreButtons],
    axes: Object.fromEntries(raw.axes.filter((axis) => axis.name).map((axis) => [axis.name, axis.value])),
    requests: raw.requests.filter((request) => request.target),
    ...Object.fromEntries(optional.filter((_, bit) => raw.given & (1 << bit)).map((key) => [key, raw[key]])),
  };
}
