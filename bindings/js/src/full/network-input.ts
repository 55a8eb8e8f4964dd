// Inputs on their way from a client to a server.
import { type Input, type InputLike, readInput, wholeInputAt } from '../input.js';
import * as c from '../wasm/api.g.js';
import { created, Handle } from '../wasm/handle.js';
import { checkKeys, unsigned } from '../wasm/members.js';
import { api } from '../wasm/runtime.js';
import { blank, type ByteSource, check, result, withBytes } from '../wasm/scratch.js';

/** What a client's input may contain, beyond the stick, buttons, axes, view and lock-on target. */
export interface InputPolicy {
  /** The abilities, overlays and reactions that it may request, without force: 8 at most. */
  readonly requests?: readonly string[];
  /** True: those requests keep their point, direction, number and collider. */
  readonly requestDetails?: boolean;
  /** Metres in one tick. */
  readonly maxRootMotion?: number;
  readonly minEndCapHeight?: number;
  readonly maxEndCapHeight?: number;
}

/** Rounds the stick and the angles, so that the input takes few bytes to send. */
export function quantize(input: InputLike): Input {
  const at = wholeInputAt(input);
  check(api.sf_input_quantize(at));
  return readInput(at);
}

/** Removes what the policy does not allow, and any number that a tick would refuse. */
export function makeSafe(input: InputLike, policy: InputPolicy = {}): Input {
  checkKeys(policy, 'a policy', c.inputPolicyKeys);
  const at = wholeInputAt(input);
  check(api.sf_input_make_safe(at, c.writeInputPolicy(blank(c.inputPolicyLayout), policy)));
  return readInput(at);
}

/** A server's store of one client's inputs, up to `capacity` ticks ahead. */
export class InputQueue extends Handle {
  constructor(firstTick = 0, capacity = 128) {
    super(
      'sf_input_queue_destroy',
      created((out) =>
        api.sf_input_queue_create(unsigned(firstTick, 'firstTick'), unsigned(capacity, 'capacity'), out),
      ),
    );
  }

  /** Takes the bytes of `Predictor.writeInputs`. It throws if they are damaged. */
  read(bytes: ByteSource): void {
    withBytes(bytes, (at, size) => api.sf_input_queue_read(this.address, at, size));
  }

  /** Whether the next tick's input has arrived. */
  get ready(): boolean {
    return api.sf_input_queue_ready(this.address) !== 0;
  }
  get nextTick(): number {
    return api.sf_input_queue_next_tick(this.address) >>> 0;
  }
  /** How many inputs `take` has had to guess. */
  get missed(): number {
    return api.sf_input_queue_missed(this.address) >>> 0;
  }
  /** The fewest ticks that the inputs have lately been ahead by. Send it to the client, for `steerLead`. */
  get margin(): number {
    return api.sf_input_queue_margin(this.address);
  }

  /** Takes the next tick's input. If that is missing, the last input's stick and buttons are repeated. */
  take(): Input {
    const at = result(c.inputLayout.sizeof);
    check(api.sf_input_queue_take(this.address, at));
    return readInput(at);
  }
}
