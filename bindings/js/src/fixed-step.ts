import { type Input, inputAt, type InputLike, PackedInput } from './input.js';
import { InputMemory } from './input-memory.js';
import { created, Handle } from './wasm/handle.js';
import { number, readBool, unsigned } from './wasm/members.js';
import { api } from './wasm/runtime.js';
import { check, temporary } from './wasm/scratch.js';

/** Turns frames of any length into ticks of one length, and keeps a press that is shorter than a tick. */
export class FixedStep extends Handle {
  readonly #dt: number;
  readonly #memory = new InputMemory();
  readonly #input = new PackedInput(() => this.#memory.address);

  /** Time beyond `maxTicks` ticks in one frame is dropped, so that a stall cannot snowball. */
  constructor(hz = 60, maxTicks = 8) {
    super(
      'sf_clock_destroy',
      created((out) => api.sf_clock_create(hz, unsigned(maxTicks, 'maxTicks'), out)),
    );
    this.#dt = api.sf_clock_dt(this.address);
  }

  /** Adds a frame, and gives the input for each tick that is now due. */
  ticks(seconds: number, given: InputLike): Input[] {
    this.addFrame(seconds, given);
    const due = [];
    for (let input = this.next(); input; input = this.next()) due.push(input.unpack());
    return due;
  }

  /** With `next`, this does the same as `ticks` and makes no garbage. */
  addFrame(seconds: number, given: InputLike): void {
    check(api.sf_clock_add_frame(this.address, number(seconds, 'seconds'), inputAt(given)));
  }

  /** The input of the next tick, if one is due. The next call overwrites it. */
  next(): PackedInput | undefined {
    const due = temporary(4);
    check(api.sf_clock_next(this.address, this.#memory.address, due));
    return readBool(due) ? this.#input : undefined;
  }

  get dt(): number {
    return this.#dt;
  }

  /** How far the frame is past the last tick, for `Character.pose`. */
  get fraction(): number {
    return api.sf_clock_fraction(this.address);
  }

  override dispose(): void {
    super.dispose();
    this.#memory.dispose();
  }
}
