// A tick's input: its public type, and its conversion to and from the C struct `sf_input`.
import { readDetails, type Request, writeDetails } from './request.js';
import type { Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import * as m from './wasm/members.js';
import { heap } from './wasm/runtime.js';
import { clear, describe, temporary } from './wasm/scratch.js';
import { writeVec3 } from './wasm/values.js';

/** Everything that a player, an AI or an animation system gives to a character for one tick. */
export interface Input {
  /** A stick, relative to the view's yaw. In a `Vector2`, x is right and y is forward. */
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
  readonly requests?: readonly Request[];
  /** What the playing clip moved in this tick, in the character's own space. */
  readonly rootMotion?: { readonly translation: Vec3; readonly yaw?: number };
  readonly clipTime?: number;
  readonly endCaps?: readonly Vec3[];
}

interface OtherForms {
  readonly move: { readonly x: number; readonly y: number; readonly z?: never };
  readonly buttons: ReadonlySet<string> | Readonly<Record<string, boolean>>;
}

/** An input in any form that is accepted. A member that is `null` or `undefined` counts as left out. */
export type InputLike =
  | {
      readonly [Key in keyof Input]?:
        Input[Key] | (Key extends keyof OtherForms ? OtherForms[Key] : never) | null | undefined;
    }
  | PackedInput;
type Loose = Exclude<InputLike, PackedInput>;

/** An input that is already in WebAssembly memory, and so is passed on with no conversion and no garbage. */
export class PackedInput {
  readonly #locate: () => number;

  /** @internal */
  constructor(locate: () => number) {
    this.#locate = locate;
  }

  /** @internal */
  get address(): number {
    return this.#locate();
  }

  /** A copy as a plain object. */
  unpack(): Input {
    return readInput(this.address);
  }
}

const { inputLayout: layout, inputLengths: lengths, inputFlag: flag } = c;
const maxButtons = lengths.buttons + lengths.moreButtons;
const keys = [
  'move',
  'buttons',
  'yaw',
  'pitch',
  'turn',
  'lockOn',
  'axes',
  'requests',
  'rootMotion',
  'clipTime',
  'endCaps',
];

/** Most inputs need only the first part of the struct, which is quicker to fill in and to read. */
function extend(at: number): void {
  if (m.readI32(at) === layout.sizeof) return;
  heap.i32[at >> 2] = layout.sizeof;
  clear(at + layout.moreButtons, at + layout.sizeof);
}

/** @internal An input that asks for nothing. Members that count only with a bit of `given` are not cleared. */
export function emptyInput(): number {
  const at = temporary(layout.sizeof);
  clear(at, at + layout.lockOn);
  heap.i32[at >> 2] = layout.moreButtons;
  return at;
}

/** @internal */
export function writeButton(at: number, index: number, button: string): void {
  const hash = m.nameOf(button, 'a button');
  if (index >= lengths.buttons) extend(at);
  const first = index < lengths.buttons ? layout.buttons : layout.moreButtons - 4 * lengths.buttons;
  heap.i32[((at + first) >> 2) + index] = hash;
}

const cursor = { at: 0, count: 0 };

function writeNextButton(button: string): void {
  if (cursor.count < maxButtons) writeButton(cursor.at, cursor.count, button);
  cursor.count++;
}

function writeButtons(at: number, buttons: NonNullable<Loose['buttons']>): void {
  cursor.at = at;
  cursor.count = 0;
  if (Array.isArray(buttons)) {
    for (let i = 0; i < buttons.length; i++) writeNextButton(buttons[i] as string);
  } else if (buttons instanceof Set) {
    (buttons as ReadonlySet<string>).forEach(writeNextButton);
  } else if (typeof buttons === 'string') {
    writeNextButton(buttons);
  } else if (typeof buttons === 'object' && !(Symbol.iterator in buttons)) {
    for (const button in buttons) if (buttons[button]) writeNextButton(button);
  } else {
    throw new TypeError(
      `buttons must be an array or a Set of names, or { name: true }, not ${describe(buttons)}`,
    );
  }
  if (cursor.count > maxButtons) m.tooMany(cursor.count, 'buttons down', maxButtons);
}

function badMove(move: unknown): never {
  throw new TypeError(`move must be { right, forward } or a Vector2 { x, y }, not ${describe(move)}`);
}

function writeMove(at: number, move: Partial<Record<'right' | 'forward' | 'x' | 'y' | 'z', unknown>>): void {
  const { f64 } = heap;
  if (typeof move !== 'object') badMove(move);
  if (move.x !== undefined && move.right === undefined && move.forward === undefined) {
    const { x, y } = move;
    if (typeof x !== 'number' || typeof y !== 'number' || move.z !== undefined) badMove(move);
    f64[(at + layout.moveRight) >> 3] = x;
    f64[(at + layout.moveForward) >> 3] = y;
    return;
  }
  for (const key in move) if (key !== 'right' && key !== 'forward') badMove(move);
  const { right, forward } = move;
  if (typeof right === 'number') f64[(at + layout.moveRight) >> 3] = right;
  else if (right != null) m.notANumber(right, 'move.right');
  if (typeof forward === 'number') f64[(at + layout.moveForward) >> 3] = forward;
  else if (forward != null) m.notANumber(forward, 'move.forward');
}

function writeAxes(at: number, axes: Readonly<Record<string, number>>): void {
  if (typeof axes !== 'object' || Symbol.iterator in axes) {
    throw new TypeError(`axes must be { name: number }, not ${describe(axes)}`);
  }
  let count = 0;
  for (const name in axes) {
    if (count === lengths.axes) m.tooMany(Object.keys(axes).length, 'axes', lengths.axes);
    const axis = at + layout.axes + c.axisLayout.sizeof * count++;
    m.writeName(axis + c.axisLayout.name, name, 'an axis');
    m.writeF32(axis + c.axisLayout.value, axes[name] as number, name);
  }
}

function writeRequests(at: number, given: readonly Request[]): void {
  const list = m.listOf(given, 'requests');
  if (list.length > lengths.requests) m.tooMany(list.length, 'requests', lengths.requests);
  for (let i = 0; i < list.length; i++) {
    const [request, place] = [list[i] as Request, at + layout.requests + i * c.requestLayout.sizeof];
    extend(at);
    writeDetails(at + layout.details + i * c.requestDetailsLayout.sizeof, request);
    m.writeI32(place + c.requestLayout.action, c.action.number(request.action), 'action');
    m.writeName(place + c.requestLayout.target, request.target, "a request's target");
  }
}

/** Writes the members that few inputs have, and returns their bits of `given`. */
function writeRareMembers(
  at: number,
  { lockOn, axes, requests, rootMotion, clipTime, endCaps }: Loose,
): number {
  if (axes != null) writeAxes(at, axes);
  if (requests != null) writeRequests(at, requests);
  if (lockOn != null) writeVec3(at + layout.lockOn, lockOn, 'lockOn');
  if (clipTime != null) m.writeF64(at + layout.clipTime, clipTime, 'clipTime');
  if (rootMotion != null) {
    writeVec3(at + layout.rootTranslation, rootMotion.translation, 'rootMotion.translation');
    m.writeF64(at + layout.rootYaw, rootMotion.yaw ?? 0, 'rootMotion.yaw');
  }
  if (endCaps != null) {
    clear(at + layout.endCaps, at + layout.moreButtons);
    m.writeList(at + layout.endCaps, c.vec3Layout.sizeof, lengths.endCaps, endCaps, writeVec3, 'end caps');
  }
  return (
    (lockOn == null ? 0 : flag.lockOn) |
    (rootMotion == null ? 0 : flag.rootMotion) |
    (clipTime == null ? 0 : flag.clipTime) |
    (endCaps == null ? 0 : flag.endCaps)
  );
}

/** Numbers are checked and stored in one function, because one that is passed to another may become garbage. */
function writeView(at: number, { yaw, pitch, turn }: Loose): number {
  const { f64 } = heap;
  let given = 0;
  if (typeof yaw === 'number') {
    f64[(at + layout.yaw) >> 3] = yaw;
    given |= flag.yaw;
  } else if (yaw != null) m.notANumber(yaw, 'yaw');
  if (typeof pitch === 'number') {
    f64[(at + layout.pitch) >> 3] = pitch;
    given |= flag.pitch;
  } else if (pitch != null) m.notANumber(pitch, 'pitch');
  if (typeof turn === 'number') f64[(at + layout.turn) >> 3] = turn;
  else if (turn != null) m.notANumber(turn, 'turn');
  return given;
}

/** @internal Returns the address of a temporary `sf_input`. */
export function inputAt(input: InputLike): number {
  if (input instanceof PackedInput) return input.address;
  if (typeof input !== 'object' || (input as unknown) === null) m.checkKeys(input, 'an input', keys);
  for (const key in input) {
    const isCommon = key === 'move' || key === 'buttons' || key === 'yaw' || key === 'pitch';
    if (!isCommon && !keys.includes(key)) m.unknownKey(key, 'an input', keys);
  }
  const at = emptyInput();
  if (input.move != null) writeMove(at, input.move);
  if (input.buttons != null) writeButtons(at, input.buttons);
  const given = writeView(at, input) | writeRareMembers(at, input);
  heap.i32[(at + layout.given) >> 2] = given;
  return at;
}

/** @internal The whole struct, for a call that changes an input in place. */
export function wholeInputAt(input: InputLike): number {
  const at = inputAt(input instanceof PackedInput ? input.unpack() : input);
  extend(at);
  return at;
}

/** A request has only the details that differ from the defaults. */
function readRequest(at: number, request: c.Request, index: number): Request {
  const details = Object.entries(readDetails(at + layout.details + index * c.requestDetailsLayout.sizeof));
  const isSet = ([key, value]: [string, unknown]): boolean => {
    if (key === 'collider') return value !== undefined;
    if (typeof value === 'object') return Object.values(value as Vec3).some((part) => !Object.is(part, 0));
    return !Object.is(value, 0) && value !== 'speed' && value !== 'replace';
  };
  return { ...request, ...Object.fromEntries(details.filter(isSet)) };
}

/** @internal */
export function readInput(at: number): Input {
  const raw = c.readInput(at);
  const has = (bit: number): boolean => (raw.given & bit) !== 0;
  return {
    move: { right: raw.moveRight, forward: raw.moveForward },
    turn: raw.turn,
    buttons: [...raw.buttons, ...raw.moreButtons],
    axes: Object.fromEntries(raw.axes.filter((axis) => axis.name).map((axis) => [axis.name, axis.value])),
    requests: raw.requests.flatMap((request, i) => (request.target ? [readRequest(at, request, i)] : [])),
    ...(has(flag.yaw) && { yaw: raw.yaw }),
    ...(has(flag.pitch) && { pitch: raw.pitch }),
    ...(has(flag.lockOn) && { lockOn: raw.lockOn }),
    ...(has(flag.rootMotion) && { rootMotion: { translation: raw.rootTranslation, yaw: raw.rootYaw } }),
    ...(has(flag.clipTime) && { clipTime: raw.clipTime }),
    ...(has(flag.endCaps) && { endCaps: raw.endCaps }),
  };
}
