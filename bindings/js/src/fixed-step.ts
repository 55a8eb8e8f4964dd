import { boxInput, input, type Input, readInput } from './input.js';
import { box, call, get, Handle, lend, make, run } from './wasm/call.js';
import { bool } from './wasm/codec.js';

/** Turns frames of any length into ticks of one length, and keeps a press that is shorter than a tick. */
export class FixedStep extends Handle {
  /** Time beyond `maxTicks` ticks in one frame is dropped, so that a stall cannot snowball. */
  constructor(hz = 60, maxTicks = 8) {
    super('sf_clock_destroy', make('sf_clock_create', hz, maxTicks));
  }

  /** Adds a frame, and gives the input for each tick that is now due. */
  ticks(seconds: number, given: Input): Input[] {
    run('sf_clock_add_frame', this, seconds, boxInput(given));
    return lend([box(input, {})], (at) => {
      const due = [];
      while (get(bool, 'sf_clock_next', this, at)) due.push(readInput(input.read(at)));
      return due;
    });
  }

  get dt(): number {
    return call('sf_clock_dt', this);
  }

  /** How far the frame is past the last tick, for `Character.pose`. */
  get fraction(): number {
    return call('sf_clock_fraction', this);
  }
}
